# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Decides when to look and when to write. A scheduler kills the recorder as soon as the job's script ends, so the file must
# always be up to date. A cheap glance comes often enough to keep its CPU time within 1%, and calls for a sample if memory has
# reached a new height. Times are milliseconds since the start.

SHORTEST_PAUSE=20 LONGEST_PAUSE=200 MOST_MEMBERS_AT_A_GLANCE=8
now=0 next_sample=0 next_search=0 samples=0
used_millis=0 own_millis=0 cpu_millis=0 read_bytes=0 written_bytes=0 sampled_most=0 resident=0 resident_most=0
line_at=0 line_cpu=0 line_peak=0 line_bound=0 caller_ticks=''

read_clock() {
  local uptime
  read -r uptime _ </proc/uptime
  now=$((10#${uptime/./} * 10 - clock_origin))
}

# The start time tells the process from a later one with its id.
watched_is_alive() {
  read_stat "$watched" && [[ ${stat[19]} == "$watched_start" && (${stat[0]} != Z || ${stat[17]} -gt 1) ]]
}

count_cpu() {
  [[ $cpu_file ]] && read_cgroup_cpu && read_own_cpu
  ((used_millis - own_millis > cpu_millis)) && cpu_millis=$((used_millis - own_millis))
}

# The cgroup counts the recorder too. Its time is read again only when it can matter.
read_own_cpu() {
  local pid ticks=0
  ((now < 20000 || now >= next_sample)) || return
  for pid in "$BASHPID" $gpu_pid; do
    read_stat "$pid" && ((ticks += stat[11] + stat[12] + stat[13] + stat[14]))
  done
  ((starting_millis + ticks * 10 > own_millis)) && own_millis=$((starting_millis + ticks * 10))
}

glance() {
  local height
  if [[ $peak_file ]]; then
    read -r height <"$peak_file"
    ((height > kernel_peak + kernel_peak / 50 + MIB)) && next_sample=0
  fi
  if [[ ! $peak_file || ! $cpu_file ]] && ((${#members[@]} <= MOST_MEMBERS_AT_A_GLANCE)); then
    find_new_members 40
    glance_at_members
    ((resident > resident_most + resident_most / 50 + MIB)) && next_sample=0 resident_most=$resident
  fi
  ((now >= next_sample)) || count_cpu
}

sample() {
  find_members
  if [[ $memory_directory ]]; then read_cgroup_memory || return; fi
  if [[ $huge_faults_place ]]; then
    read_node_huge_faults
    ((samples)) || [[ $scope == job ]] || last_huge_faults=$huge_faults
  fi
  read_members
  [[ $memory_directory ]] || { add_up_members; faults=${totals[1]}; }
  weigh_memory
  used_millis=$((totals[0] * 10))
  count_cpu
  [[ $gpu_input ]] && read_gpus
  ((samples++, needed > sampled_most && (sampled_most = needed),
    totals[2] > read_bytes && (read_bytes = totals[2]), totals[3] > written_bytes && (written_bytes = totals[3])))
  # Each member adds to the cost of a sample, and so to the time until the next.
  local soonest=$((100 + 20 * ${#members[@]})) latest=$((2000 + 200 * ${#members[@]})) wait=$((now / 10))
  next_sample=$((now + (wait < soonest ? soonest : wait > latest ? latest : wait)))
}

# line_is_due SAMPLED: with 1 after a sample, and 0 after a glance.
line_is_due() {
  ((cpu_millis - line_cpu > line_cpu / 200 + 5 || peak > line_peak + line_peak / 100 || peak_bound > line_bound + line_bound / 100 ||
    $1 && (now - line_at >= now / 300 || now - line_at >= 300000)))
}

write_sample() {
  local io='- -'
  [[ $io_known ]] && io="$read_bytes $written_bytes"
  take_gpu_cells
  append "sample $now $cpu_millis $((sampled_most ? sampled_most : needed)) $peak $peak_bound $io$gpu_cells" || return
  line_at=$now line_cpu=$cpu_millis line_peak=$peak line_bound=$peak_bound sampled_most=0
  ((record_bytes < THIN_ABOVE_BYTES)) || thin "$now"
}

# pause MILLIS CPU_MILLIS, which passed and were used since the glance before: waits while 1% is added to either.
pause() {
  local millis=$((now / 100))
  (($2 > 10 && cpu_millis * $1 / $2 / 100 < millis)) && millis=$((cpu_millis * $1 / $2 / 100))
  ((millis = 1000 + (millis < SHORTEST_PAUSE ? SHORTEST_PAUSE : millis > LONGEST_PAUSE ? LONGEST_PAUSE : millis)))
  read -rt "0.${millis#1}" -u "$silence"
}

# Sets ticks to the CPU time of the children that the watched process's parent has waited for.
read_caller_ticks() {
  read_stat "$caller" && ticks=$((stat[13] + stat[14]))
}

# A process's last CPU time passes to its parent. The parent's gain is believed if it fits the time since the last count.
count_final_cpu() {
  local ticks gain
  [[ ! $cpu_file && $caller_ticks ]] && read_caller_ticks || return
  gain=$(((ticks - caller_ticks) * 10))
  ((gain > cpu_millis && gain - cpu_millis <= 50 + (now - counted_at) * (cpu_millis / (counted_at + 1) + 1) * 2)) && cpu_millis=$gain
}

sample_until_the_end() {
  local before=0 cpu_before=0 sampled counted_at=0 ticks
  while read_clock && watched_is_alive; do
    glance
    sampled=$((now >= next_sample))
    if ((sampled)); then
      [[ ! $cpu_file ]] && read_caller_ticks && watched_is_alive && caller_ticks=$ticks
      sample
    fi
    ((cpu_millis > cpu_before)) && counted_at=$now
    # After a failed write, another could join the half of a line that it left.
    if line_is_due "$sampled"; then write_sample || return; fi
    pause $((now - before)) $((cpu_millis - cpu_before))
    before=$now cpu_before=$cpu_millis
  done
  next_sample=0
  sample
  count_final_cpu
  [[ $gpus_chosen ]] || choose_gpus
  # Only its parent learns a process's exit status.
  write_sample && append "end $now -"
}
