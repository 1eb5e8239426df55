#pragma once

#include "core/random.hpp"
#include "world/city/built.hpp"
#include "world/city/furniture.hpp"

// What the parts of `furnish` share.
namespace lowbeam {

inline constexpr Vec3 sodium_lamp{1.0f, 0.5f, 0.17f};
inline constexpr Vec3 white_lamp{0.72f, 0.85f, 1.0f};
inline constexpr Vec3 warm_lamp{1.0f, 0.66f, 0.36f};

inline Pose standing(Vec2 spot, float height_m, Vec2 heading) {
  return {at_height(spot, height_m), turn_about(up_axis, yaw_of(heading))};
}

struct Furnisher {
  const World& world;
  Square square;
  Furnished furnished;

  const RoadGraph& roads() const { return world.roads(); }
  bool is_near() const { return square.level == 0; }

  float land_m(Vec2 spot) const { return world.has_land() ? world.ground.height(spot) : 0; }

  // With its light, if it has one. What is too small for the square is left out.
  void put(const Furnishing& thing);
  // Whether an upright post would be `margin_m` clear of every road but `own_road`, and of what the
  // world lists.
  bool is_clear(Vec3 foot, float height_m, float margin_m, uint32_t own_road = UINT32_MAX) const;
};

void furnish_pavements(Furnisher& to, uint32_t link);
void furnish_junction(Furnisher& to, uint32_t number);
// Expressways, ramps, bridges and tunnels.
void furnish_highway(Furnisher& to, uint32_t number);
// Parks, quays and the harbour.
void furnish_grounds(Furnisher& to);

}  // namespace lowbeam
