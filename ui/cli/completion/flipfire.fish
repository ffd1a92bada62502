# fish completion for flipfire

function __flipfire_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    command -q $program; or return
    set -e words[1]
    set -l lines ($program __complete $words "$current" 2>/dev/null)

    set -l flag (string match -r -- '^-[^=]*=' "$current")
    set -l value (string replace -r -- '^-[^=]*=' '' "$current")
    switch "$lines[1]"
        case file
            # A command that has no completions of its own gets files.
            set -a lines (complete -C "__flipfire_no_command $value")
        case directory
            set -a lines (__fish_complete_directories "$value")
    end
    set -e lines[1]
    string join \n -- "$flag"$lines
end

complete -c flipfire -f -a '(__flipfire_complete)'
