// Each process meets a larger sample in its own way: see nextflow.config. The scope NFCORE_ makes jobeff expect retries.
include { INDEX; INDEX as INDEX_GENOME; INDEX as IGNORED; INDEX as LIMITED } from './index'
params.large = 50
params.only = 'IGNORED,LIMITED,HEAP,INDEX'

// Like Java with -Xmx, it limits itself to its request, and exits with 1 when that is too little.
process HEAP {
    tag "$sample"
    publishDir 'results', mode: 'copy'
    input: tuple val(sample), val(mebibytes)
    output: path '*.done'
    script: "(ulimit -v ${task.memory.toKilo()}; load 0 $mebibytes 2); touch HEAP_${sample}.done"
}

workflow NFCORE_DEMO {
    take: samples
    main:
    if (params.only.contains('IGNORED')) IGNORED(samples)
    if (params.only.contains('LIMITED')) LIMITED(samples)
    if (params.only.contains('HEAP')) HEAP(samples)
}

workflow {
    samples = Channel.of(['a', 50], ['b', params.large])
    NFCORE_DEMO(samples)
    // One module under two names, and nothing retries. INDEX is oversized, and INDEX_GENOME needs what it has.
    if (params.only.contains('INDEX')) {
        INDEX(samples)
        INDEX_GENOME(Channel.of(['a', 1600]))
    }
}
