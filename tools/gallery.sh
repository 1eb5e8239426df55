# shellcheck shell=bash
# `./run gallery`: the views by which the game's look is judged.

# Renders each line of its input, a name and then flags, into the folder $1. Further arguments go
# before each line's flags.
render_views() {
  local folder="$1" name flags quality
  shift
  while read -r name flags; do
    for quality in eco high; do
      # shellcheck disable=SC2086 # the flags are meant to split
      "$lowbeam" render --size 1600x900 --quality "$quality" "$@" $flags \
        --out "$folder/$name-$quality.png" >/dev/null
    done
    say "$name"
  done
}

# A real town on real heights, if its map is beside the checkout.
monaco_views() {
  local data="$root/../shared/data" town="$root/build/monaco"
  [[ -f $data/osm/monaco.osm ]] || return 0
  rm -rf "$town"
  "$lowbeam" import "$data/osm/monaco.osm" --height "$data/height/N43E007.hgt" --out "$town" >/dev/null
  render_views "$1" "$town" <<'END'
monaco-noon --after 3 --time 12:00
monaco-harbour --spawn=-60,260 --after 1 --camera above --time 10:00
monaco-evening --spawn=-60,260 --after 1 --time 17:00
monaco-night-wet --after 3 --time 23:00 --rain 0.8
END
}

# A landscape that is made of heights alone.
heightmap_views() {
  local heights="$root/../shared/data/height/N43E007.hgt"
  [[ -f $heights ]] || return 0
  render_views "$1" "$heights" <<'END'
heights-riviera --after 330
END
}

# Build mode at work. Each line is a name, a world, a screen's shape, and the steps to act out.
build_views() {
  local name world shape steps flags
  while read -r name world shape steps; do
    case $shape in
      desktop) flags=(--size 1600x900) ;;
      phone) flags=(--size 1688x780 --pixel-ratio 2 --hands touch --quality low) ;;
      *) flags=(--size 780x1688 --pixel-ratio 2 --hands touch --quality low) ;;
    esac
    "$lowbeam" render "$world" --screen build "${flags[@]}" --act "$steps" \
      --out "$1/build-$name.png" >/dev/null
    say "build-$name"
  done <<'END'
land forest desktop Menu;New or open;Blank;zoom -2;Land;0.3,0.3>0.35,0.3>0.35,0.3>0.4,0.25;Lower;0.7,0.35>0.72,0.3>0.7,0.3;Roads;0.15,0.6>0.4,0.5>0.55,0.42>0.9,0.55;Place;0.3,0.6;0.62,0.52;Woods;0.15,0.3;Land;Smooth;hold 0.35,0.3
road coast desktop Roads;hold 0.3,0.7>0.5,0.55>0.8,0.5
refused coast desktop Place;hold 0.5,0.45
remove metro desktop Remove;hold 0.4,0.45
menu coast desktop Menu
flood coast phone Water;hold 0.5,0.3
name coast phone Menu;Rename
woods coast upright Place;Woods;hold 0.2,0.3>0.7,0.25>0.8,0.5>0.3,0.55
worlds coast upright Menu;Save;New or open
END
}

# Every screen, on a desktop and on a phone held either way.
screen_views() {
  local screen shape flags
  for screen in title driving rewind pause map garage worlds weather settings controls photo replay \
    missions briefing lesson countdown race delivery results; do
    while read -r shape flags; do
      # shellcheck disable=SC2086 # the flags are meant to split
      "$lowbeam" render metro --screen "$screen" --after 6 $flags \
        --out "$1/screen-$screen-$shape.png" >/dev/null
    done <<'END'
desktop --size 1600x900
phone --size 1688x780 --pixel-ratio 2 --hands touch --quality low
upright --size 780x1688 --pixel-ratio 2 --hands touch --quality low
END
    say "screen-$screen"
  done
}

gallery() {
  build_native lowbeam
  local folder="$root/build/gallery" name
  rm -rf "$folder"
  mkdir -p "$folder"
  render_views "$folder" <<'END'
road --after 22 --hud
station-far --after 6.5
station --after 9.5
junction --after 25.7 --camera above --time 09:00
town --after 44
oncoming --after 23 --camera verge
above --after 29 --camera above
bonnet --after 22 --camera bonnet --high-beam
gloom --after 8 --gloom 1
night-wet --after 8.5 --rain 1
town-wet --after 47.5 --rain 0.8
dawn --after 3 --time 05:50
dawn-wet --after 20 --time 05:50 --rain 0.5
noon --after 22 --time 12:00
noon-clear --after 31 --time 12:00 --gloom 0 --camera above
noon-wet --after 10 --time 12:00 --rain 1
evening --after 20 --time 17:30 --gloom 0
dusk --after 44 --time 18:45
dusk-wet --after 47 --time 18:45 --rain 0.6
coupe-front --after 45 --camera front
coupe-rear --after 11 --camera rear
wreck --after 11 --crash 70 --after-crash 3 --camera front --time 10:00
wreck-fast --after 11 --crash 100 --after-crash 4 --camera showroom --time 10:00 --gloom 0
metro-neon metro --after 3
metro-downtown metro --spawn 400,-600 --after 1
metro-old-town metro --spawn=-1200,900 --after 1
metro-tenements metro --spawn=-1200,0 --after 1
metro-industrial metro --spawn 1500,-600 --after 1
metro-docks metro --spawn 1200,450 --after 1
metro-night-dry metro --after 3 --rain 0
metro-dawn metro --spawn=-1200,0 --after 1 --time 06:20 --rain 0
metro-dawn-wet metro --after 3 --time 06:20 --rain 0.6
metro-noon metro --spawn=-1200,900 --after 1 --time 12:00 --rain 0
metro-noon-wet metro --after 3 --time 12:00 --rain 1
metro-dusk metro --spawn 400,-600 --after 1 --time 18:10 --rain 0
metro-dusk-wet metro --after 3 --time 18:10 --rain 0.6
metro-junction metro --spawn 445,-485 --after 0 --camera above
metro-junction-day metro --spawn 445,-485 --after 0 --camera above --time 12:00 --rain 0
metro-cobbles metro --spawn=-900,1150 --after 1
metro-under-deck metro --spawn=-26,-1320 --after 1
metro-expressway metro --spawn 130,-1363,9 --after 2
metro-bridge metro --spawn 1185,760,16 --after 2
metro-bridge-day metro --spawn 1185,760,16 --after 2 --time 16:00 --rain 0
metro-tunnel metro --spawn 445,400,-12 --after 2
metro-harbour metro --spawn 580,542 --after 1 --camera above
metro-harbour-day metro --spawn 580,542 --after 1 --camera above --time 16:00 --rain 0
END
  render_views "$folder" <<'END'
mission-race metro --mission neon-mile --after 9
mission-turn metro --mission wet-paint --after 13.2
mission-stop metro --mission last-orders --after 14
mission-forest forest --mission owl-hours --after 14
mission-coast coast --mission ice-cream-run --after 16
END
  render_views "$folder" coast <<'END'
coast-dawn --after 2 --time 05:00
coast-morning --spawn=-420,60 --after 3 --time 08:00
coast-noon --after 2 --time 12:00 --camera above
coast-start --after 2 --hud
coast-evening --after 2 --time 18:40
coast-dusk --after 2 --time 20:05
coast-night-wet --after 2 --time 23:00 --rain 0.8
coast-river --spawn 160,584 --after 1 --time 14:00 --camera above
coast-high-street --spawn=-260,452 --after 1 --time 15:00
coast-high-street-wet --spawn=-260,452 --after 1 --time 23:00 --rain 0.8
coast-gardens --spawn=-520,608 --after 1 --time 10:00
coast-lighthouse --spawn=-720,775 --after 1 --time 18:00
coast-tunnel --spawn=-1055,-215 --after 0.5 --time 15:00
coast-viaduct --spawn=-130,-790 --after 1 --time 17:30 --camera above
END
  monaco_views "$folder"
  heightmap_views "$folder"
  screen_views "$folder"
  build_views "$folder"
  local file side
  for file in "$root"/cars/*.json; do
    name=$(basename "$file" .json)
    for side in front rear; do
      "$lowbeam" render --size 1600x900 --quality high --car "$name" --camera "$side" --after 11 \
        --time 10:00 --gloom 0 --out "$folder/car-$name-$side.png" >/dev/null
    done
    say "$name"
  done
  say "The pictures are in $folder"
}
