/** Who gets a mail, what it says, how it is sent, and the ledger that keeps anyone from being told twice. */
@NullMarked
package jobeff.notify;

import org.jspecify.annotations.NullMarked;
