/** How one run ended and what is wrong with it. Findings, mail rules, cards and advice add this up and word it. */
@NullMarked
package jobeff.analysis.diagnosis;

import org.jspecify.annotations.NullMarked;
