// One module under two names. INDEX is oversized, and INDEX_GENOME needs what it has. Nothing retries.
include { INDEX; INDEX as INDEX_GENOME } from './index'
params.large = 50
workflow {
    INDEX(Channel.of(['a', 50], ['b', params.large]))
    INDEX_GENOME(Channel.of(['a', 850]))
}
