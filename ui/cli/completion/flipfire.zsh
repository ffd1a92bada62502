#compdef flipfire
# Save this as _flipfire in a folder of fpath, or source it after compinit.

_flipfire() {
  local -a lines candidates
  local program=${(Q)words[1]/#\~/$HOME} result=1
  lines=("${(@f)$($program __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  candidates=(${${lines[2,-1]//:/\\:}/$'\t'/:})
  compset -P 1 '-*='
  _describe flipfire candidates && result=0
  case $lines[1] in
    file) _files && result=0 ;;
    directory) _files -/ && result=0 ;;
  esac
  return result
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _flipfire "$@"
else
  compdef _flipfire flipfire
fi
