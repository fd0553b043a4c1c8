# Settings for jobeff. Every key is optional, and a Green Algorithms (GA4HPC) file works unchanged.
# Save it as /etc/jobeff/cluster_info.yaml or ~/.config/jobeff/cluster_info.yaml, or pass it with --config.
# The hardware here is made up: it describes the cluster of `jobeff --demo`.

institution: Example University
cluster_name: demo

# Memory is handed out in multiples of this many GiB. Advice and mem_needed_bytes follow it.
granularity_memory_request: 1

partitions:
  cpu:
    type: CPU
    model: 32-core server processor
    TDP: 6.5              # watts for each core
    whole_node: false     # true if a job always gets whole nodes: unused memory is then no waste
    max_hours: 72         # advice stays within these; without them, it goes by sinfo
    max_memory_gib: 256   # on one node
  gpu:
    type: GPU
    model: 40 GB accelerator
    gpu_use_recorded: true  # false where GPUs always record 0, as MIG slices do: their use is then unknown
    TDP: 250              # watts for each GPU
    model_CPU: 32-core server processor
    TDP_CPU: 6.5          # watts for each core

PUE: 1.3                  # the data centre's total power over its computers'
CI: 230                   # grams of CO2e for each kWh
energy_cost:
  cost: 0.25              # for each kWh
  currency: EUR

# What users pay for an hour of what they hold. Also billing_hour; a partition or cluster may have its own.
prices:
  currency: EUR
  core_hour: 0.01
  gib_hour: 0.001
  gpu_hour: 0.6

# For 'jobeff usage' (docs/usage.md). A partition or cluster may have its own capacity.
capacity: {cpus: 256, memory_gib: 1024, gpus: 4}
# budgets:
#   lab: {core_hours: 9600, since: 2026-01-01, until: 2027-01-01, owner: ann}

# The unit of a saved MaxRSS that has no suffix: B, K, M or G. sacct itself means bytes.
default_unit_RSS: B

# States that count as success besides COMPLETED, such as [TIMEOUT] where jobs checkpoint.
success_states: []

# What a wasted core-second, GiB-second and GPU-second weigh in weighted_waste.
waste_weights:
  cpu: 1
  memory: 0.25
  gpu: 10

# These are the defaults.
thresholds:
  low_efficiency_percent: 60              # yellow in tables, and the limit for loweff_USER.csv
  poor_efficiency_percent: 20             # red in tables
  short_run_seconds: 60                   # shorter runs may have missed their peak: twice your sampling interval
  finding_hours: 1                        # a finding must have cost this many core- or GPU-hours
  queue_efficiency_warning_percent: 90
  queue_efficiency_critical_percent: 50
  queue_held_warning: 10
  queue_held_critical: 20
  queue_memory_warning_ratio: 1.2         # memory used over requested
  queue_wait_critical_seconds: 86400      # mean wait of the running jobs
  queue_grace_seconds: 1200               # a running job with no CPU time is unknown, not idle, for this long

# Any key above, for one Slurm cluster or HTCondor schedd only.
clusters:
  annex:
    PUE: 1.6

# history: /srv/jobeff    # what 'jobeff sync' keeps; live commands then ask the scheduler only for the rest

# pbs: {accounting: /var/spool/pbs/server_priv/accounting}   # read in place of qstat's history
# gridengine:
#   memory_resources: [m_mem_free, h_rss, h_vmem, mem_free]  # the first that a job asks for counts
#   gpu_resources: [gpu]
#   per_job_resources: [gpu]                                 # not for each slot; live, qconf -sc tells

# For 'jobeff notify'; see docs/notify.md.
# notify:
#   from: support@example.org
#   reply_to: helpdesk@example.org
#   domain: example.org                  # USER@domain
#   addresses: {ann: ann@example.com}    # instead, user by user
#   ledger: /var/lib/jobeff/notified
#   smtp: {host: 127.0.0.1, port: 25}    # also starttls, user and password_file; without it, sendmail
#   quiet_days: 14
#   max_mails: 50                        # in one run, largest waste first
#   exclude_users: [root]
#   exclude_accounts: [staff]
#   digest: [staff@example.org]
#   texts: /etc/jobeff/mail
#   rules:
#     low-cpu-efficiency: {percent: 70, amount: 500}
#     timeouts: {percent: 50, amount: 500}
#     time-limit: off
