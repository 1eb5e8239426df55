#include "game/tape.hpp"

#include <algorithm>
#include <array>

namespace lowbeam {
namespace {

// In the order of their bits, after the two for a shift up and down.
auto switches_of(auto& controls) {
  auto& assists = controls.assists;
  return std::array{&controls.handbrake,    &controls.high_beam,   &controls.reset,
                    &controls.boost,        &controls.horn,        &controls.direct_steering,
                    &controls.manual_gears, &assists.anti_lock,    &assists.traction,
                    &assists.stability,     &assists.counter_steer};
}

int16_t in_parts(float share, int32_t parts, float least) {
  return static_cast<int16_t>(
      std::round(std::clamp(share, least, 1.0f) * static_cast<float>(parts)));
}

}  // namespace

PackedControls PackedControls::of(const Controls& controls) {
  int switches = (controls.shift > 0 ? 1 : 0) | (controls.shift < 0 ? 2 : 0);
  for (int bit = 2; const bool* on : switches_of(controls)) switches |= (*on ? 1 : 0) << bit++;
  return {in_parts(controls.steer, full_lock, -1), in_parts(controls.throttle, full_pedal, 0),
          in_parts(controls.brake, full_pedal, 0), static_cast<int16_t>(switches)};
}

Controls PackedControls::unpacked() const {
  Controls controls{.steer = ratio(steer, full_lock),
                    .throttle = ratio(throttle, full_pedal),
                    .brake = ratio(brake, full_pedal),
                    .shift = (switches & 1) - (switches >> 1 & 1)};
  for (int bit = 2; bool* on : switches_of(controls)) *on = (switches >> bit++ & 1) != 0;
  return controls;
}

void Tape::cut_at(uint32_t step) {
  while (!held.empty() && held.back().step >= step) held.pop_back();
  while (!changes.empty() && changes.back().step > step) changes.pop_back();
  steps = step;
}

void Tape::record(uint32_t step, PackedControls controls) {
  cut_at(step);
  if (held.empty() || held.back().controls != controls) held.push_back({step, controls});
  steps = step + 1;
}

void Tape::record(uint32_t step, Change change) {
  cut_at(step);
  changes.push_back({step, std::move(change)});
}

void Tape::forget_before(uint32_t step) {
  const auto after = std::ranges::upper_bound(held, step, {}, &Held::step);
  if (after != held.begin()) held.erase(held.begin(), after - 1);
}

Controls Tape::controls_at(uint32_t step) const {
  const auto after = std::ranges::upper_bound(held, step, {}, &Held::step);
  return after == held.begin() ? Controls{} : (after - 1)->controls.unpacked();
}

std::span<const Tape::Made> Tape::changes_at(uint32_t step) const {
  return std::ranges::equal_range(changes, step, {}, &Made::step);
}

}  // namespace lowbeam
