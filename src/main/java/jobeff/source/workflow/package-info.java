/** Workflow engines' own records: Nextflow's traces and Snakemake's benchmarks. */
@NullMarked
package jobeff.source.workflow;

import org.jspecify.annotations.NullMarked;
