/** The built-in sample behind {@code --demo}. */
@NullMarked
package jobeff.source.demo;

import org.jspecify.annotations.NullMarked;
