#pragma once

#include <variant>
#include <vector>

#include "game/car.hpp"
#include "sim/controls.hpp"
#include "sim/weather.hpp"

namespace lowbeam {

// Controls as they are recorded. A live drive takes them in this form too, or its replay would
// round differently.
struct PackedControls {
  static constexpr int32_t full_lock = 1024;
  static constexpr int32_t full_pedal = 256;
  static constexpr int32_t all_switches = (1 << 13) - 1;

  int16_t steer = 0;
  int16_t throttle = 0;
  int16_t brake = 0;
  int16_t switches = 0;

  static PackedControls of(const Controls& controls);
  Controls unpacked() const;
  bool operator==(const PackedControls&) const = default;
};

struct LeaveMission {};
// The simulation's inputs besides the controls. Each is made between two steps.
using Change = std::variant<Outlook, Car, LeaveMission>;

// Every input of a drive, by step.
struct Tape {
  struct Held {
    uint32_t step;  // from this one on
    PackedControls controls;
  };
  struct Made {
    uint32_t step;  // before this one
    Change change;
  };

  std::vector<Held> held;
  std::vector<Made> changes;
  uint32_t steps = 0;

  // Each first drops whatever came after `step`, as when a drive has been rewound.
  void record(uint32_t step, PackedControls controls);
  void record(uint32_t step, Change change);
  void cut_at(uint32_t step);
  void forget_before(uint32_t step);

  Controls controls_at(uint32_t step) const;
  std::span<const Made> changes_at(uint32_t step) const;
};

}  // namespace lowbeam
