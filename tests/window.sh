#!/usr/bin/env bash
# Opens the real window under Xvfb, and plays: `driving`, `progress` or `unattended`.
set -euo pipefail

program=$1
command -v Xvfb >/dev/null || exit 77
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$work"' EXIT

mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 320x180x24 -fbdir "$work" -nolisten tcp 3>"$work/display" 2>/dev/null &
read -r number <"$work/display"
export DISPLAY=":$number" XDG_DATA_HOME="$work"

picture() { cksum <"$work/Xvfb_screen0"; }

# Counts changes of picture rather than seconds, so that a busy machine only makes the test slower.
# $2 is the picture to count from, if it is not the present one.
wait_for_pictures() {
  local seen=0 last=${2:-$(picture)} now
  while ((seen < $1)); do
    kill -0 "$game"
    now=$(picture)
    [[ $now == "$last" ]] || seen=$((seen + 1))
    last=$now
    sleep 0.04
  done
}

# Presses each key once the last has shown. $1 is how many pictures that takes: more while the world
# moves by itself, and one where it stands still.
press() {
  local pictures=$1 key before
  shift
  for key in "$@"; do
    before=$(picture)
    xdotool key "$key"
    wait_for_pictures "$pictures" "$before"
    ((pictures > 1)) || sleep 0.7
  done
}

start() {
  "$program" play --size 320x180 --quality eco --json "$@" >"$work/report" &
  game=$!
  xdotool search --sync --onlyvisible --name '^Lowbeam$' windowfocus --sync
  wait_for_pictures 10
}

# As the desktop does when it shuts down.
stop() {
  kill -TERM "$game"
  wait "$game"
}

reported() { sed -E "s/.*\"$1\":\"?([0-9A-Za-z]+).*/\\1/" "$work/report"; }

driving() {
  start --title off
  xdotool keydown w
  wait_for_pictures 70
  xdotool keyup w
  xdotool key Escape
  sleep 1.5
  press 1 Up Left
  xdotool key Return # Quit
  wait "$game"
  echo "holding W: $(reported distance_m) m"
  (($(reported distance_m) >= 5))
}

# The lesson's prize is the fourth car in the garage, which puts back any that is locked.
progress() {
  start
  press 4 Return p
  until grep -qs '"medal"' "$work/lowbeam/save.json"; do
    kill -0 "$game"
    sleep 0.5
  done
  stop

  start
  press 4 Down Down
  xdotool key Return
  sleep 1.5
  press 1 Right e Right
  press 4 Escape
  stop
  echo "after a restart: $(reported missions_won) won, in the $(reported car) at $(reported distance_m) m"
  [[ $(reported missions_won) == 1 && $(reported car) == Ferret && $(reported distance_m) == 0 ]]
}

unattended() {
  "$program" play --size 320x180 --quality eco --json --title off --autopilot --seconds 3 >"$work/report"
  cat "$work/report"
  (($(reported seconds) == 3 && $(reported distance_m) >= 1 && $(reported draws) > 0))
}

"$2"
