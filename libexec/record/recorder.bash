# shellcheck shell=bash disable=SC2034,SC2154 # The recorder's parts share their variables.
# recorder.bash PID OUTPUT COMMAND: starts a record, and leaves a process that fills it until process PID has ended.
# OUTPUT and COMMAND, which is only a name, may be empty. Needs bash 4.2. Nothing forks for a sample.

LC_ALL=C MIB=1048576 UNBOUNDED=$((1 << 60))
PATH=${PATH:+$PATH:}/usr/bin:/bin
shopt -s extglob
for part in job cgroup processes memory gpus file sampler; do
  # shellcheck disable=SC1090 # Each part is checked by itself.
  source "${BASH_SOURCE[0]%/*}/$part.bash" || exit
done

give_up() {
  printf 'jobeff: %s, so nothing is recorded\n' "${1//[[:cntrl:]]/ }" >&"$complaints"
  exit 1
}

# The launcher's parent may be a subshell or a wrapper, so the script is the oldest ancestor in the job.
watch_the_script() {
  while read_stat "$watched" && has_job_marker "${stat[3]}"; do watched=${stat[3]}; done
}

# One recorder serves all the tasks of an srun on a node, unless each task sees only some of the GPUs. It outlives its own
# task, and Slurm ends it with the step.
watch_the_step() {
  local parent visible
  read_stat "$watched" && read -r parent <"/proc/${stat[3]}/comm"
  [[ $scheduler == slurm && $parent == slurmstepd && ${SLURM_STEP_ID:-} ]] || return
  IFS=, read -ra visible <<<"${CUDA_VISIBLE_DEVICES:-}"
  [[ ${SLURM_LOCALID:-0} != 0 && ${#visible[@]} == "${SLURM_GPUS_ON_NODE:-0}" ]] && exit
  watched=${stat[3]}
}

start_clock() {
  printf -v start_millis '%(%s)T000' -1
  [[ ${EPOCHREALTIME:-} ]] && start_millis=$((${EPOCHREALTIME//[!0-9]/} / 1000))
  clock_origin=0
  read_clock
  clock_origin=$now
}

# Whoever reads a pipe of the job's waits until every copy of it is closed.
let_go_of_the_job() {
  local descriptor
  for descriptor in /proc/self/fd/*; do
    descriptor=${descriptor##*/}
    ((descriptor > 2)) && exec {descriptor}>&-
  done
  cd / || return
}

record_in_background() {
  local pid
  let_go_of_the_job
  # A pipe that nobody writes to, for `read -t` to sleep on.
  exec {silence}<> <(:) || return
  read_page_sizes
  # A command's descendants come after it, so nothing older need be looked at.
  [[ $scope == command ]] && newest_pid=$((watched - 1)) earlier_pid=$newest_pid
  open_gpus
  for pid in "$BASHPID" $gpu_pid; do recorder_ticks[pid]=0; done
  if pruning_is_due; then prune & fi
  sample_until_the_end
}

exec {complaints}>&2 2>/dev/null
# Signals for the job reach all of its processes, and the job may outlive them.
trap '' HUP INT QUIT TERM USR1 USR2 ALRM PIPE XCPU XFSZ TSTP TTIN TTOU
watched=$1 scope=job
[[ -r /proc/self/stat && -r /proc/uptime ]] || give_up 'there is no /proc as on Linux'
printf %s "$PROCESS_NAME" >/proc/self/comm
start_clock
identify_job
open_cgroup
if [[ ! $3 ]]; then
  watch_the_script
elif [[ $method == processes ]]; then
  scope='command'
elif ! watch_the_step && [[ ! $2 ]]; then
  # With a cgroup, all of the job is measured in any case, so one recorder serves each command of a loop.
  watch_the_script
fi
read_stat "$watched" || give_up 'the calling script cannot be seen'
watched_start=${stat[21]} caller=${stat[3]}
name=${name:-${3##*/}}
[[ $name ]] || read -r name <"/proc/$watched/comm"
confirm_array_task
choose_file "$2" || give_up "cannot write $file"
# With no scheduler there is no id to find the record by.
[[ $2 || $job || ! -t $complaints ]] || printf 'jobeff: to see the record, run: jobeff job %q\n' "$file" >&"$complaints"
[[ $2 ]] || claim_file || exit 0
if holds_something_else; then give_up "$file exists and is not a record"; fi
write_header || give_up "cannot write $file"
read_stat $$
starting_millis=$(((stat[13] + stat[14] + stat[15] + stat[16]) * 10))

# In a process group of its own, it can end its children and nothing else.
set -m
{
  set +m
  record_in_background
  kill -KILL -- "-$BASHPID"
} &
