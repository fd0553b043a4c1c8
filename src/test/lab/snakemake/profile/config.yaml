# As a site would write it.
jobs: 3
cluster: sbatch -c {threads} --mem {resources.mem_mb} -t {resources.runtime} -J snakejob_{rule}_{jobid}
