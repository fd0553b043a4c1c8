# shellcheck shell=bash disable=SC2034 # The variables are for the scripts that source this one.
# Finds out which job this process is in, and where its cgroup is. Sourcing it only defines functions.

# Sets scheduler, cluster, job, task, name, node, nodes, cpus and mem_limit, each empty where unknown. Also sets job_gpus, the
# ids of its GPUs with commas between; job_marker, an entry of the environment that only its processes have; and, on HTCondor,
# job_directory, whose files reach the user.
identify_job() {
  scheduler=none cluster='' job='' task='' name='' node=${HOSTNAME%%.*} nodes='' cpus='' mem_limit=''
  job_gpus=${CUDA_VISIBLE_DEVICES:-} job_marker='' job_directory=''
  # HTCondor comes first, since its pilots run inside other schedulers' jobs.
  if [[ -r ${_CONDOR_JOB_AD:-} ]]; then
    identify_htcondor_job
  elif [[ ${SLURM_JOB_ID:-} ]]; then
    identify_slurm_job
  elif [[ ${PBS_JOBID:-} ]]; then
    scheduler=pbs job=${PBS_JOBID%%[!0-9]*} task=${PBS_ARRAY_INDEX:-${PBS_ARRAYID:-}} name=${PBS_JOBNAME:-} cpus=${NCPUS:-}
    job_marker=PBS_JOBID=$PBS_JOBID
  elif [[ ${JOB_ID:-} && ${SGE_JOB_SPOOL_DIR:-} ]]; then
    scheduler=gridengine job=$JOB_ID task=${SGE_TASK_ID:-} name=${JOB_NAME:-} nodes=${NHOSTS:-}
    [[ $nodes != 1 ]] || cpus=${NSLOTS:-}
    job_marker=SGE_JOB_SPOOL_DIR=$SGE_JOB_SPOOL_DIR
  fi
  local number
  for number in job task nodes cpus mem_limit; do
    [[ ${!number} =~ ^(0|[1-9][0-9]{0,17})$ ]] || printf -v "$number" ''
  done
  [[ $job ]] || scheduler=none cluster='' task='' job_marker=''
}

identify_slurm_job() {
  scheduler=slurm cluster=${SLURM_CLUSTER_NAME:-} job=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID} task=${SLURM_ARRAY_TASK_ID:-}
  name=${SLURM_JOB_NAME:-} node=${SLURMD_NODENAME:-$node} nodes=${SLURM_JOB_NUM_NODES:-} cpus=${SLURM_CPUS_ON_NODE:-}
  job_marker=SLURM_JOB_ID=$SLURM_JOB_ID
  # A job that was submitted from another inherits each of that one's variables which Slurm does not set for it.
  if [[ ${SLURM_MEM_PER_NODE:-} && ${SLURM_MEM_PER_CPU:-} ]]; then
    mem_limit=''
  elif [[ ${SLURM_MEM_PER_NODE:-} =~ ^[1-9][0-9]*$ ]]; then
    mem_limit=$((SLURM_MEM_PER_NODE << 20))
  elif [[ ${SLURM_MEM_PER_CPU:-},$cpus =~ ^[1-9][0-9]*,[1-9][0-9]*$ ]]; then
    mem_limit=$((SLURM_MEM_PER_CPU * cpus << 20))
  fi
  if in_batch_step; then unset SLURM_STEP_ID SLURM_STEP_GPUS; fi
  # A step inherits SLURM_JOB_GPUS from the batch script, whose node may be another. Neither list can name a slice under MIG.
  [[ $job_gpus == MIG-* ]] || job_gpus=${SLURM_STEP_GPUS:-${SLURM_JOB_GPUS:-$job_gpus}}
}

in_batch_step() {
  local cgroups=''
  read -rd '' cgroups </proc/self/cgroup || :
  [[ $cgroups == */step_batch* ]]
}

# After identify_job: drops the array's id and index if they were inherited from the task that submitted this job.
# With no answer from the controller they stay, and the reader's check of the record's times must do.
confirm_array_task() {
  local shown
  [[ $scheduler == slurm && $job != "$SLURM_JOB_ID" ]] || return 0
  shown=$(timeout 5 scontrol show job "$SLURM_JOB_ID") || return 0
  [[ $shown =~ ^JobId="$SLURM_JOB_ID"\ (ArrayJobId=([0-9]+)\ ArrayTaskId=([0-9]+)\ )? ]] || return 0
  job=${BASH_REMATCH[2]:-$SLURM_JOB_ID} task=${BASH_REMATCH[3]:-}
}

# The shell of an salloc stays in the cgroup of the job in which it was started, and keeps that job's SLURM_JOB_SLUID.
under_salloc() {
  local pid=$$ status
  while read -r status 2>/dev/null <"/proc/$pid/stat"; do
    [[ $status != "$pid (salloc) "* ]] || return 0
    status=${status##*) ? }
    pid=${status%% *}
  done
  return 1
}

identify_htcondor_job() {
  scheduler=htcondor nodes=1 job_marker=_CONDOR_JOB_AD=$_CONDOR_JOB_AD job_directory=${_CONDOR_SCRATCH_DIR:-$PWD}
  local key value
  while read -r key _ value; do
    value=${value#\"} value=${value%\"}
    case $key in
      ClusterId) job=$value ;;
      ProcId) task=$value ;;
      GlobalJobId) cluster=${value%%#*} ;;
      JobBatchName) name=$value ;;
      Cmd) name=${name:-${value##*/}} ;;
      CpusProvisioned) cpus=$value ;;
      MemoryProvisioned) [[ ! $value =~ ^[1-9][0-9]*$ ]] || mem_limit=$((value << 20)) ;;
      AssignedGPUs) job_gpus=${value//CUDA/} ;;
      # This is the scratch directory if files are transferred. If they are not, nothing in that one comes back.
      Iwd) [[ ! -w $value ]] || job_directory=$value ;;
    esac
  done <"$_CONDOR_JOB_AD"
  node=$HOSTNAME
}

# job_part_of PATH: sets job_part to the start of a cgroup's path that names this job. Fails if none does, as in a login session.
job_part_of() {
  local path=$1/ own='' execute=${_CONDOR_SCRATCH_DIR:-}
  case $scheduler in
    slurm)
      own=job_$SLURM_JOB_ID
      # Slurm 26.05 names the directory after the job's SLUID.
      if [[ $path =~ slurmstepd[^/]*/(s[0-9A-Z]+)/step_ ]] && ! under_salloc; then
        own=${SLURM_JOB_SLUID:-${BASH_REMATCH[1]}}
      fi
      ;;
    htcondor)
      # The name holds the execute directory, which tells this slot from that of a pilot around it.
      execute=${execute%/dir_*}
      [[ ! $execute || ! $path =~ .*/([^/]*"${execute//\//_}"_slot[^/]*)/ ]] || own=${BASH_REMATCH[1]}
      # From 24.8, on cgroup v2, the processes are in NAME.slice/NAME.scope, and the limit is on the slice.
      [[ $path != */"${own%.scope}.slice/$own"/* ]] || own=${own%.scope}.slice
      ;;
    pbs) own=$PBS_JOBID ;;
    gridengine) own=$job.${task:-1} ;;
  esac
  [[ $own && $path == */"$own"/* ]] && job_part=${path%%/"$own"/*}/$own
}

# find_job_cgroup CONTROLLER, after identify_job: sets cgroup_directory, cgroup_version (1 or 2), and cgroup_path as
# /proc/PID/cgroup spells it. Fails if the job has no cgroup of its own. On version 2, the controller may still be off.
find_job_cgroup() {
  local controllers path own='' job_part root mount rest
  cgroup_directory='' cgroup_version='' cgroup_path=''
  while IFS=: read -r _ controllers path; do
    if [[ ,$controllers, == *,"$1",* ]]; then
      own=$path cgroup_version=1
      break
    fi
    [[ $controllers ]] || own=$path cgroup_version=2
  done </proc/self/cgroup
  job_part_of "$own" || return 1
  while read -r _ _ _ root mount rest; do
    case $cgroup_version,$rest, in
      1,*' - cgroup '*,"$1",* | 2,*' - cgroup2 '*) root=${root%/} ;;
      *) continue ;;
    esac
    if [[ $job_part/ == "$root"/* && -d $mount${job_part#"$root"} ]]; then
      cgroup_directory=$mount${job_part#"$root"} cgroup_path=$job_part
      return 0
    fi
  done </proc/self/mountinfo
  return 1
}

# has_job_marker PID: whether that process was started with this job's environment.
has_job_marker() {
  local entry
  [[ $job_marker && -O /proc/$1 && -r /proc/$1/environ ]] || return 1
  while IFS= read -rd '' entry; do
    [[ $entry != "$job_marker" ]] || return 0
  done <"/proc/$1/environ"
  return 1
}
