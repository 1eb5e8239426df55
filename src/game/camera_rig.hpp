#pragma once

#include <array>
#include <string_view>

#include "sim/simulation.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

// The first `driving_views` are for playing and the rest for pictures.
enum class View : uint8_t {
  Chase,
  Far,
  Bonnet,
  Bumper,
  Orbit,
  Front,
  Rear,
  Side,
  Verge,
  Above,
  Showroom
};
inline constexpr size_t driving_views = 5;
inline constexpr std::array<std::string_view, 11> view_names{"chase", "far",   "bonnet",  "bumper",
                                                             "orbit", "front", "rear",    "side",
                                                             "verge", "above", "showroom"};

struct CameraChoice {
  View view = View::Chase;
  bool steady = false;  // no roll, no shake, and one field of view at any speed

  void step_view(int step) {
    view = static_cast<View>((static_cast<size_t>(view) + driving_views + step) % driving_views);
  }
};

// A look at the car from outside, for menus and photographs.
struct CarView {
  float bearing_rad = 0;  // of the eye, to the left of the nose
  float distance_m = 8;   // for the coupe; more for a larger car
  float rise_rad = 0.1f;
  float fov_rad = 40 * degree;
  Vec2 place{0.5f};  // of the car in the picture, from (0, 0) at the top left to (1, 1)
  float aspect = 1;  // the picture's width over its height
};

// It comes in closer where a wall is in the way.
Camera view_of_car(const Simulation& simulation, const CarSnapshot& car, const CarView& view);

// Follows the car. It reads the simulation and never changes it.
class CameraRig {
 public:
  Camera follow(CameraChoice choice, const CarSnapshot& car, std::span<const Event> events,
                const Simulation& simulation, float dt_s);

 private:
  void track(const CarSnapshot& car, std::span<const Event> events, float dt_s);
  Camera on_boom(const CarSnapshot& car, const Simulation& simulation, Vec3 boom, Vec3 ahead,
                 float dt_s);
  Camera place(View view, const CarSnapshot& car, const Simulation& simulation, float dt_s);

  Vec3 last_position_{INFINITY};
  float yaw_rad_ = 0;
  float slope_ = 0;
  float height_m_ = 0;
  float widening_rad_ = 0;
  float boom_share_ = 1;
  float shake_rad_ = 0;
  float clock_s_ = 0;  // runs round with the orbit
};

}  // namespace lowbeam
