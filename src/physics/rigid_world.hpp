#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// The pose is that of the centre of mass.
struct BodyState {
  Pose pose;
  Vec3 velocity{0};
  Vec3 spin_rad_s{0};

  Vec3 velocity_at(Vec3 point) const { return velocity + cross(spin_rad_s, point - pose.position); }
};

// Indexes the hulls given to `RigidWorld::add_hull`.
struct HullId {
  uint32_t index = 0;
};

// What a body meets besides the ground and the obstacles.
enum class Contacts : uint8_t {
  All,
  HeavyOnly,  // bodies that meet all, but not others like itself
  None,
};

struct Body {
  std::span<const Vec3> corners;  // of its convex hull, about the centre of mass
  float mass_kg = 1;
  Vec3 inertia_kg_m2{1};
  BodyState state;
  Contacts contacts = Contacts::All;
};

enum class ObstacleShape : uint8_t { Box, Column, Hull };

// Scenery that never moves.
struct Obstacle {
  ObstacleShape shape = ObstacleShape::Box;
  Pose pose;
  Vec3 half_m{1};  // a hull is scaled evenly by `half_m.x`
  HullId hull;
};

struct Load {
  Vec3 force_n{0};
  Vec3 torque_n_m{0};

  void add(Vec3 force, Vec3 from_centre) {
    force_n += force;
    torque_n_m += cross(from_centre, force);
  }
};

struct RayHit {
  float distance_m = 0;
  Vec3 normal{0, 1, 0};
};

inline constexpr size_t met_obstacle = SIZE_MAX;
inline constexpr size_t met_ground = SIZE_MAX - 1;

// A push that a body took at one point. Two bodies that meet each have their own.
struct Touch {
  size_t body = 0;
  size_t other = met_obstacle;  // or another body, or `met_ground`
  Vec3 point{0};
  Vec3 normal{0, 1, 0};  // the way it was pushed
  float impulse_n_s = 0;
  float closing_m_s = 0;  // beforehand, along the normal
  float sliding_m_s = 0;  // and across it
};

// The ground under a point. Bodies meet it at their hulls' corners, and since all that lies below
// it is solid, nothing can pass through.
struct Floor {
  std::function<float(Vec3)> height;
  std::function<Vec3(Vec3)> normal;
};

// Rigid bodies, on Bullet. It is a cache: `rebuild` forgets everything but the hulls, so what
// follows depends on its arguments alone.
class RigidWorld {
 public:
  explicit RigidWorld(Floor floor);
  RigidWorld(const RigidWorld&) = delete;
  RigidWorld& operator=(const RigidWorld&) = delete;
  ~RigidWorld();

  HullId add_hull(std::span<const Vec3> points);
  void rebuild(std::span<const Body> bodies, std::span<const Obstacle> obstacles);

  // `loads` has one entry for each body. Gravity is added here.
  void step(float dt_s, std::span<const Load> loads);
  BodyState state(size_t body) const;
  // Those of the last step.
  std::span<const Touch> touches() const { return touches_; }

  // Against obstacles only.
  std::optional<RayHit> cast_ray(Vec3 from, Vec3 unit_direction, float length_m) const;

 private:
  struct Hulls;
  struct Scene;

  Floor floor_;
  std::unique_ptr<Hulls> hulls_;
  std::unique_ptr<Scene> scene_;
  std::vector<Touch> touches_;
};

}  // namespace lowbeam
