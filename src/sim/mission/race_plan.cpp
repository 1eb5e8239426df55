// Where a racer means to go, and how fast.
#include "sim/mission/race_path.hpp"

namespace lowbeam {
namespace {

constexpr size_t most_watched = 12;
constexpr Vec2 own_half_m{1.0f, 2.4f};  // across, along

// A road user in the course's frame: x is to the left of its base, and y along it.
struct Watched {
  Vec2 place{0};
  Vec2 velocity{0};
  Vec2 reach_m{0};  // within which it would touch the racer

  bool crosses() const { return std::abs(velocity.x) > 0.6f * std::abs(velocity.y) + 0.3f; }
  // A car that is only changing lanes soon straightens up.
  Vec2 after(float time_s) const {
    return place + velocity * Vec2{crosses() ? time_s : std::min(time_s, 0.5f), time_s};
  }
};

Watched seen_from(const CoursePoint& point, const RoadUser& user) {
  const Vec2 left = left_of(point.forward);
  const Vec2 offset = user.footprint.centre - on_map(point.base);
  return {{dot(offset, left), point.along_m + dot(offset, point.forward)},
          {dot(user.velocity, left), dot(user.velocity, point.forward)},
          Vec2{user.footprint.reach(left), user.footprint.reach(point.forward)} + own_half_m};
}

// The fastest speed from which every bend ahead can still be reached slowly enough.
float road_speed_m_s(const RaceView& view, uint32_t first, float shift_m) {
  constexpr float over_limit_m_s = 18;
  constexpr float reaction_s = 0.25f;
  constexpr float slowest_m_s = 4;
  const Course& course = *view.course;
  const float cornering_m_s2 = grip_m_s2(view) * view.spec->side_grip * view.ability.cornering;
  const float braking_m_s2 = grip_m_s2(view) * view.ability.braking;
  const CoursePoint& here = course.points[first];
  const float here_m = here.along_m + reaction_s * length(view.car->body.velocity);
  const float end_m = std::min(view.stop_at_m, course.points.back().along_m - 4);
  const auto allowed = [&](size_t i, float bend) {
    const float top_m_s = view.ability.haste * (course.points[i].speed_limit_m_s + over_limit_m_s);
    return std::clamp(cornering_m_s2 / (bend + 1e-4f), square(slowest_m_s), square(top_m_s));
  };
  float squared =
      std::min(square(view.limit_m_s), 1.7f * braking_m_s2 * std::max(0.0f, end_m - here_m));
  float shed = 0;
  for (size_t i = first; i + 2 < course.points.size() && shed < squared; ++i) {
    const float bend = std::abs(bend_at(course, i, shift_m));
    const float there = allowed(i, bend);
    squared = std::min(squared, there + shed);
    if (course.points[i].along_m < here_m) continue;
    // Tyres that are cornering have less to brake with, and a hill adds or takes its share.
    const float spare = std::sqrt(std::max(
        0.15f, 1 - square(0.85f * bend * std::min(there, squared - shed) / cornering_m_s2)));
    const Vec3 stride = course.points[i + 1].base - course.points[i].base;
    shed += 2 * std::max(0.0f, braking_m_s2 * spare *
                                       distance(path_at(course, i, shift_m),
                                                path_at(course, i + 1, shift_m)) +
                                   gravity_m_s2 * stride.y);
  }
  return std::sqrt(squared);
}

// Those that are on the course ahead or could soon be, nearest first if there are too many.
size_t watch(const RaceView& view, uint32_t here, std::span<const RoadUser> others,
             std::span<Watched> watched) {
  constexpr float aside_m = 45;
  const Course& course = *view.course;
  const Vec2 position = on_map(view.car->body.pose.position);
  const float sight_m = 50 + 3.4f * length(view.car->body.velocity);
  size_t count = 0;
  for (const RoadUser& other : others) {
    const Vec2 centre = other.footprint.centre;
    if (length_squared(centre - position) > square(sight_m)) continue;
    const CoursePoint& point =
        course
            .points[course.nearest_point(at_height(centre, other.height_m), std::max(here, 4U) - 4,
                                         here + static_cast<uint32_t>(sight_m / course_spacing_m))];
    const Watched seen = seen_from(point, other);
    const float beyond_m =
        std::abs(seen.place.x - point.within_road(seen.place.x)) - seen.reach_m.x;
    const bool is_behind = seen.place.y + seen.reach_m.y + 3 < course.points[here].along_m;
    if (is_behind || !other.is_level_with(point.base) ||
        distance(centre, on_map(point.base)) > aside_m ||
        beyond_m > 0.5f + 3 * std::abs(seen.velocity.x)) {
      continue;
    }
    if (count < watched.size()) {
      watched[count++] = seen;
      continue;
    }
    Watched& furthest =
        *std::ranges::max_element(watched, {}, [](const Watched& one) { return one.place.y; });
    if (seen.place.y < furthest.place.y) furthest = seen;
  }
  return count;
}

// For a racer that would meet `other` at `place`, `time_s` from now.
float speed_to_miss_m_s(const Watched& own, const Watched& other, Vec2 place, float time_s,
                        float braking_m_s2) {
  const float gap_m = other.place.y - own.place.y - other.reach_m.y;
  const float its_m_s = std::max(0.0f, other.velocity.y);
  const float aside_m = std::abs(other.place.x - own.place.x);
  if (gap_m < 0 && !other.crosses() && aside_m > other.reach_m.x - 0.6f) {
    // It is alongside, and matters only to a line that moves over on it.
    const bool closes = std::abs(other.place.x - place.x) < aside_m - 0.1f;
    if (!closes || time_s > 1.5f) return INFINITY;
    return other.place.y > own.place.y + 1 ? 0.85f * its_m_s : std::max(own.velocity.y, 3.0f);
  }
  if (other.place.y < own.place.y) return INFINITY;
  const bool leads = other.velocity.y > -0.5f && !other.crosses();
  const float room_m = (leads ? gap_m - 0.1f * its_m_s : place.y - own.place.y) -
                       mix(3.0f, 1.5f, saturate(its_m_s)) -
                       0.25f * std::max(0.0f, own.velocity.y - other.velocity.y);
  return std::sqrt(std::max(0.0f, square(its_m_s) + 1.6f * braking_m_s2 * room_m));
}

struct Prospect {
  float speed_m_s = INFINITY;  // that keeps it off the others
  float cost = 0;              // in m/s, of what it would have to sit behind or stop for
};

// Plays the next few seconds along one line.
Prospect foresee(const RaceView& view, uint32_t here, float shift_m, float wanted_m_s,
                 std::span<const Watched> others) {
  constexpr float tick_s = 0.1f;
  constexpr int ticks = 32;
  constexpr int ticks_to_react = 2;
  const Course& course = *view.course;
  const BodyState& body = view.car->body;
  const Watched own =
      seen_from(course.points[here], {{on_map(body.pose.position)}, 0, on_map(body.velocity)});
  const float grip = grip_m_s2(view);
  const float speed_now_m_s = std::max(2.0f, length(own.velocity));
  const float slope =
      (offset_at(course.points[std::min<size_t>(here + 1, course.points.size() - 1)], shift_m) -
       offset_at(course.points[here], shift_m)) /
      course_spacing_m;
  float astray_m = own.place.x - offset_at(course.points[here], shift_m);
  float leftward_m_s = own.velocity.x - slope * own.velocity.y;
  float speed_m_s = speed_now_m_s;
  Vec2 place = own.place;
  Prospect prospect;
  uint32_t met = 0;
  size_t index = here;
  for (int tick = 1; tick <= ticks; ++tick) {
    const float time_s = static_cast<float>(tick) * tick_s;
    speed_m_s = move_toward(speed_m_s, std::max(wanted_m_s, 3.0f), 2.5f * tick_s);
    if (tick > ticks_to_react)
      leftward_m_s += 0.8f * homing_m_s2(astray_m, leftward_m_s, speed_m_s, grip) * tick_s;
    astray_m += leftward_m_s * tick_s;
    place.y += speed_m_s * tick_s;
    while (index + 1 < course.points.size() && course.points[index].along_m < place.y) ++index;
    place.x = offset_at(course.points[index], shift_m) + astray_m;
    for (size_t i = 0; i < others.size(); ++i) {
      const Watched& other = others[i];
      const Vec2 apart_m = glm::abs(other.after(time_s) - place) - other.reach_m;
      const float closing_m_s = std::abs(speed_m_s - other.velocity.y);
      const float margin_m =
          0.25f + 0.01f * closing_m_s + (other.crosses() ? 0.4f * std::abs(other.velocity.x) : 0);
      if ((met >> i & 1) != 0 || apart_m.x > margin_m || apart_m.y > 1 + 0.06f * closing_m_s)
        continue;
      const float safe_m_s =
          speed_to_miss_m_s(own, other, place, time_s, grip * view.ability.braking);
      if (safe_m_s == INFINITY) continue;
      met |= 1U << i;
      prospect.speed_m_s = std::min(prospect.speed_m_s, safe_m_s);
      // A line that is clear once the car has reached it only calls for slowing down.
      if (std::abs(other.after(time_s).x - (place.x - astray_m)) > other.reach_m.x + margin_m)
        continue;
      // Stopping does not get a car out of the way of one that is coming.
      const float blocking_m_s =
          std::max(0.0f, wanted_m_s - other.velocity.y) + (other.velocity.y < -2 ? 8.0f : 0.0f);
      prospect.cost =
          std::max(prospect.cost, 1.5f + blocking_m_s * mix(0.6f, 0.15f, ratio(tick, ticks)));
    }
  }
  return prospect;
}

}  // namespace

void plan_race(RacerState& racer, const RaceView& view, std::span<const RoadUser> others) {
  constexpr float lane_step_m = 0.6f;
  const CoursePoint& here = view.course->points[racer.point];
  std::array<Watched, most_watched> all;
  const std::span watched = std::span(all).first(watch(view, racer.point, others, all));
  const float wanted_m_s = road_speed_m_s(view, racer.point, 0);
  const float was_m = racer.shift_m;
  const float now_m = here.offset_of(on_map(view.car->body.pose.position));
  const int steps =
      watched.empty()
          ? 0
          : static_cast<int>(std::ceil((here.leftmost_m - here.rightmost_m) / lane_step_m));
  float best = -INFINITY;
  float clear_m_s = INFINITY;
  for (int step = -steps; step <= steps; ++step) {
    const float shift_m = static_cast<float>(step) * lane_step_m;
    const float offset_m = offset_at(here, shift_m);
    if (std::abs(here.line_m + shift_m - offset_m) > 3 * lane_step_m) continue;
    const Prospect prospect = foresee(view, racer.point, shift_m, wanted_m_s, watched);
    const float worth = std::min(prospect.speed_m_s, wanted_m_s) - prospect.cost -
                        0.25f * std::abs(shift_m) - 0.1f * std::abs(shift_m - was_m) -
                        0.08f * std::abs(offset_m - now_m);
    if (worth <= best) continue;
    best = worth;
    racer.shift_m = shift_m;
    clear_m_s = prospect.speed_m_s;
  }
  const float road_m_s =
      racer.shift_m == 0 ? wanted_m_s : road_speed_m_s(view, racer.point, racer.shift_m);
  racer.speed_m_s = std::min(road_m_s, clear_m_s);
}

}  // namespace lowbeam
