#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/tour.hpp"

namespace lowbeam {

// The next 150 m of the tour, as a line along lanes' centres and across junctions.
class Route {
 public:
  static constexpr size_t behind = 4;  // the index of the waypoint that the car is at
  static constexpr size_t size = 68;

  explicit Route(const World& world);

  // Plans afresh from the nearest lane.
  void restart(Vec3 position, Vec2 heading);
  // Moves on to the waypoint that the car is level with.
  void follow(Vec2 position);
  Tour& tour() { return tour_; }

  Vec2 point(size_t index) const { return on_map(line_[index]); }
  std::span<const Vec3> line_ahead() const { return std::span(line_).subspan(behind); }
  // How sharply the line bends there, in 1/m.
  float bend(size_t index) const { return waypoints_[index].bend; }
  float speed_limit_m_s(size_t index) const { return waypoints_[index].speed_limit_m_s; }
  bool has_driven(uint32_t link) const { return driven_[link]; }
  float share_of_roads_driven() const;

 private:
  struct Waypoint {
    float speed_limit_m_s = 0;
    float bend = 0;
    std::optional<uint32_t> ends_link;
    bool turns_round = false;
  };

  // A way from mouth to mouth, then the curve across the junction to the next.
  struct Leg {
    Way way;
    float length_m = 0;
    int first_lane = 0;
    int last_lane = 0;
    float changes_lane_m = 0;  // where it starts to
    std::optional<Way> next;
    int next_lane = 0;
    float next_gone_m = 0;  // a turn round stops short of the end
    std::array<Vec3, 4> curve{};
    float curve_m = 0;
  };

  RoadPlace place_on(Way way, float gone_m) const;
  Vec3 line_at(Way way, int lane, float gone_m) const;
  std::optional<int> lane_needed(Way way, std::span<const Way> plan) const;
  void start_leg(Way way, int lane, float gone_m);
  float speed_limit_at(Vec3 point) const;
  void extend();

  const World* world_;
  Tour tour_;
  Leg leg_;
  float gone_m_ = 0;  // along the leg, to the next waypoint
  std::array<Vec3, size> line_{};
  std::array<Waypoint, size> waypoints_{};
  std::vector<bool> driven_;
};

}  // namespace lowbeam
