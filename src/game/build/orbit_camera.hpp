#pragma once

#include <array>
#include <optional>

#include "snapshot/snapshot.hpp"
#include "world/world.hpp"

namespace lowbeam::build {

// A camera and the screen that it fills. Places on the screen are in points from the top left.
struct Viewport {
  Camera camera;
  Vec2 size{1};

  Vec3 ray_through(Vec2 point) const;
  // Nothing for what is behind the eye.
  std::optional<Vec2> project(Vec3 position) const;
  float metres_per_point_at(Vec3 position) const;
  // The road, land or water that a point of the screen shows. Nothing for the sky.
  std::optional<Vec3> pick(const World& world, Vec2 point, bool stops_at_walls = false) const;
};

// Circles a point on the ground. Dragging moves it at once, and steps of the wheel are eased.
class OrbitCamera {
 public:
  OrbitCamera(Vec3 focus, float yaw_rad, float distance_m = 120);

  // Carries the ground that was under one point of the screen to another.
  void drag(Vec2 screen_size, Vec2 from, Vec2 to);
  // The same for two points at once, turning and zooming as that takes.
  void carry(Vec2 screen_size, const std::array<Vec2, 2>& from, const std::array<Vec2, 2>& to);
  // To the right and ahead, in shares of the distance to the focus.
  void slide(Vec2 shares);
  void turn(float yaw_rad, float pitch_rad);
  // Multiplies the distance, and keeps what is under `point` there.
  void ease_zoom(Vec2 point, float factor);

  // Keeps it over the map, and clear of the ground and the towers.
  void settle(const World& world, Vec2 screen_size, float dt_s);

  Camera camera() const;
  Vec3 focus() const { return focus_; }
  float distance_m() const { return distance_m_; }

 private:
  void zoom(Vec2 screen_size, Vec2 point, float factor);
  Vec2 level_point(Vec2 screen_size, Vec2 point) const;
  Vec3 boom() const;

  Vec3 focus_;
  float yaw_rad_;
  float pitch_rad_ = 48 * degree;  // below the horizon
  float distance_m_;
  float lift_m_ = 0;    // over whatever the eye would be inside
  float zoom_due_ = 0;  // the logarithm of the factor that is still to come
  Vec2 zoom_point_{0};
};

}  // namespace lowbeam::build
