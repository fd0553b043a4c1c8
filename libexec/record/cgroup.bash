# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Reads the counters of the job's cgroup.

# Sets method, and the paths of the files that this kernel has.
open_cgroup() {
  method=processes cpu_file='' peak_file='' memory_directory='' member_cgroup='' cgroup_limit=$UNBOUNDED
  if ! find_job_cgroup memory || [[ ! -r $cgroup_directory/memory.stat ]]; then return; fi
  method=cgroup$cgroup_version memory_directory=$cgroup_directory member_cgroup=$cgroup_path
  local limit_file
  if [[ $method == cgroup2 ]]; then
    cpu_file=$memory_directory/cpu.stat peak_file=$memory_directory/memory.peak limit_file=$memory_directory/memory.max
    sum_of needed_sum active_anon inactive_anon unevictable pagetables kernel_stack slab_unreclaimable
    sum_of cache_sum active_file inactive_file slab_reclaimable
    sum_of faults_sum pgfault
    sum_of huge_faults_sum thp_fault_alloc
  else
    peak_file=$memory_directory/memory.max_usage_in_bytes limit_file=$memory_directory/memory.limit_in_bytes
    sum_of needed_sum total_active_anon total_inactive_anon total_unevictable total_swap
    sum_of cache_sum total_active_file total_inactive_file
    sum_of faults_sum total_pgfault
    # Only jobacct_gather/cgroup gives a Slurm job a cpuacct group.
    find_job_cgroup cpuacct && [[ $cgroup_version == 1 ]] && cpu_file=$cgroup_directory/cpuacct.usage
  fi
  [[ -r $peak_file ]] || peak_file=''
  read_number "$limit_file"
  ((number > 0 && number < UNBOUNDED)) || return
  cgroup_limit=$number
  # Slurm's variables may be those of the job that submitted this one.
  [[ $mem_limit && $scheduler != slurm ]] || mem_limit=$number
}

# sum_of VARIABLE KEY...: sets the variable to an expression that adds those values in $words. The layout of memory.stat is
# fixed for a kernel, and searching it at each sample would cost more than all the rest.
sum_of() {
  local words place sum='' keys=" ${*:2} "
  read -rd '' -a words <"$memory_directory/memory.stat"
  for ((place = 0; place < ${#words[@]}; place += 2)); do
    [[ $keys == *" ${words[place]} "* ]] && sum+="+words[$((place + 1))]"
  done
  printf -v "$1" %s "$sum"
}

# Sets number to the file's first word, or to 0 if that is no number.
read_number() {
  number=0
  [[ -r $1 ]] && read -r number _ <"$1"
  [[ $number == [0-9]* ]] || number=0
}

# Sets used_millis, which includes the recorder's own time.
read_cgroup_cpu() {
  local first second
  read -r first second <"$cpu_file" || return
  used_millis=$((${#second} ? second / 1000 : first / 1000000))
}

# Sets kernel_peak, needed, cache, faults, huge_faults where the cgroup counts them, and limit_hits.
read_cgroup_memory() {
  local words=()
  # The peak is read first, so that cache which grows meanwhile is not taken for a spike.
  [[ $peak_file ]] && read -r kernel_peak <"$peak_file"
  # All of the need comes from one read: memory.current, read a moment apart, would differ by what was cached between.
  read -rd '' -a words <"$memory_directory/memory.stat"
  ((${#words[@]})) || return
  needed=$((needed_sum)) cache=$((cache_sum)) faults=$((faults_sum))
  [[ $huge_faults_sum ]] && huge_faults=$((huge_faults_sum))
  if [[ $method == cgroup2 ]]; then
    read_number "$memory_directory/memory.swap.current"
    ((needed += number))
  else
    # Version 1 does not divide the kernel's memory, of which most is the index of cached files.
    read_number "$memory_directory/memory.kmem.usage_in_bytes"
    ((cache += number))
  fi
  ((kernel_peak < cgroup_limit - cgroup_limit / 20)) || read_limit_hits
  return 0
}

read_limit_hits() {
  local key value
  if [[ $method == cgroup2 ]]; then
    while read -r key value; do
      [[ $key == max ]] && limit_hits=$value
    done <"$memory_directory/memory.events"
    return
  fi
  read_number "$memory_directory/memory.failcnt"
  limit_hits=$number
  read_number "$memory_directory/memory.memsw.failcnt"
  ((limit_hits += number))
}
