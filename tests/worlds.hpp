#pragma once

#include <format>
#include <string>

#include "app/options.hpp"
#include "sim/simulation.hpp"

// Worlds and starting places that several tests share.
namespace lowbeam {

inline std::string forest_text() { return std::string(find_file(built_in_worlds(), "forest")); }

inline World world_from(std::string_view json) { return open_world(json, "test", {}); }

inline const CarSpec& coupe() {
  static const CarSpec spec = built_in_car("coupe").spec;
  return spec;
}

inline const World& forest() {
  static const World world = world_from(forest_text());
  return world;
}

inline const World& coast() {
  static const World world = world_from(find_file(built_in_worlds(), "coast"));
  return world;
}

inline WorldFile metro_file() { return parse_world_file(find_file(built_in_worlds(), "metro")); }

inline const World& metro() {
  static const World world = build_world(metro_file());
  return world;
}

// Flat and bare, with one straight road along z. `woods` and `more` add to its JSON.
inline World strip(std::string_view woods = "", std::string_view more = "") {
  return world_from(std::format(
      R"({{"version": 1, "size_m": [9000, 9000], "spawn": {{"road": "a", "at_m": 4000}},
          "sky": {{"time": "23:00", "moonlight": 0.4}},
          "roads": [{{"name": "a", "points": [[0, -4000], [0, 4000]]}}],
          "woods": {{"tries_per_hectare": 0, "boulders_per_hectare": 0, "plants_per_hectare": 0 {}}} {}}})",
      woods, more));
}

inline World station_world() {
  return strip("", R"(, "sites": [{"kind": "station", "name": "S", "road": "a", "at_m": 4000}])");
}

// Flat, with roads side by side so that there is asphalt for 250 m on either hand.
inline const World& airfield() {
  static const World world = [] {
    WorldFile file{.road_style = {.asphalt_width_m = 12, .bed_width_m = 12}};
    file.woods = {.tries_per_hectare = 0, .boulders_per_hectare = 0};
    for (int x = -250; x <= 250; x += 10) file.roads.push_back({.points = {{x, -300}, {x, 1500}}});
    return build_world(file);
  }();
  return world;
}

inline void put_car(Simulation& simulation, Vec2 spot, float yaw, float speed_m_s = 0) {
  const Pose frame{at_height(spot, simulation.world().ground.height(spot)),
                   turn_about(up_axis, yaw)};
  simulation.restore({.car = car_at(simulation.car_spec(), frame, speed_m_s),
                      .weather = simulation.state().weather});
}

inline void run_for(Simulation& simulation, float seconds, const Controls& controls = {}) {
  for (int i = 0; i < static_cast<int>(seconds * steps_per_second); ++i) simulation.step(controls);
}

inline float speed_of(const Simulation& simulation) {
  return length(simulation.state().car.body.velocity);
}
inline Vec3 position_of(const Simulation& simulation) {
  return simulation.state().car.body.pose.position;
}

}  // namespace lowbeam
