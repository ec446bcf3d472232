"""Stand-ins for the computer's schedulers, so that no test leaves a real schedule."""

import os

_PROGRAMS = {
    "crontab": """
        [ -e "$HOME/denied" ] && echo "You (me) are not allowed to use this program (crontab)" >&2 && exit 1
        [ "$1" = - ] && exec cat > "$HOME/table"
        cat "$HOME/table" 2>/dev/null || { echo "no crontab for me" >&2; exit 1; }""",
    "systemctl": """
        case "$2" in
            show-environment) [ -e "$HOME/has-systemd" ];;
            enable) [ -e "$HOME/.config/systemd/user/$4" ] && touch "$HOME/enabled-$4";;
            disable) rm "$HOME/enabled-$4";;
            is-enabled) [ -e "$HOME/enabled-$3" ];;
        esac""",
    "launchctl": """
        case "$1" in
            bootstrap) [ -e "$3" ] && mkdir "$HOME/loaded-$(basename "$3" .plist)";;
            bootout) rmdir "$HOME/loaded-$(basename "$2")";;
            print) [ -e "$HOME/loaded-$(basename "$2")" ];;
        esac""",
    "schtasks": """
        case "$1" in
            /Create) cp "$6" "$HOME/task-$4";;
            /Delete) rm "$HOME/task-$4";;
            /Query) [ -e "$HOME/task-$3" ];;
        esac""",
}


def stage_schedulers(home):
    """Gives the environment of a user whose schedulers keep their state in `home`, and who has cron but no systemd."""
    (home / "bin").mkdir(parents=True)
    for name, script in _PROGRAMS.items():
        (home / "bin" / name).write_text(f"#!/bin/sh{script}\n")
        (home / "bin" / name).chmod(0o755)
    path = f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return {"HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config"), "PATH": path}
