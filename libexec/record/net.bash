# shellcheck shell=bash
# The safety net of `jobeff advise --retries` on Slurm: a job that a cut kills puts itself back in the queue with its old request.
#
#   net.bash --retry-mem SIZE --retry-time TIME [OPTION...]   prints what the script's eval runs; other options are the recorder's
#   net.bash --guard MIB SECONDS SCRIPT [ARGUMENT...]         runs the script, and retries its job
#
# Slurm kills all that is left of a job when its script ends, and with `set -e` that is the moment of the kill.
# So the net cannot watch from the background: it takes the script's place, and runs the script as its child.

# A shell's background commands would ignore INT and QUIT, and read no input.
spawn() { (trap - INT QUIT && exec "$@") <&0 & }

# The script starts before any variable is set here, since it inherits this environment.
[[ $1 == --guard ]] && JOBEFF_NET=$SLURM_JOB_ID spawn "${@:4}"
script=$!

# Accounting keeps no cause for a requeue, so reports read it from these exit statuses of the batch step.
readonly FOR_MEMORY=93 FOR_TIME=94
# Reports take the limit of an attempt to be its length to the nearest minute, so this stays under 30.
readonly SECONDS_BEFORE_LIMIT=10
# After a kill the script's own traps get this long. A program whose worker was killed may never end.
readonly SECONDS_AFTER_KILL=10
# Accounting has a job's start within seconds. This is for sites where sacct cannot tell.
readonly SECONDS_FOR_ACCOUNTING=30
readonly UNLIMITED=$((1 << 60))
readonly SIGNALS=(HUP INT QUIT TERM USR1 USR2 ALRM URG XCPU)

say() { echo "jobeff: $*" >&2; }

mebibytes() {
  [[ ${1^^} =~ ^([0-9]{1,9})(\.([0-9]{1,2}))?(([MGT])B?)?$ ]] || return
  local fraction=${BASH_REMATCH[3]}00 unit=1
  [[ ${BASH_REMATCH[5]} == G ]] && unit=1024
  [[ ${BASH_REMATCH[5]} == T ]] && unit=1048576
  echo $((10#${BASH_REMATCH[1]}${fraction:0:2} * unit / 100))
}

# Slurm's forms: minutes, M:S, H:M:S, D-H, D-H:M and D-H:M:S.
seconds() {
  [[ ${1^^} == UNLIMITED ]] && echo "$UNLIMITED" && return
  [[ $1 =~ ^(([0-9]{1,5})-)?([0-9]{1,8})(:([0-9]{1,2}))?(:([0-9]{1,2}))?$ ]] || return
  local days=${BASH_REMATCH[2]} first=${BASH_REMATCH[3]} second=${BASH_REMATCH[5]:-0} third=${BASH_REMATCH[7]}
  if [[ $days$third ]]; then
    echo $((((10#${days:-0} * 24 + 10#$first) * 60 + 10#$second) * 60 + 10#${third:-0}))
  else
    echo $((10#$first * 60 + 10#$second))
  fi
}

# For any shell that may run the script.
quoted() { printf " '%s'" "${@//\'/\'\\\'\'}"; }

offer() {
  local others=()
  while (($#)); do
    case $1 in
      --retry-mem=* | --retry-time=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --retry-mem) shift; old_memory=$(mebibytes "$1") || refuse '--retry-mem takes a size such as 500M or 8G' ;;
      --retry-time) shift; old_time=$(seconds "$1") || refuse '--retry-time takes a time such as 04:00:00' ;;
      --output=*) others+=("$1") ;;
      --output) shift; others+=(--output "$1") ;;
      *) refuse '--retry-mem and --retry-time are for a whole job, and take no command or other option but --output' ;;
    esac
    shift
  done
  # shellcheck disable=SC2016 # It is for the reader to paste.
  [[ -p /dev/stdout ]] || refuse 'a retry needs the line in this form: eval "$(jobeff record --retry-mem SIZE --retry-time TIME)"'
  if [[ $SLURM_JOB_ID && $JOBEFF_NET != "$SLURM_JOB_ID" ]]; then
    name_job
    look
    if [[ $obstacle ]]; then
      say "job $id cannot be retried, since $obstacle"
    elif memory_cut || time_cut; then
      # A script that another job's script calls must not requeue that job.
      # shellcheck disable=SC2016 # The script's shell expands them.
      printf 'case $0 in */slurm_script) exec%s "$0" "$@" ;; esac\n' "$(quoted "$BASH" -p "$here/net.bash" --guard "$old_memory" "$old_time")"
    fi
  fi
  quoted "$here/../../bin/jobeff" record "${others[@]}"
}

refuse() {
  say "$*"
  exit 2
}

# Sets id. An array's last task has the array's own id, which would name every task. But a job that a task submitted
# inherits that task's array variables, so they count only if the controller says that they name this job.
name_job() {
  local task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
  id=$SLURM_JOB_ID
  [[ $SLURM_ARRAY_JOB_ID && $SLURM_ARRAY_TASK_ID ]] || return
  [[ $SLURM_ARRAY_JOB_ID == "$id" || $(scontrol show job "$task" 2>/dev/null) == "JobId=$id "* ]] && id=$task
}

# Reads the job's state and request as the controller has it now.
look() {
  local shown
  obstacle='scontrol does not answer here'
  shown=$(scontrol show job "$id") && [[ $shown == "JobId=$SLURM_JOB_ID "* ]] || return
  # The first line has the job's name, which may hold anything.
  shown=${shown#*$'\n'}
  [[ $shown =~ \ NumCPUs=([0-9]+) ]] || return
  cpus=${BASH_REMATCH[1]} held=0 limit=0 per_cpu='' obstacle=''
  [[ $shown =~ \ MinMemoryCPU= ]] && per_cpu=yes
  [[ $shown =~ \ MinMemory(Node|CPU)=([0-9.]+[MGT]?)\  ]] && held=$(mebibytes "${BASH_REMATCH[2]}")
  [[ $per_cpu ]] && held=$((held * cpus))
  [[ $shown =~ \ RunTime=([0-9:-]+)\ TimeLimit=([0-9:-]+) ]] && set -- "${BASH_REMATCH[@]:1}" &&
    limit=$(seconds "$2") && deadline=$((SECONDS + limit - $(seconds "$1") - SECONDS_BEFORE_LIMIT))
  [[ $shown =~ \ NumNodes=([0-9]+) ]] && ((BASH_REMATCH[1] > 1)) && obstacle='it has several nodes'
  [[ $shown =~ \ Requeue=0 ]] && obstacle='it may not be requeued'
  [[ $shown =~ \ JobState=(RUNNING|CONFIGURING) ]] || obstacle='it has ended'
  return 0
}

# A retry restores all of the old request, so these are false for it, and a job is retried once.
memory_cut() { ((held > 0 && held < old_memory)); }
time_cut() { ((limit > 0 && limit < old_time)); }

# cgroup v2 counts a kill in all the victim's ancestors, and v1 only in its own group.
kernel_killed() {
  local file key count
  for file in "$cgroup_directory"/memory.events "$cgroup_directory"/{,step_*/,step_*/task_*/}memory.oom_control; do
    while read -r key count; do
      [[ $key == oom_kill ]] && ((count > 0)) && return
    done 2>/dev/null <"$file"
  done
  return 1
}

note_steps() {
  local step
  for step in "$cgroup_directory"/step_[0-9]*; do
    step=${step##*_}
    [[ $step =~ ^[0-9]+$ ]] && ((step > last_step)) && last_step=$step
  done
}

# On cgroup v1 a step's count goes with the step, and only accounting still knows, some seconds later.
# A step that was too short to be seen can have been killed only if it filled the job's memory.
step_killed() {
  local peak states tries least=0
  read -r peak 2>/dev/null <"$cgroup_directory/memory.max_usage_in_bytes" || return
  ((peak >> 20 >= held * 9 / 10)) && least=6
  ((least > 0 || last_step >= 0)) || return
  for ((tries = 0; tries < 30; tries++)); do
    states=$(sacct --noheader --parsable2 --jobs="$id" --format=JobID,State) || return
    [[ $states == *'|OUT_OF_ME'* ]] && return
    if [[ ! $states =~ \.[0-9]+\|RUNNING ]] && [[ $last_step == -1 || $states == *".$last_step|"* ]]; then
      ((tries >= least)) && break
    fi
    sleep 1
  done
  return 1
}

# Slurm sends a signal to the script alone or to all processes, by the site's plugin and the sender's options.
# The bystander's death shows which, so that the script gets each once.
pass_on() {
  sleep 0.2
  if kill -0 "$bystander" 2>/dev/null; then
    kill -s "$1" "$script" 2>/dev/null
  else
    start_bystander
  fi
}

start_bystander() {
  spawn sleep infinity
  bystander=$!
  disown "$bystander"
}

running() { kill -0 "$script" 2>/dev/null; }

# A site's plugin can accept an update and change nothing.
still_cut() { look && { memory_cut || time_cut; }; }

# Slurm 22.05 takes no update for a new job while slurmdbd enters it, and after the requeue there is only KillWait to make one.
await_accounting() {
  while ((SECONDS < SECONDS_FOR_ACCOUNTING)) && type -P sacct >/dev/null; do
    [[ $(sacct --noheader --parsable2 --allocations --jobs="$id" --format=State 2>/dev/null) == RUNNING ]] && break
    sleep 1
  done
  return 0
}

# A busy controller has refused nothing, so it is asked again.
update() {
  local said tries
  for ((tries = 0; tries < 10; tries++)); do
    said=$(scontrol update "JobId=$id" "$@" 2>&1) && return
    echo "$said" >&2
    [[ $said == *'try again'* || $said == *'timed out'* ]] || break
  done
  return 1
}

# The requeue may send TERM to all of the job, and these commands have to outlive that.
requeue_with() (
  trap '' "${SIGNALS[@]}"
  scontrol requeuehold "$id" || exit
  if update "$@" && ! still_cut; then
    scontrol release "$id"
  else
    say "Slurm refused the old request, and the job would only be killed again, so it is cancelled"
    scancel "$id"
  fi
  exit 0
)

# Returns only if the job stays as it is.
retry() {
  local cause=$1 status=$2 changes=() grace=0 until
  if memory_cut && [[ $per_cpu ]]; then
    changes+=("MinMemoryCPU=$(((old_memory + cpus - 1) / cpus))")
  elif memory_cut; then
    changes+=("MinMemoryNode=$old_memory")
  fi
  if time_cut && ((old_time == UNLIMITED)); then
    changes+=(TimeLimit=UNLIMITED)
  elif time_cut; then
    changes+=("TimeLimit=$(((old_time + 59) / 60))")
  fi
  [[ $(scontrol show config) =~ KillWait\ +=\ ([0-9]+) ]] && grace=${BASH_REMATCH[1]}
  say "job $id $cause, and goes back in the queue with ${changes[*]}"
  until=$((SECONDS + grace - 2))
  if ! requeue_with "${changes[@]}"; then
    obstacle='Slurm refused to requeue it'
    say "job $id cannot be retried, since $obstacle"
    return
  fi
  # The script's traps get their time, but the exit status is lost once KillWait is over.
  while running && ((SECONDS < until)); do sleep 0.2; done
  exit "$status"
}

# The job may have been cancelled, suspended or given more time since the last look.
still() {
  look
  [[ ! $obstacle ]] && "$@"
}

near_limit() { time_cut && ((SECONDS + 1 >= deadline)); }

guard() {
  old_memory=$1 old_time=$2
  local status killed_at='' pause signal
  start_bystander
  # shellcheck disable=SC2064 # Each trap is for its own signal.
  for signal in "${SIGNALS[@]}"; do trap "pass_on $signal" "$signal"; done
  # shellcheck disable=SC1091 # It is checked by itself.
  source "$here/job.bash"
  identify_job
  find_job_cgroup memory
  name_job
  look
  [[ $obstacle ]] && running && say "job $id cannot be retried, since $obstacle"
  # Reading from a pipe that nobody writes to is a pause that starts no process.
  exec {pause}<> <(:)
  while running; do
    read -r -t 0.5 -u "$pause"
    [[ $obstacle ]] && continue
    note_steps
    [[ ! $killed_at ]] && memory_cut && kernel_killed && killed_at=$SECONDS
    if [[ $killed_at ]] && ((SECONDS >= killed_at + SECONDS_AFTER_KILL)) && await_accounting && still memory_cut; then
      retry 'ran out of memory' "$FOR_MEMORY"
    elif time_cut && ((SECONDS >= deadline)) && still near_limit && running; then
      retry 'is about to reach its time limit' "$FOR_TIME"
    fi
  done
  wait "$script"
  status=$?
  if [[ ! $obstacle ]] && memory_cut && { [[ $killed_at ]] || kernel_killed || step_killed; } &&
    await_accounting && still memory_cut; then
    retry 'ran out of memory' "$FOR_MEMORY"
  fi
  exit "$status"
}

here=${BASH_SOURCE[0]%/*} id='' old_memory=0 old_time=0 held=0 limit=0 deadline=0 last_step=-1 cgroup_directory=''
[[ $here == /* ]] || here=$PWD/$here
if [[ $1 == --guard ]]; then guard "${@:2}"; else offer "$@"; fi
