# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Decides when to look and when to write. A scheduler kills the recorder as soon as the job's script ends, so the file must
# always be up to date. A cheap glance comes often enough to keep its CPU time within 2%, and calls for a sample if memory has
# reached a new height. Times are milliseconds since the start.

SHORTEST_PAUSE=25 LONGEST_EARLY_PAUSE=200 EARLY_UNTIL=30000 LONGEST_PAUSE=500 MOST_MEMBERS_AT_A_GLANCE=8
now=0 counted_at=0 next_count=0 next_sample=0 next_search=0 samples=0
used_millis=0 own_millis=0 cpu_millis=0 read_bytes=0 written_bytes=0 last_sampled=0 sampled_most=0 resident=0 resident_most=0
line_at=0 line_cpu=0 line_peak=0 line_bound=0 caller_ticks='' caller_has_others=''

read_clock() {
  local uptime
  read -r uptime _ </proc/uptime
  now=$((10#${uptime/./} * 10 - clock_origin))
}

# The start time tells the process from a later one with its id.
watched_is_alive() {
  read_stat "$watched" && [[ ${stat[21]} == "$watched_start" && (${stat[2]} != Z || ${stat[19]} -gt 1) ]]
}

# Takes used_millis as the count, and plans the next for when the time or the CPU time will have grown by a 120th.
count_cpu() {
  local gain wait=$((now / 120))
  ((gain = used_millis - own_millis - cpu_millis,
    gain > 0 && (cpu_millis += gain),
    gain > 10 && cpu_millis * (now - counted_at) / gain / 120 < wait && (wait = cpu_millis * (now - counted_at) / gain / 120),
    next_count = now + wait, counted_at = now))
}

# A cgroup counts the recorders too, whose time matters to a short job. A script and its srun may each have one.
read_recorders_cpu() {
  local pid ticks=$ended_recorder_ticks
  for pid in "${!recorder_ticks[@]}"; do
    if read_stat "$pid"; then
      ((ticks += recorder_ticks[pid] = stat[13] + stat[14] + stat[15] + stat[16]))
    else
      ((ticks += recorder_ticks[pid], ended_recorder_ticks += recorder_ticks[pid]))
      unset 'recorder_ticks[pid]'
    fi
  done
  [[ $cpu_file ]] && own_millis=$((starting_millis + ticks * 10))
}

glance() {
  local height
  if [[ $peak_file ]]; then
    read -r height <"$peak_file"
    ((height > kernel_peak + kernel_peak / 50 + MIB)) && next_sample=0
  elif ((${#members[@]} <= MOST_MEMBERS_AT_A_GLANCE)); then
    find_new_members 40
    read_resident
    ((resident > resident_most + resident_most / 50 + 256)) && next_sample=0 resident_most=$resident
  fi
  ((now >= next_count && now < next_sample)) || return
  if [[ $cpu_file ]]; then
    read_cgroup_cpu
  elif ((${#members[@]} <= MOST_MEMBERS_AT_A_GLANCE)); then
    read_members_cpu
  fi
  count_cpu
}

sample() {
  find_members
  # The members come first, so that what they gain before the cgroup is read is still allowed for in the next interval.
  read_members
  if [[ $memory_directory ]]; then read_cgroup_memory || return; fi
  if [[ $huge_faults_place ]]; then
    read_node_huge_faults
    ((samples)) || [[ $scope == job ]] || last_huge_faults=$huge_faults
  fi
  [[ $memory_directory ]] || { add_up_members; faults=${totals[1]}; }
  weigh_memory
  used_millis=$((totals[0] * 10))
  [[ $cpu_file ]] && read_cgroup_cpu
  read_recorders_cpu
  count_cpu
  [[ $gpu_input ]] && read_gpus
  ((samples++, needed && (last_sampled = needed), needed > sampled_most && (sampled_most = needed),
    totals[2] > read_bytes && (read_bytes = totals[2]), totals[3] > written_bytes && (written_bytes = totals[3])))
  # Each member adds to the cost of a sample, and so to the time until the next.
  local soonest=$((200 + 20 * ${#members[@]})) latest=$((3000 + 300 * ${#members[@]})) wait=$((now / 6))
  next_sample=$((now + (wait < soonest ? soonest : wait > latest ? latest : wait)))
}

# line_is_due SAMPLED: with 1 after a sample, and 0 after a glance.
line_is_due() {
  ((cpu_millis - line_cpu > line_cpu / 300 + 5 || peak > line_peak + line_peak / 100 || peak_bound > line_bound + line_bound / 100 ||
    $1 && (now - line_at >= now / 300 || now - line_at >= 300000)))
}

write_sample() {
  local io='- -'
  [[ $io_known ]] && io="$read_bytes $written_bytes"
  take_gpu_cells
  append "sample $now $cpu_millis $((sampled_most ? sampled_most : last_sampled)) $peak $peak_bound $io$gpu_cells" || return
  line_at=$now line_cpu=$cpu_millis line_peak=$peak line_bound=$peak_bound sampled_most=0
  ((record_bytes < THIN_ABOVE_BYTES)) || thin "$now"
}

pause() {
  local millis=$((next_count - now)) longest=$((now < EARLY_UNTIL ? LONGEST_EARLY_PAUSE : LONGEST_PAUSE))
  ((millis = 1000 + (millis < SHORTEST_PAUSE ? SHORTEST_PAUSE : millis > longest ? longest : millis)))
  read -rt "0.${millis#1}" -u "$silence"
}

# Sets ticks to the CPU time of the children that the watched process's parent has waited for.
read_caller_ticks() {
  read_stat "$caller" && ticks=$((stat[15] + stat[16]))
}

# A process's last CPU time passes to its parent. The parent's gain is believed if it fits the time since the last count, and
# the parent has not been seen to wait for other children, as make and xargs do.
count_final_cpu() {
  local ticks gain
  [[ $scope == command && $caller_ticks && ! $caller_has_others ]] && read_caller_ticks || return
  gain=$(((ticks - caller_ticks) * 10))
  ((gain > cpu_millis && gain - cpu_millis <= 50 + (now - $1) * (cpu_millis / ($1 + 1) + 1) * 2)) && cpu_millis=$gain
}

sample_until_the_end() {
  local sampled ticks last_count
  while read_clock && [[ -e /proc/$watched ]]; do
    glance
    sampled=$((now >= next_sample))
    if ((sampled)); then
      [[ $scope == command ]] && read_caller_ticks
      watched_is_alive || break
      [[ $caller_ticks && $caller_ticks != "$ticks" ]] && caller_has_others=yes
      caller_ticks=$ticks
      sample
    fi
    # After a failed write, another could join the half of a line that it left.
    if line_is_due "$sampled"; then write_sample || return; fi
    pause
  done
  last_count=$counted_at
  sample
  count_final_cpu "$last_count"
  [[ $gpus_chosen ]] || choose_gpus
  # Only its parent learns a process's exit status.
  write_sample && append "end $now -"
}
