# Every key that 1.0.0 read, none with its default.
institution: Old Site
cluster_name: old
granularity_memory_request: 3
texts_intro: {CPU: ignored}
partitions:
  cpu: {type: CPU, model: any, TDP: 10, whole_node: false}
  big: {type: CPU, TDP: 10, whole_node: true}
  gpu: {type: GPU, model: any, TDP: 300, model_CPU: any, TDP_CPU: 20}
PUE: 2
CI: 100
energy_cost: {cost: 0.5, currency: NOK}
default_unit_RSS: K
success_states: [TIMEOUT]
waste_weights: {cpu: 2, memory: 0.5, gpu: 20}
thresholds:
  low_efficiency_percent: 50
  poor_efficiency_percent: 10
  short_run_seconds: 7200
  finding_hours: 2
  queue_efficiency_warning_percent: 80
  queue_efficiency_critical_percent: 40
  queue_held_warning: 1
  queue_held_critical: 2
  queue_memory_warning_ratio: 1.5
  queue_wait_critical_seconds: 1000
  queue_grace_seconds: 600
clusters:
  annex: {PUE: 3, waste_weights: {mem: 1}}
