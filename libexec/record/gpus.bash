# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Reads the job's GPUs from one nvidia-smi that runs as long as the recorder.

gpu_pid='' gpu_input='' gpu_partial='' gpus_chosen='' gpu_count=0
# The lines of nvidia-smi's first report, which are kept until it is whole.
first_report=() first_report_at=0
declare -A place_of_gpu=()
# By place in the record: the latest reading and its time, and the readings since the last line.
gpu_use=() gpu_memory=() gpu_read_at=() gpu_use_sum=() gpu_use_count=() gpu_memory_most=()

open_gpus() {
  local id
  IFS=', ' read -ra gpu_ids <<<"$job_gpus"
  if [[ $job_gpus == MIG-* ]]; then
    # nvidia-smi knows no slice's use, and gives the memory of the whole card.
    for id in "${gpu_ids[@]}"; do add_gpu "$id" -; done
  elif [[ $job_gpus =~ ^([0-9]|GPU-) ]] && type -P nvidia-smi; then
    # If the recorder is killed, the broken pipe ends it.
    exec {gpu_input}< <(trap - PIPE && exec nvidia-smi --format=csv,noheader,nounits -l 1 \
      --query-gpu=index,uuid,utilization.gpu,memory.used,memory.total,mig.mode.current)
    gpu_pid=$!
  fi
}

add_gpu() {
  place_of_gpu[$1]=$((gpu_count++))
  append "gpu ${1//[^[:alnum:]\/-]/_} $2"
}

read_gpus() {
  local line lines=0
  while ((lines++ < 2000)) && read -rt 0 -u "$gpu_input"; do
    if IFS= read -rt 0.05 -u "$gpu_input" line; then
      take_gpu_line "$gpu_partial$line"
      gpu_partial=''
    else
      gpu_partial+=$line
      break
    fi
  done
  [[ ! $gpus_chosen ]] && ((${#first_report[@]} && now - first_report_at >= 1000)) && choose_gpus
}

take_gpu_line() {
  local index uuid use memory mig place
  IFS=, read -r index uuid use memory _ mig <<<"${1//[[:space:]]/}"
  [[ $index == +([0-9]) && $uuid == GPU-+([[:alnum:]-]) ]] || return
  if [[ ! $gpus_chosen ]]; then
    if [[ ! ${first_report[10#$index]} ]]; then
      first_report[10#$index]=${1//[[:space:]]/} first_report_at=$now
      return
    fi
    choose_gpus
  fi
  place=${place_of_gpu[$uuid]}
  [[ $place ]] || return
  gpu_read_at[place]=$now gpu_use[place]=- gpu_memory[place]=-
  [[ $mig == Enabled ]] && return
  [[ $use == +([0-9]) ]] && gpu_use[place]=$use && ((gpu_use_sum[place] += use, gpu_use_count[place]++))
  [[ $memory == +([0-9]) ]] && gpu_memory[place]=$((memory << 20)) &&
    ((gpu_memory[place] > gpu_memory_most[place] && (gpu_memory_most[place] = gpu_memory[place])))
}

choose_gpus() {
  local line index uuid total mig
  gpus_chosen=yes
  for line in "${first_report[@]}"; do
    IFS=, read -r index uuid _ _ total mig <<<"$line"
    is_job_gpu "$index" "$uuid" || continue
    if [[ $total == +([0-9]) && $mig != Enabled ]]; then add_gpu "$uuid" $((total << 20)); else add_gpu "$uuid" -; fi
    take_gpu_line "$line"
  done
}

# is_job_gpu INDEX UUID. A device cgroup hides the other jobs' GPUs, and numbers the rest from 0.
is_job_gpu() {
  local id
  [[ $scheduler != none && $job_gpus != *GPU-* ]] && ((${#first_report[@]} <= ${#gpu_ids[@]})) && return
  for id in "${gpu_ids[@]}"; do
    [[ $id == "$1" || ($id == GPU-?* && $2 == "$id"*) ]] && return
  done
  return 1
}

# Sets gpu_cells for a line of the record. With no new reading the latest stands, unless nvidia-smi has fallen silent.
take_gpu_cells() {
  local place use memory
  gpu_cells=''
  for ((place = 0; place < gpu_count; place++)); do
    use=- memory=-
    ((now - gpu_read_at[place] < 5000)) && use=${gpu_use[place]:--} memory=${gpu_memory[place]:--}
    ((gpu_use_count[place])) && use=$(((gpu_use_sum[place] + gpu_use_count[place] / 2) / gpu_use_count[place]))
    gpu_cells+=" $use ${gpu_memory_most[place]:-$memory}"
  done
  gpu_use_sum=() gpu_use_count=() gpu_memory_most=()
}
