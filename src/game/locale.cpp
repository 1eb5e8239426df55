#include "game/locale.hpp"

#include "world/footing.hpp"

namespace lowbeam {

Locale locale_of(const Simulation& simulation) {
  constexpr float lowest_roof_m = 2;  // above the car's centre
  constexpr float highest_roof_m = 14;
  const World& world = simulation.world();
  const Vec3 car = simulation.state().car.body.pose.position;
  const Vec3 overhead = car + up_axis * lowest_roof_m;
  return {
      .sheltered = simulation.physics().cast_ray(overhead, up_axis, highest_roof_m).has_value() ||
                   footing_at(world.ground, car).level == Level::Tunnel ||
                   footing_height(world.ground, car + up_axis * highest_roof_m) > overhead.y,
      .in_city = world.has_city()};
}

}  // namespace lowbeam
