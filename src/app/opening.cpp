#include "app/opening.hpp"

#include <utility>

#include "app/game.hpp"
#include "app/garage.hpp"

namespace lowbeam {

Opened open_file(std::string_view name, std::string_view bytes, const ReadBeside& read_beside,
                 const Options& options) {
  if (bytes.empty()) throw InputError("{}: the file is empty", name);
  Opened opened{std::string(name), content_of(name, bytes)};
  // The world's reader says what is wrong with JSON that is of no kind.
  if (opened.content == Content::OtherJson) opened.content = Content::World;
  if (opened.content == Content::World) {
    opened.world = open_world(bytes, name, options, read_beside);
  } else if (opened.content == Content::Car) {
    opened.car = open_car(name, bytes, read_beside);
  } else if (opened.content == Content::Replay || opened.content == Content::Save) {
    opened.text = bytes;
  } else if (needs_importing(opened.content)) {
    throw InputError("{}: maps and heightmaps must first be made worlds, with `lowbeam import`",
                     name);
  } else {
    throw InputError("{}: not a world, a map, a car, a replay or a save", name);
  }
  return opened;
}

void put_in_play(Opened opened, Game& game) {
  naming_errors(opened.name, [&] {
    if (opened.world) {
      game.change_world(std::move(*opened.world));
    } else if (opened.car) {
      game.change_car(std::move(*opened.car));
    } else if (opened.content == Content::Save) {
      game.import_save(opened.text);
    } else {
      game.watch(parse_replay(opened.text, game.drive().car()));
    }
  });
}

}  // namespace lowbeam
