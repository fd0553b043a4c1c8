# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# Writes a record, keeps it small, and prunes the directory of records.

THIN_ABOVE_BYTES=160000 THINNED_SAMPLES=250 KEEP_DAYS=180 KEEP_RECORDS=200000
record_bytes=0 records=''

# choose_file OUTPUT: sets file, and records if that is in the private directory.
choose_file() {
  local state=${XDG_STATE_HOME:-} thousand=none start
  read_watched_start
  if [[ $1 ]]; then
    file=$1
    # All the tasks of an srun are given the same name.
    [[ ${SLURM_PROCID:-} == [1-9]*([0-9]) && (-f $file || ! -e $file) ]] && file=${file%.rec}.$SLURM_PROCID.rec
  elif [[ $scheduler == htcondor ]]; then
    file=$job_directory/jobeff.$job.${task:--}.$start.$watched.rec
  else
    [[ $state == /* ]] || state=${HOME:-~}/.local/state
    [[ $job ]] && thousand=$((job / 1000))
    records=$state/jobeff/records
    file=$records/$thousand/${job:-none}.${task:--}.$start.${node//[^[:alnum:]_-]/_}.$watched${SLURM_LOCALID:+-${SLURM_LOCALID//[!0-9]/}}.rec
    umask 077
    [[ -d ${file%/*} ]] || mkdir -p "${file%/*}"
  fi
  [[ $file == /* ]] || file=$PWD/$file
  [[ -L $file && -f $file ]] && file=$(readlink -f "$file")
  # Opening a pipe that nobody reads would hold up the job.
  [[ ! -p $file ]]
}

# Sets start to when the watched process began, in seconds since 1970. Two recorders of one process so choose one file.
read_watched_start() {
  local key value
  start=$((start_millis / 1000))
  while read -r key value; do
    [[ $key == btime ]] && start=$((value + watched_start / 100)) && return
  done </proc/stat
}

# Fails if another recorder has made the file, and so measures the same.
claim_file() {
  local made
  set -C
  : >"$file"
  made=$?
  set +C
  ((made == 0)) || [[ ! -e $file ]]
}

# An earlier record may be replaced, but nothing else that has content.
holds_something_else() {
  local first=''
  [[ -f $file && -s $file ]] || return
  read -rn 14 first <"$file"
  [[ $first != jobeff-record* ]]
}

write_header() {
  local user=${USER:-${LOGNAME:-$(id -un)}} mem_limit_bytes=$mem_limit key header='jobeff-record 1' value
  for key in scheduler cluster job task user name node nodes cpus mem_limit_bytes scope method start_millis; do
    value=${!key:0:1000}
    [[ $value ]] && header+=$'\n'"$key ${value//[[:cntrl:]]/ }"
  done
  : >"$file" && append "$header"
}

# The file is closed after each line, which makes a network file system show it to other nodes.
append() {
  ((record_bytes += ${#1} + 1))
  [[ -e $file ]] && printf '%s\n' "$1" >>"$file"
}

# thin MILLIS: merges neighbouring samples, to leave at most one in each equal part of that time.
thin() {
  local draft=$file.$$.draft
  [[ -f $file ]] || return 0
  record_bytes=0
  merge_samples $(($1 / THINNED_SAMPLES + 1)) <"$file" >"$draft" && mv -f "$draft" "$file" && return
  rm -f "$draft"
  return 1
}

# merge_samples WIDTH. The counters are those of the last sample, memory is the most of any, and GPU use is the mean over time.
merge_samples() {
  local line cells merged=() use_sum=() use_millis=() before=0 place
  while IFS= read -r line; do
    if [[ $line != 'sample '* ]]; then
      print_merged && print_counted "$line" || return
      continue
    fi
    # shellcheck disable=SC2206 # These are numbers.
    cells=($line)
    if ((cells[1] / $1 != merged[1] / $1)); then print_merged || return; fi
    ((merged[3] > cells[3])) && cells[3]=${merged[3]}
    for ((place = 8; place < ${#cells[@]}; place += 2)); do
      [[ ${cells[place]} == - ]] || ((use_sum[place] += cells[place] * (cells[1] - before), use_millis[place] += cells[1] - before))
      ((use_millis[place])) && cells[place]=$(((use_sum[place] + use_millis[place] / 2) / use_millis[place]))
      [[ ${merged[place + 1]:--} != - ]] && [[ ${cells[place + 1]} == - || ${merged[place + 1]} -gt ${cells[place + 1]} ]] &&
        cells[place + 1]=${merged[place + 1]}
    done
    merged=("${cells[@]}") before=${cells[1]}
  done
  print_merged
}

print_merged() {
  ((${#merged[@]})) || return 0
  print_counted "${merged[*]}" || return
  merged=() use_sum=() use_millis=()
}

print_counted() {
  ((record_bytes += ${#1} + 1))
  printf '%s\n' "$1"
}

# Succeeds once a day, for whichever of the user's jobs asks first.
pruning_is_due() {
  local today=$((start_millis / 86400000)) pruned=''
  [[ $records ]] || return
  read -r pruned <"$records/.pruned"
  [[ $pruned != "$today" ]] && echo "$today" >"$records/.pruned"
}

prune() {
  cd "$records" || return
  find . -mindepth 2 -maxdepth 2 -type f \( -name '*.rec' -o -name '*.draft' \) \
    \( -mtime "+$KEEP_DAYS" -delete -o -printf '%T@ %p\0' \) |
    sort -zrn -S 1M | tail -zn "+$((KEEP_RECORDS + 1))" | cut -zd ' ' -f 2- | xargs -0r rm -f
  # A directory that is new may be about to get its first record.
  find . -mindepth 1 -maxdepth 1 -type d -empty -mtime +0 -delete
}
