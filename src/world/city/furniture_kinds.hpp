#pragma once

#include <array>
#include <cstdint>

#include "core/math.hpp"

namespace lowbeam {

// Each stands on its origin and faces +z: toward the road, or toward the traffic that reads it.
enum class Furniture : uint8_t {
  StreetLamp,
  TwinLamp,  // on an expressway's median
  Lantern,
  FloodMast,
  SignalPole,
  SignalArm,  // a unit long, and stretched over the lanes
  SignalHead,
  SpeedSign,
  GiveWaySign,
  NoStoppingSign,
  Gantry,  // a unit wide, and stretched likewise
  Hydrant,
  Vending,
  Cabinet,
  Shelter,
  CablePole,
  Tree,
  Vent,
  Mooring,
  Crane,
  // From here on they are loose.
  Bin,
  Bollard,
  Bench,
  Cone,
  Trestle,
  Crate,
  Sack,
};
inline constexpr size_t furniture_kinds = static_cast<size_t>(Furniture::Sack) + 1;

struct FurnitureKind {
  Vec3 half_m;        // of the box that a car meets, which stands on the origin; zero for none
  float mass_kg = 0;  // zero if it is fixed
};

inline constexpr std::array<FurnitureKind, furniture_kinds> furniture_table{{
    {{0.12f, 4, 0.12f}},
    {{0, 0, 0}},
    {{0.1f, 2, 0.1f}},
    {{0.35f, 12, 0.35f}},
    {{0.13f, 3.2f, 0.13f}},
    {{0, 0, 0}},
    {{0, 0, 0}},
    {{0.05f, 1.4f, 0.05f}},
    {{0.05f, 1.4f, 0.05f}},
    {{0.05f, 1.4f, 0.05f}},
    {{0, 0, 0}},
    {{0.15f, 0.4f, 0.15f}},
    {{0.52f, 0.93f, 0.36f}},
    {{0.5f, 0.62f, 0.22f}},
    {{1.9f, 1.2f, 0.08f}},
    {{0.14f, 4.5f, 0.14f}},
    {{0.2f, 2, 0.2f}},
    {{0, 0, 0}},
    {{0.25f, 0.3f, 0.25f}},
    {{0, 0, 0}},  // its legs are solid
    {{0.26f, 0.47f, 0.26f}, 14},
    {{0.08f, 0.45f, 0.08f}, 9},
    {{0.85f, 0.42f, 0.28f}, 35},
    {{0.19f, 0.36f, 0.19f}, 3},
    {{0.75f, 0.5f, 0.25f}, 10},
    {{0.3f, 0.22f, 0.24f}, 5},
    {{0.3f, 0.3f, 0.3f}, 5},
}};

constexpr const FurnitureKind& kind_of(Furniture furniture) {
  return furniture_table[static_cast<size_t>(furniture)];
}

// Where their light comes from.
inline constexpr Vec3 street_lamp_bulb{0, 8.3f, 2.5f};  // a twin has it behind too
inline constexpr Vec3 lantern_bulb{0, 3.95f, 0};
inline constexpr Vec3 flood_mast_bulb{0, 23.6f, 0};

inline constexpr float signal_arm_height_m = 6.1f;
inline constexpr float signal_lens_gap_m = 0.34f;  // red is this far above the origin, green below
inline constexpr float gantry_height_m = 6.8f;
inline constexpr Vec2 crane_legs_m{9, 8};  // the four are this far each way from its origin

}  // namespace lowbeam
