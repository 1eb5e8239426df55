#pragma once

#include <optional>

#include "sim/car_spec.hpp"

// A road test, driven through the ordinary controls in the real simulation, on an endless plain.
namespace lowbeam {

enum class Track : uint8_t { Dry, Wet, Gravel };
inline constexpr std::array<std::string_view, 3> track_names{"dry", "wet", "gravel"};

struct Sprint {
  // From rest, with no rollout. Unset for a car that is never that fast.
  std::optional<float> to_60mph_s;
  std::optional<float> to_100kmh_s;
  float top_speed_kmh = 0;
};

// Flat out until it gains no more speed, or passes `until_kmh`.
Sprint test_acceleration(const CarSpec& spec, Track track, float until_kmh = INFINITY);
// From 100 km/h, and from the moment that the pedal starts to move.
float test_braking_m(const CarSpec& spec, Track track);
// The best whole lap of a circle 61 m across, as magazines use.
float test_skidpad_g(const CarSpec& spec, Track track);

}  // namespace lowbeam
