#include "sim/mission/mission.hpp"

#include "sim/clock.hpp"
#include "world/footing.hpp"
#include "world/racing_line.hpp"

namespace lowbeam {
namespace {

static_assert(countdown_steps == 3 * steps_per_second);

// What a fair driver would do in a middling car, from the bends alone.
float estimate_result(const MissionSpec& spec, const Course& course) {
  constexpr float stop_s = 5;
  const float grip_m_s2 =
      (spec.kind == MissionKind::Delivery ? 4.0f : 6.5f) * (1 - 0.3f * std::sqrt(spec.rain));
  const auto on_line = [&](size_t i) { return course.points[i].at(course.points[i].line_m); };
  std::vector<float> squares(std::min<size_t>(course.gates.back() + 8, course.points.size()));
  float sliding_m = 0;
  for (size_t i = 2; i + 2 < squares.size(); ++i) {
    const float bend = std::abs(bend_through(on_line(i - 2), on_line(i), on_line(i + 2)));
    sliding_m += bend > 0.02f ? course_spacing_m : 0;
    squares[i] = std::min({grip_m_s2 / (bend + 1e-4f), squares[i - 1] + 5 * course_spacing_m,
                           square(course.points[i].speed_limit_m_s + 14)});
  }
  float seconds = 0;
  for (size_t i = squares.size() - 1; i > 0; --i) {
    squares[i - 1] = std::min(squares[i - 1], squares[i] + 1.6f * grip_m_s2 * course_spacing_m);
    if (i <= course.gates.back())
      seconds += course_spacing_m / std::max(4.0f, std::sqrt(squares[i]));
  }
  const KindRules& rules = rules_of(spec.kind);
  if (rules.measure == Measure::Points) return 20 + 2 * sliding_m;
  if (rules.measure == Measure::Kmh) {
    float sum_m_s = 0;
    for (const uint32_t gate : course.gates) sum_m_s += std::sqrt(squares[gate]);
    return kmh_per_m_s * ratio(sum_m_s, course.gates.size());
  }
  constexpr float chase_s = 50;  // a quarry is caught long before the end of its route
  if (rules.field == Field::Quarry) return chase_s;
  // Rivals are in the way, a cargo needs care, and one lamp shows little.
  const bool is_hindered = rules.field == Field::Rivals || spec.kind == MissionKind::Delivery ||
                           spec.kind == MissionKind::NightRun;
  return seconds * (is_hindered ? 1.1f : 1) +
         (rules.gates == Gates::Stops ? stop_s * static_cast<float>(course.gates.size()) : 0);
}

}  // namespace

float Mission::time_limit_s() const {
  constexpr float dawdling_m_s = 7;
  const float generous_s = 20 + course.length_m() / dawdling_m_s;
  if (spec.kind == MissionKind::Lesson) return INFINITY;
  return rules().measure == Measure::Seconds && rules().field == Field::Alone ? medals[0]
                                                                              : generous_s;
}

// Whoever wins against others, or finishes the lesson, has earned bronze however long it took.
Medal Mission::medal_for(float result) const {
  const bool is_timed = rules().measure == Measure::Seconds;
  const auto count = std::ranges::count_if(
      medals, [&](float mark) { return is_timed ? result <= mark : result >= mark; });
  return std::max(static_cast<Medal>(count), is_timed ? Medal::Bronze : Medal::None);
}

Mission prepare_mission(const World& world, std::span<const MissionSpec> missions, uint32_t index) {
  const MissionSpec& spec = missions[index];
  Mission mission{index, spec, plot_course(world, spec), spec.medals};
  if (spec.medals[0] == 0)
    mission.medals = medals_from(spec.kind, estimate_result(spec, mission.course));
  return mission;
}

std::array<float, 3> medals_from(MissionKind kind, float result) {
  const auto marks = [=](Vec3 shares, float unit) {
    const Vec3 rounded = glm::max(glm::round(shares * (result / unit)), Vec3{1}) * unit;
    return std::array{rounded.x, rounded.y, rounded.z};
  };
  const Measure measure = rules_of(kind).measure;
  if (measure == Measure::Points) return marks({0.3f, 0.6f, 0.95f}, 10);
  if (measure == Measure::Kmh) return marks({0.72f, 0.87f, 0.98f}, 1);
  // Those that leave the way to the player allow for a wrong turn.
  const bool is_guided = rules_of(kind).gates == Gates::AllAlong && kind != MissionKind::Lesson;
  return marks(is_guided ? Vec3{1.45f, 1.15f, 1.03f} : Vec3{1.8f, 1.3f, 1.06f}, 1);
}

Pose pose_on(const Ground& ground, Vec3 point, Vec2 heading) {
  const Footing footing = footing_at(ground, point);
  const Quat level = turn_about(up_axis, yaw_of(heading));
  const Vec3 up = conjugate(level) * footing.normal;
  return {at_height(on_map(point), footing.height_m),
          level * turn_about(left_axis, exact::atan2(up.z, up.y)) *
              turn_about(forward_axis, -exact::asin(up.x))};
}

Pose course_pose(const World& world, const CoursePoint& point, float offset_m) {
  return pose_on(world.ground, at_height(point.at(offset_m), point.base.y), point.forward);
}

GridPlace grid_place(const Mission& mission, uint32_t car) {
  constexpr float row_m = 9;
  const uint32_t rivals = rivals_in(mission.spec);
  const Field field = mission.rules().field;
  const uint32_t slot = field == Field::Chasers && car > 0 ? car - 1 : car;
  const uint32_t row = slot / 2;
  const uint32_t rows = rivals / 2;
  float along_m = row_m * static_cast<float>(row) + 3 * static_cast<float>(slot % 2);
  if (field == Field::Chasers && car == 0) along_m = 40 + row_m * static_cast<float>(rows);
  if (field == Field::Quarry && car > 0) along_m = 60;
  const uint32_t index = mission.course.point_at(along_m);
  const CoursePoint& point = mission.course.points[index];
  const bool is_beside = slot % 2 == 1 && field != Field::Quarry;
  return {index, is_beside ? point.within_road(std::copysign(3.3f, point.oncoming_m)) : 0};
}

}  // namespace lowbeam
