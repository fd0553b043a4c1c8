/** A report as a document, and the value formatting that its reporters share. Reporters compute no figure. */
@NullMarked
package jobeff.report;

import org.jspecify.annotations.NullMarked;
