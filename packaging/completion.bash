# shellcheck shell=bash
# Bash completion for pmv. It asks the program for its commands, options and names.
_pmv() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
    local choices="" shelves=""
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | awk '$1 == "pmv" && /^ / {print $2}')
    elif [[ $word == -* ]]; then
        choices=$("$1" "$command" --help 2>/dev/null | grep -oE '^  (-., )?--[a-z-]+' | grep -oE -- '--.*')
    elif [[ $before == --tier ]]; then
        choices="quick full"
    elif [[ $before != --* ]]; then
        case $command:$COMP_CWORD in
        list:2) choices="studies methods problems benchmarks paper" ;;
        new:2) choices="wall tension kernel material study" ;;
        show:2) shelves="studies methods problems" ;;
        sim:2 | init:2 | exact:2 | check:2) shelves=problems ;;
        run:*) shelves=studies ;;
        bench:*) shelves=benchmarks ;;
        esac
    fi
    local shelf
    for shelf in $shelves; do choices+=" $("$1" list "$shelf" | cut -d' ' -f1)"; done
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _pmv pmv
