#pragma once

#include "world/mission_spec.hpp"

// What sets the kinds of mission apart.
namespace lowbeam {

// Fewer seconds are better, and more of the others.
enum class Measure : uint8_t { Seconds, Points, Kmh };

enum class Field : uint8_t { Alone, Rivals, Quarry, Chasers };

// Where a route has gates, and what a car must do there.
enum class Gates : uint8_t {
  AllAlong,   // past each turn, and between
  Waypoints,  // in order, by any road
  AnyOrder,
  Stops,  // in order, by any road, and coming to rest at each
};

struct KindRules {
  Gates gates = Gates::AllAlong;
  Field field = Field::Alone;
  Measure measure = Measure::Seconds;
  std::string_view meter;  // the name of its gauge, if it has one
};

inline constexpr std::array<KindRules, mission_kind_names.size()> kind_rules{
    {{},
     {.field = Field::Rivals},
     {.field = Field::Rivals},
     {},
     {.gates = Gates::AnyOrder},
     {.gates = Gates::Stops, .meter = "Cargo"},
     {.gates = Gates::Stops, .meter = "Patience"},
     {.measure = Measure::Points},
     {.gates = Gates::Waypoints, .measure = Measure::Kmh},
     {.field = Field::Quarry, .meter = "Catch"},
     {.field = Field::Chasers, .meter = "Heat"},
     {}}};

constexpr const KindRules& rules_of(MissionKind kind) {
  return kind_rules[static_cast<size_t>(kind)];
}

constexpr std::string_view name_of(MissionKind kind) {
  return mission_kind_names[static_cast<size_t>(kind)];
}

inline uint32_t rivals_in(const MissionSpec& mission) {
  const Field field = rules_of(mission.kind).field;
  if (field == Field::Alone) return 0;
  return field == Field::Quarry ? 1 : mission.rivals;
}

inline uint32_t laps_of(const MissionSpec& mission) {
  return mission.kind == MissionKind::Circuit ? mission.laps : 1;
}

}  // namespace lowbeam
