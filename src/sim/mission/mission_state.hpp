#pragma once

#include <array>

#include "sim/car.hpp"
#include "world/mission_spec.hpp"

// Hashed as bytes, so every member is four bytes wide and there is no padding.
namespace lowbeam {

inline constexpr uint32_t no_mission = UINT32_MAX;

// What a racing driver remembers.
struct RacerState {
  uint32_t point = 0;   // of the course, that the car is level with
  float shift_m = 0;    // to the left of the racing line, to pass something
  float speed_m_s = 0;  // that the road and the cars ahead allow
  float stuck_s = 0;
  float backing_s = 0;  // still to go
};

struct Rival {
  CarState car;
  RacerState driver;
  uint32_t has_finished = 0;
};

// NOLINTBEGIN(performance-enum-size)
enum class Phase : uint32_t { FreeDrive, Countdown, Running, Won, Lost };
enum class Loss : uint32_t {
  None,
  OutOfTime,
  Beaten,
  Broken,
  WalkedOut,
  GotAway,
  Caught,
  TooLittle
};
// What the lesson asks the player to try.
enum class Prompt : uint32_t { None, Accelerate, Steer, Brake, HighBeam, Handbrake, Reset, Stop };
// NOLINTEND(performance-enum-size)

struct MissionState {
  uint32_t index = no_mission;  // among `Simulation::missions`
  Phase phase = Phase::FreeDrive;
  Loss loss = Loss::None;
  uint32_t steps = 0;  // of the countdown, and then since it; they stop at the end
  uint32_t point = 0;  // of the course, that the player is nearest
  uint32_t furthest_point = 0;
  uint32_t gates_passed = 0;
  uint32_t gate_bits = 0;  // where they may come in any order
  uint32_t split_steps = 0;
  uint32_t place = 1;
  float score = 0;  // points banked, or the sum of the speeds through the traps
  float chain = 0;  // a drift's points, which a blow would lose
  float meter = 0;
  Vec3 felt_m_s2{0};        // by the cargo
  uint32_t held_steps = 0;  // of the lesson's prompt, or since the last slide
  Prompt prompt = Prompt::None;
  uint32_t rival_count = 0;
  std::array<Rival, max_rivals> rivals;

  bool is_on() const { return phase != Phase::FreeDrive; }
  bool is_over() const { return phase == Phase::Won || phase == Phase::Lost; }
  std::span<Rival> field() { return std::span(rivals).first(rival_count); }
  std::span<const Rival> field() const { return std::span(rivals).first(rival_count); }
};

// A bit for each of a world's collectibles.
struct Finds {
  std::array<uint32_t, max_collectibles / 32> bits{};

  bool has(size_t index) const { return (bits[index / 32] >> index % 32 & 1) != 0; }
  void add(size_t index) { bits[index / 32] |= 1U << index % 32; }
  bool operator==(const Finds&) const = default;
};

}  // namespace lowbeam
