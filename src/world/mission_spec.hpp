#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

// What a world file says that there is to do. docs/missions.md is the reference.
namespace lowbeam {

enum class MissionKind : uint8_t {
  Lesson,
  Sprint,
  Circuit,
  TimeTrial,
  Checkpoints,
  Delivery,
  Taxi,
  Drift,
  Speed,
  Pursuit,
  Escape,
  NightRun,
};
inline constexpr std::array<std::string_view, 12> mission_kind_names{
    "lesson", "sprint", "circuit", "time trial", "checkpoints", "delivery",
    "taxi",   "drift",  "speed",   "pursuit",    "escape",      "night run"};

enum class Skill : uint8_t { Novice, Club, Expert };
inline constexpr std::array<std::string_view, 3> skill_names{"novice", "club", "expert"};

enum class Medal : uint8_t { None, Bronze, Silver, Gold };
inline constexpr std::array<std::string_view, 4> medal_names{"none", "bronze", "silver", "gold"};

inline constexpr size_t max_missions = 200;
inline constexpr size_t max_waypoints = 32;
inline constexpr uint32_t max_laps = 5;
inline constexpr size_t max_rivals = 5;
inline constexpr size_t max_collectibles = 256;
inline constexpr size_t max_shortcuts = 32;

struct MissionSpec {
  std::string id;  // in lower case; saves know a mission by it
  MissionKind kind = MissionKind::Sprint;
  std::string title;
  std::string briefing;
  // Two or more places on roads, from the start on, which the shortest drive joins. A circuit comes
  // back to the first. y is the height above the ground, which tells a deck from the street below.
  std::vector<Vec3> route;
  std::string car = "coupe";  // a built-in one, lent to the player and the rivals alike
  uint32_t laps = 2;          // of a circuit
  uint32_t rivals = 3;        // in a race or an escape
  Skill skill = Skill::Novice;
  float hour = 12;
  float rain = 0;
  float gloom = 0.2f;
  float traffic = 0.3f;  // the share of the world's that is out
  // Bronze, silver and gold, in the kind's measure. Zeros are estimated from the route.
  std::array<float, 3> medals{};
  uint32_t needs = 0;  // how many of the world's missions must be won first
  std::string prize;   // the built-in car or the paint that a win unlocks, if any
};

// A paved cut between two roads, which trees and buildings keep off.
struct ShortcutSpec {
  Vec2 from{0};
  Vec2 to{0};
  float ramp_m = 0;  // the height of a jump in its middle, if it has one
};

struct Pastimes {
  std::vector<MissionSpec> missions;
  std::vector<Vec3> collectibles;  // y is the height above the ground
  std::vector<ShortcutSpec> shortcuts;
};

}  // namespace lowbeam
