#pragma once

#include <optional>

#include "sim/car_spec.hpp"

namespace lowbeam {

enum class Driven : uint8_t { Front, Rear, All };
inline constexpr std::array<std::string_view, 3> driven_names{"front", "rear", "all"};

enum class Tyres : uint8_t { Truck, Touring, Sport, Track };
inline constexpr std::array<std::string_view, 4> tyre_names{"truck", "touring", "sport", "track"};

// What a maker prints about a car. What is unset follows from the rest.
struct Brochure {
  BodySpec body;
  Driven driven = Driven::Front;
  float mass_kg = 0;  // at the kerb
  float power_kw = 0;
  float power_rpm = 0;
  float torque_n_m = 0;
  float torque_rpm = 0;
  float boost_kw = 0;
  std::optional<float> redline_rpm;
  std::optional<float> top_speed_kmh;
  std::optional<float> drag_coefficient;
  std::optional<float> front_weight;  // the share on the front axle
  std::optional<uint32_t> gears;
  std::optional<Tyres> tyres;
};

// Chooses gearing, springs, brakes and tyres as a maker would, by the same rules for every car.
CarSpec derive_spec(const Brochure& brochure, const CarShape& shape);

}  // namespace lowbeam
