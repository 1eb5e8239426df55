#pragma once

#include <array>
#include <vector>

#include "core/random.hpp"
#include "world/world.hpp"

namespace lowbeam {

// The next 150 m of a wander through the road graph, which takes the least driven arm at each
// junction and turns round at a dead end.
class Route {
 public:
  static constexpr size_t behind = 4;  // the index of the waypoint that the car is at
  static constexpr size_t size = 68;

  explicit Route(const World& world);

  // Plans afresh from the nearest road.
  void restart(Vec2 position, Vec2 heading);
  // Moves on to the waypoint that the car is level with.
  void follow(Vec2 position);

  // The driving line: the right-hand lane, with the corners at junctions rounded off.
  Vec2 point(size_t index) const { return waypoints_[index].line; }
  // How sharply the line bends there, in 1/m.
  float bend(size_t index) const { return waypoints_[index].bend; }
  float share_of_roads_driven() const;

 private:
  struct Waypoint {
    uint32_t sample = 0;
    int direction = 1;
    Vec2 lane{0};
    Vec2 line{0};
    float bend = 0;
  };

  Waypoint after(const Waypoint& from);
  void push(Waypoint waypoint);

  const World* world_;
  Random random_;
  std::array<Waypoint, size + behind> waypoints_{};  // the last few wait to be smoothed
  std::vector<uint32_t> times_planned_;
  std::vector<bool> driven_;
};

}  // namespace lowbeam
