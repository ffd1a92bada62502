# bash completion for flipfire

_flipfire() {
  local i words=() paths candidate
  # bash splits words at = and :, and flipfire wants them whole.
  for ((i = 1; i <= COMP_CWORD; i++)); do
    if ((i > 1)) && [[ ${COMP_WORDS[i]} == [=:]* || ${COMP_WORDS[i-1]} == *[=:] ]]; then
      words[${#words[@]}-1]+=${COMP_WORDS[i]}
    else
      words+=("${COMP_WORDS[i]}")
    fi
  done

  COMPREPLY=()
  {
    read -r paths
    while IFS=$'\t' read -r candidate _; do
      [[ $candidate == "$2"* ]] && COMPREPLY+=("$candidate")
    done
  } < <("${1/#\~/$HOME}" __complete "${words[@]}" 2>/dev/null)

  if [[ $paths == file || $paths == directory ]]; then
    compopt -o filenames 2>/dev/null # macOS's bash has no compopt
    while IFS= read -r candidate; do
      COMPREPLY+=("$candidate")
    done < <(compgen -A "$paths" -- "$2")
  fi
}

complete -F _flipfire flipfire
