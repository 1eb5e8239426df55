#!/usr/bin/env bash
# Opens the real window under Xvfb, drives with the keyboard, and quits through the menu.
set -euo pipefail

command -v Xvfb >/dev/null || exit 77
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$work"' EXIT

mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 480x270x24 -fbdir "$work" -nolisten tcp 3>"$work/display" 2>/dev/null &
read -r number <"$work/display"
export DISPLAY=":$number" XDG_DATA_HOME="$work"

# Counts pictures rather than seconds, so that a busy machine only makes the test slower.
wait_for_pictures() {
  local seen=0 last="" now
  while ((seen < $1)); do
    kill -0 "$game"
    now=$(cksum <"$work/Xvfb_screen0")
    [[ $now == "$last" ]] || seen=$((seen + 1))
    last=$now
    sleep 0.04
  done
}

# Sets `metres` to the distance driven while the given key, if any, was held.
drive() {
  "$1" play --size 480x270 --quality eco --title off --json >"$work/report" &
  game=$!
  xdotool search --sync --onlyvisible --name '^Lowbeam$' windowfocus --sync
  wait_for_pictures 10
  [[ -z $2 ]] || xdotool keydown "$2"
  wait_for_pictures 70
  [[ -z $2 ]] || xdotool keyup "$2"
  for key in Escape Up Left; do
    xdotool key "$key"
    sleep 1
  done
  xdotool key Return
  wait "$game"
  metres=$(sed -E 's/.*"distance_m":([0-9]+).*/\1/' "$work/report")
}

drive "$1" ""
echo "hands off: $metres m"
((metres == 0))
drive "$1" w
echo "holding W: $metres m"
((metres >= 5))
