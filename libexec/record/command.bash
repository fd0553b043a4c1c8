# shellcheck shell=bash
# The command line of `jobeff record`, sourced by the launcher. The command takes this process's place, so its signals and
# exit status are its own. All variables here are local, since a global would overwrite an exported one of the same name.

# The same text as RecordCommand gives to `jobeff help record` and the man page.
record_help() {
  printf '%s\n' \
    'Usage: jobeff record [OPTIONS] [COMMAND...]' \
    'Measure a job from inside: CPU, memory without cache, and GPUs.' \
    '      [COMMAND...]        Run and measure this. Default: the calling script.' \
    '      --output FILE       Write the record here. Default: a private directory.' \
    '      --retry-mem SIZE    For the line that advise --retries writes: old memory.' \
    '      --retry-time TIME   For the same line: the old time limit.' \
    'Examples:' \
    '  jobeff record                              in a job script' \
    '  jobeff record -- ./solver                  one command; also under srun' \
    '  jobeff record --output make.rec -- make    with no scheduler'
}

record_usage_error() {
  printf "jobeff: %s; see 'jobeff record --help'\n" "${1//[[:cntrl:]]/ }" >&2
  exit 2
}

# Starts the recorder, and sets the caller's jobeff_options to the number of words before the command.
record_start() {
  local output='' words=$#
  while (($#)); do
    case $1 in
      -h | --help | --help-all) record_help && exit ;;
      --output | --output=*)
        if [[ $1 == *=* ]]; then output=${1#*=}; else shift && output=${1:-}; fi
        [[ $output && $output != -- ]] || record_usage_error '--output needs a file'
        ;;
      --retry-mem | --retry-mem=* | --retry-time | --retry-time=*)
        exec "$BASH" -p "${BASH_SOURCE[0]%/*}/net.bash" "$@" ${output:+"--output=$output"}
        ;;
      --)
        shift
        (($#)) || record_usage_error 'a command must follow --'
        break
        ;;
      -*) record_usage_error "there is no option $1" ;;
      *) break ;;
    esac
    shift
  done
  jobeff_options=$((words - $#))
  local watched=$PPID
  (($# == 0)) || watched=$$
  # With -p, bash takes no options, functions or start-up file from the job's environment.
  "$BASH" -p "${BASH_SOURCE[0]%/*}/recorder.bash" "$watched" "$output" "${1:-}" </dev/null >/dev/null || :
}

record() {
  local jobeff_options
  record_start "$@"
  shift "$jobeff_options"
  (($#)) || exit 0
  # bash's own message would name this file.
  [[ $1 == */* ]] || type -P -- "$1" >/dev/null || { printf 'jobeff: %s: command not found\n' "${1//[[:cntrl:]]/ }" >&2 && exit 127; }
  exec -- "$@"
}
