# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Works out, from two samples, what memory did between them: the peak that is proven, and the most that it can have been.

peak=0 peak_bound=0
needed=0 cache=0 kernel_peak=0 faults=0 huge_faults=0 limit_hits=0 huge_faults_sum=''
last_needed=0 last_cache=0 last_kernel_peak=0 last_faults=0 last_huge_faults=0 last_limit_hits=0 last_moved=0 last_stored=0
last_written=0

# Sets page_bytes, huge_page_bytes, and huge_faults_place, which is where /proc/vmstat counts the whole node's huge pages.
read_page_sizes() {
  local key value words place
  page_bytes=4096 huge_faults_place=''
  while read -r key value _; do
    [[ $key == KernelPageSize: ]] && page_bytes=$((value << 10)) && break
  done </proc/self/smaps
  huge_page_bytes=$((page_bytes * page_bytes / 8))
  [[ $huge_faults_sum ]] && return
  read -rd '' -a words </proc/vmstat
  for ((place = 0; place < ${#words[@]}; place += 2)); do
    [[ ${words[place]} == thp_fault_alloc ]] && huge_faults_place=$((place + 1))
  done
}

read_node_huge_faults() {
  local words
  read -rd '' -a words </proc/vmstat
  huge_faults=$((words[huge_faults_place]))
}

# bytes_faulted COUNT: sets faulted to the most memory that so many page faults since the last sample can have brought.
bytes_faulted() {
  local huge=$((huge_faults - last_huge_faults))
  faulted=$(($1 * page_bytes + (huge < $1 ? huge : $1) * huge_page_bytes))
}

raise_peak() {
  (($1 > peak)) && peak=$1
}

# Raises peak and peak_bound by what this sample shows, and makes it the last one.
weigh_memory() {
  local place ceiling moved=$((totals[2] + totals[3] + totals[4])) stored=${totals[4]} written=${totals[3]}
  # Memory comes by page faults. The high-water marks limit what those of living members can have brought.
  bytes_faulted $((faults - last_faults > seen_faults ? faults - last_faults - seen_faults : 0))
  ceiling=$((last_needed + faulted))
  for ((place = 0; place < ${#rooms[@]}; place += 2)); do
    bytes_faulted "${rooms[place + 1]}"
    ((ceiling += rooms[place] < faulted ? rooms[place] : faulted))
  done
  [[ $peak_file ]] && weigh_kernel_peak
  weigh_marks
  raise_peak "$needed"
  # In a full cgroup, Linux 6.1's counters put a spike up to 2 MB too low, so the upper figure allows twice that.
  ((limit_hits > 0 && ceiling > needed + MIB)) && ((ceiling += 4 * MIB))
  ((ceiling > peak_bound)) && peak_bound=$ceiling
  ((peak > peak_bound)) && peak_bound=$peak
  last_needed=$needed last_cache=$cache last_kernel_peak=$kernel_peak last_faults=$faults last_huge_faults=$huge_faults
  last_limit_hits=$limit_hits last_moved=$moved last_stored=$stored last_written=$written
}

# The kernel's peak includes cache, so the need at that moment is the peak less the cache of that moment.
weigh_kernel_peak() {
  local least=$((cache < last_cache ? cache : last_cache)) most=$((last_cache + (stored > last_stored ? stored - last_stored : 0)))
  ((cache > most)) && most=$cache
  # At the limit, a spike pushes cache out, and reading may have brought it back since.
  if ((limit_hits > last_limit_hits)); then
    ((cache - (moved - last_moved) < least)) && least=$((cache > moved - last_moved ? cache - (moved - last_moved) : 0))
    raise_peak $((kernel_peak - cache < ceiling ? kernel_peak - cache : ceiling))
  elif ((kernel_peak > last_kernel_peak)); then
    weigh_new_kernel_peak $((kernel_peak - most))
  fi
  ((kernel_peak - least < ceiling)) && ceiling=$((kernel_peak - least))
}

# weigh_new_kernel_peak BYTES: a node that is short of memory takes cache away at any time, so what looks like so much need may be
# cache that came and went. It is proven only as far as page faults, or writing to /dev/shm, can have brought it.
weigh_new_kernel_peak() {
  local brought=$((ceiling + written - last_written)) beyond_files=$(($1 - (moved - last_moved)))
  raise_peak $(($1 < brought ? $1 : brought))
  ((beyond_files > peak_bound)) && peak_bound=$beyond_files
}

# When a member reached its new mark, the others held about what they did at one of the two samples.
weigh_marks() {
  local place before after spike
  for ((place = 0; place < ${#marked_peaks[@]}; place += 3)); do
    ((before = last_needed - marked_peaks[place + 1], after = needed - marked_peaks[place + 2],
      after < before && (before = after), spike = marked_peaks[place] + (before > 0 ? before : 0)))
    raise_peak $((spike < ceiling ? spike : ceiling))
  done
}
