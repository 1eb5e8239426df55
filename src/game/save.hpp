#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/error.hpp"

// Progress and settings, and their file. docs/saves.md is the reference.
namespace lowbeam {

inline constexpr uint32_t save_format_version = 1;

// A finished run of a mission.
struct Best {
  uint32_t medal = 0;   // 1 is bronze and 3 is gold
  uint32_t points = 0;  // zero where only time counts
  uint32_t steps = 0;   // of the simulation
  std::string ghost;    // packed; see `Ghost`

  bool beats(const Best& other) const;
  bool operator==(const Best&) const = default;
};

struct WorldProgress {
  std::map<std::string, Best> bests;  // by the mission's id
  std::set<uint32_t> found;           // collectibles

  bool operator==(const WorldProgress&) const = default;
};

struct Save {
  std::map<std::string, std::string> settings;
  std::map<std::string, WorldProgress> worlds;

  // Keeps the better of each run, all that either has found, and `other`'s settings where both
  // have one.
  void merge(const Save& other);
  bool operator==(const Save&) const = default;
};

class NewerSaveError : public InputError {
  using InputError::InputError;
};

// Throws InputError, which is a NewerSaveError if a later version wrote it.
Save parse_save(std::string_view json);
std::string write_save(const Save& save);

}  // namespace lowbeam
