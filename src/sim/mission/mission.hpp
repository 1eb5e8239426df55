#pragma once

#include "sim/mission/mission_state.hpp"
#include "world/course.hpp"

namespace lowbeam {

inline constexpr uint32_t countdown_steps = 3 * 120;

// All that follows from a mission's entry and its world. Never changes.
struct Mission {
  uint32_t index = no_mission;
  MissionSpec spec;
  Course course;
  std::array<float, 3> medals{};  // the spec's, or else estimates

  const KindRules& rules() const { return rules_of(spec.kind); }
  float time_limit_s() const;
  Medal medal_for(float result) const;
};

// Throws InputError, as `plot_course` does.
Mission prepare_mission(const World& world, std::span<const MissionSpec> missions, uint32_t index);

// Bronze, silver and gold, for a mission that a very good driver finishes with this result.
std::array<float, 3> medals_from(MissionKind kind, float result);

// Standing on whatever lies under a point.
Pose pose_on(const Ground& ground, Vec3 point, Vec2 heading);
// On the road at a point of the course, and facing along it.
Pose course_pose(const World& world, const CoursePoint& point, float offset_m);

// Where a car starts: the player is 0, and the rivals follow.
struct GridPlace {
  uint32_t point = 0;
  float offset_m = 0;
};
GridPlace grid_place(const Mission& mission, uint32_t car);

}  // namespace lowbeam
