// It holds its memory for long enough that Nextflow samples the whole peak.
process INDEX {
    tag "$sample"
    publishDir 'results', mode: 'copy'
    input: tuple val(sample), val(mebibytes)
    output: path '*.done'
    script: "load 0 $mebibytes 12; touch ${task.process.tokenize(':').last()}_${sample}.done"
}
