/** What the editors of job scripts share: directives as words with their places, and edits that change nothing else. */
@NullMarked
package jobeff.source.script;

import org.jspecify.annotations.NullMarked;
