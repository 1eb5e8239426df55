#pragma once

#include <string>

#include "game/tape.hpp"
#include "sim/clock.hpp"
#include "world/world_file.hpp"

// A drive as its start and its inputs, and its file. docs/saves.md is the reference.
namespace lowbeam {

inline constexpr uint32_t replay_format_version = 1;
inline constexpr uint32_t max_replay_steps = 3600 * steps_per_second;
inline constexpr size_t max_replay_bytes = size_t{16} << 20;

// What the options can change of a world, and its name.
struct WorldChoice {
  std::string name;
  uint32_t seed = 1;
  uint32_t traffic = 0;
  RoadPlace spawn;

  static WorldChoice of(const WorldFile& file);
  // Throws InputError if `file` is another world.
  void apply_to(WorldFile& file) const;
  bool operator==(const WorldChoice& other) const;
};

struct Replay {
  WorldChoice world;
  Car car;
  Outlook outlook;
  std::string mission;  // its id; empty for a free drive
  Tape tape;
  uint64_t end_hash = 0;
};

// A car with a model or recordings is too large to carry, so it must be `at_hand`. Throws
// InputError.
Replay parse_replay(std::string_view json, const Car& at_hand);
std::string write_replay(const Replay& replay);

}  // namespace lowbeam
