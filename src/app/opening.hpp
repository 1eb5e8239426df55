#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/options.hpp"
#include "core/files.hpp"
#include "import/content.hpp"

namespace lowbeam {

class Game;

// A file that a player has dropped or picked, read but not yet in play.
struct Opened {
  std::string name;
  Content content = Content::Unknown;
  std::optional<World> world;
  std::optional<Car> car;
  std::string text;  // of a replay or a save
};

// Touches no game, so it may run on any thread. Throws an InputError that begins with `name`.
Opened open_file(std::string_view name, std::string_view bytes, const ReadBeside& read_beside,
                 const Options& options);

// Throws InputError, and then leaves the game as it was.
void put_in_play(Opened opened, Game& game);

}  // namespace lowbeam
