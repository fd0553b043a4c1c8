/** cluster_info.yaml, read into immutable settings. */
@NullMarked
package jobeff.config;

import org.jspecify.annotations.NullMarked;
