# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Finds the job's processes, its members, and reads their counters. A process's counters include the children that it has waited for.

PROCESS_NAME=jobeff-record

# Parents come before their children, so a child that ends during a pass is missed once, and never counted twice.
members=()
# By process id. counters_of holds CPU ticks, page faults, bytes read, bytes written, and bytes that went to or from storage.
parent_of=() counters_of=() own_faults_of=() held_of=() mapped_of=() mark_of=()
# The CPU ticks of the job's recorders and their nvidia-smi, by process id, and of those that have ended. None is a member.
recorder_ticks=() ended_recorder_ticks=0
# The counters of members that ended with no member to wait for them.
departed=(0 0 0 0 0)
newest_pid=0 earlier_pid=0 io_known=''
# What resident sizes count more than once, the sum at which that was measured, and all the bytes walked to measure it.
repeated=0 repeated_at=0 walked=0

# read_stat PID: sets stat to the fields of proc(5), counted from 0.
read_stat() {
  stat=()
  read -rd '' -a stat <"/proc/$1/stat"
  ((${#stat[@]} == 52)) && return
  ((${#stat[@]})) || return
  # The name has blanks.
  local line=${stat[*]}
  # shellcheck disable=SC2206 # These are numbers and a letter.
  stat=("$1" name ${line##*) })
}

# adopt PID: makes it a member if it is a process of this job.
adopt() {
  local text='' parent
  [[ ! ${recorder_ticks[$1]} ]] || return
  if [[ $member_cgroup ]]; then
    read -rd '' text <"/proc/$1/cgroup"
    [[ $text$'\n' == *:"$member_cgroup"[/$'\n']* ]] || return
  fi
  read_stat "$1" || return
  parent=${stat[3]}
  # A thread has no exit signal.
  [[ ${stat[37]} != -1 ]] || return
  [[ $member_cgroup || $1 == "$watched" || ${parent_of[parent]} ]] || { [[ $scope == job ]] && has_job_marker "$1"; } || return
  # A recorder leads a process group, which its children are in.
  if [[ ${stat[1]} == "($PROCESS_NAME)" || ${recorder_ticks[stat[4]]} ]]; then
    [[ $1 == "${stat[4]}" || ${stat[1]} == '(nvidia-smi)' ]] && recorder_ticks[$1]=0
    return
  fi
  members+=("$1") parent_of[$1]=$parent
}

find_all_members() {
  local path pid ours=()
  for path in /proc/[1-9]*; do
    [[ -O $path ]] && ours[${path#/proc/}]=yes
  done
  for pid in "${!ours[@]}"; do
    [[ ${parent_of[pid]} ]] || adopt "$pid"
  done
}

# find_new_members MOST: looks at the process ids given out lately, and fails if there are more than MOST. Each is looked at
# twice, since a scheduler starts a task as root, outside the job.
find_new_members() {
  local pid last
  read -r _ _ _ _ last </proc/loadavg
  ((last == earlier_pid)) && return
  ((last >= newest_pid && newest_pid >= earlier_pid && last - earlier_pid <= $1)) || { overflow_pid=$last && return 1; }
  for ((pid = earlier_pid + 1; pid <= last; pid++)); do
    [[ ! ${parent_of[pid]} && -O /proc/$pid ]] && adopt "$pid"
  done
  earlier_pid=$newest_pid newest_pid=$last
  [[ $job_marker ]] || earlier_pid=$last
}

# The search of all processes is repeated now and then, for those that joined the job later.
find_members() {
  if ! find_new_members 400; then
    newest_pid=$overflow_pid earlier_pid=$overflow_pid
  elif ((now < next_search)) || [[ $scope == command ]]; then
    return
  fi
  find_all_members
  next_search=$((now + (now < 75000 ? 4 * now + 2000 : 300000)))
}

# Sets resident, in pages.
read_resident() {
  local pid pages
  resident=0
  for pid in "${members[@]}"; do
    read -r _ pages _ <"/proc/$pid/statm" && ((resident += pages))
  done
}

# Sets used_millis.
read_members_cpu() {
  local pid ticks=${departed[0]}
  for pid in "${members[@]}"; do
    read_stat "$pid" && ((ticks += stat[13] + stat[14] + stat[15] + stat[16]))
  done
  used_millis=$((ticks * 10))
}

# Sets totals, in the order of counters_of, and what read_member_memory adds up.
read_members() {
  local pid alive=() gone=() io own
  totals=(0 0 0 0 0)
  held_sum=0 held_most=0 shared_sum=0 shared_most=0 seen_faults=0 rooms=() marked_peaks=()
  for pid in "${members[@]}"; do
    read_stat "$pid" || { gone+=("$pid") && continue; }
    io=()
    [[ -r /proc/$pid/io ]] && read -rd '' -a io <"/proc/$pid/io"
    [[ ${io[1]} ]] && io_known=yes
    own=($((stat[13] + stat[14] + stat[15] + stat[16])) $((stat[9] + stat[10] + stat[11] + stat[12])) $((io[1])) $((io[3])) $((io[9] + io[11])))
    ((totals[0] += own[0], totals[1] += own[1], totals[2] += own[2], totals[3] += own[3], totals[4] += own[4]))
    alive+=("$pid") parent_of[pid]=${stat[3]} counters_of[pid]=${own[*]}
    read_member_memory "$pid"
  done
  members=("${alive[@]}")
  ((${#gone[@]})) && forget "${gone[@]}"
  for own in 0 1 2 3 4; do ((totals[own] += departed[own])); done
}

# Adds a member's memory to the sums, and to rooms how far its high-water mark let it grow since the last sample, with its page
# faults since then. If the mark has risen, adds to marked_peaks what it held at the mark, at the last sample and now.
read_member_memory() {
  local text='' pid=$1 mark held mapped shared new_faults room
  read -rd '' text <"/proc/$pid/status"
  text=${text:0:1500}
  [[ $text =~ VmHWM:[^0-9]*([0-9]+)[^0-9]*([0-9]+)' kB'(.RssAnon:[^0-9]*[0-9]+[^0-9]*([0-9]+)[^0-9]*([0-9]+))? ]] || return
  ((mark = BASH_REMATCH[1] << 10, mapped = BASH_REMATCH[4] << 10, shared = BASH_REMATCH[5] << 10,
    held = (BASH_REMATCH[2] << 10) - mapped, held_sum += held, shared_sum += shared,
    held > held_most && (held_most = held), shared > shared_most && (shared_most = shared),
    new_faults = stat[9] + stat[11] - own_faults_of[pid], seen_faults += new_faults,
    room = mark - held_of[pid] - (mapped < mapped_of[pid] ? mapped : mapped_of[pid])))
  if ((mark > mark_of[pid])); then
    marked_peaks+=($((mark - (mapped > mapped_of[pid] ? mapped : mapped_of[pid]))) $((held_of[pid])) "$held")
    # The mark may include faults that came after they were counted.
    read_stat "$pid" || stat[9]=$((own_faults_of[pid] + room / page_bytes))
  fi
  ((room > 0)) && rooms+=("$room" $((stat[9] + stat[11] - own_faults_of[pid])))
  ((own_faults_of[pid] += new_faults, held_of[pid] = held, mapped_of[pid] = mapped, mark_of[pid] = mark))
}

# forget PID...: drops members that have ended, and keeps the counters that no living member has inherited.
forget() {
  local pid heir own place
  for pid; do
    heir=${parent_of[pid]}
    while [[ " $* " == *" $heir "* ]]; do heir=${parent_of[heir]}; done
    [[ ${parent_of[heir]} ]] && continue
    # shellcheck disable=SC2206 # These are numbers.
    own=(${counters_of[pid]})
    for place in 0 1 2 3 4; do ((departed[place] += own[place])); done
  done
  for pid; do
    unset 'parent_of[pid]' 'counters_of[pid]' 'own_faults_of[pid]' 'held_of[pid]' 'mapped_of[pid]' 'mark_of[pid]'
  done
}

# Sets needed, without a cgroup. Proportional sizes count a shared page once, but reading them takes 20 ms a gigabyte and
# stalls the process, so they are read only for a small job whose memory has changed, and within an allowance.
add_up_members() {
  local change=$((held_sum - repeated_at))
  if ((held_sum - held_most < 4 * MIB)); then
    repeated=0 repeated_at=0
  elif ((${change#-} > 4 * MIB + (held_sum - repeated) / 25)); then
    measure_repeats || repeated=$((shared_sum - shared_most)) repeated_at=0
  fi
  needed=$((held_sum - repeated > held_most ? held_sum - repeated : held_most))
}

measure_repeats() {
  local pid text proportional=0
  ((held_most < 4096 * MIB && walked + held_sum < (16384 + now / 20) * MIB)) || return
  ((walked += held_sum))
  for pid in "${members[@]}"; do
    text=''
    read -rd '' text <"/proc/$pid/smaps_rollup"
    if [[ $text =~ Pss_Anon:\ *([0-9]+).*Pss_Shmem:\ *([0-9]+) ]]; then
      ((proportional += BASH_REMATCH[1] + BASH_REMATCH[2] << 10))
    elif [[ $text || ! -e /proc/self/smaps_rollup ]]; then
      return 1
    fi
  done
  repeated=$((held_sum > proportional ? held_sum - proportional : 0)) repeated_at=$held_sum
}
