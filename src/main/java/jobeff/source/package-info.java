/** What all sources share: the query, running commands, opening files, and reporting what could not be read. */
@NullMarked
package jobeff.source;

import org.jspecify.annotations.NullMarked;
