# shellcheck shell=bash
# `./run gallery`: the views by which the game's look is judged.

gallery() {
  build_native lowbeam
  local folder="$root/build/gallery" name flags
  rm -rf "$folder"
  mkdir -p "$folder"
  while read -r name flags; do
    for quality in eco high; do
      # shellcheck disable=SC2086 # the flags are meant to split
      "$lowbeam" render --size 1600x900 --quality "$quality" $flags \
        --out "$folder/$name-$quality.png" >/dev/null
    done
    say "$name"
  done <<'END'
road --after 22 --hud
station-far --after 5.5
station --after 9.5
junction --after 31
town --after 44
oncoming --after 23 --camera verge
above --after 29 --camera above
bonnet --after 22 --camera bonnet --high-beam
gloom --after 8 --gloom 1
coupe-front --after 45 --camera front
coupe-rear --after 11 --camera rear
END
  say "The pictures are in $folder"
}
