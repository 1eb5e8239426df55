#include "sim/mission/racer.hpp"

#include "sim/assists.hpp"
#include "sim/clock.hpp"
#include "world/racing_line.hpp"

namespace lowbeam {
namespace {

constexpr size_t most_watched = 12;
constexpr Vec2 own_half_m{1.0f, 2.4f};  // across, along

// A road user in the course's frame: x is to the left of its base, and y along it.
struct Watched {
  Vec2 place{0};
  Vec2 velocity{0};
  Vec2 reach_m{0};  // within which it would touch the racer
};

float grip_m_s2(const RaceView& view) {
  const CarSpec& spec = *view.spec;
  return gravity_m_s2 * grip_of(Surface::Asphalt, view.soak).peak *
         std::min(spec.front.grip, spec.rear.grip);
}

float offset_at(const CoursePoint& point, float shift_m) {
  return point.within_road(point.line_m + shift_m);
}

Vec2 path_at(const Course& course, size_t index, float shift_m) {
  const CoursePoint& point = course.points[std::min(index, course.points.size() - 1)];
  return point.at(offset_at(point, shift_m));
}

float bend_at(const Course& course, size_t index, float shift_m) {
  return bend_through(path_at(course, std::max<size_t>(index, 2) - 2, shift_m),
                      path_at(course, index, shift_m), path_at(course, index + 2, shift_m));
}

Vec2 place_on(const CoursePoint& point, Vec2 position) {
  return {point.offset_of(position),
          point.along_m + dot(position - on_map(point.base), point.forward)};
}

// The fastest speed from which every bend ahead can still be reached slowly enough.
float road_speed_m_s(const RaceView& view, uint32_t first, float shift_m) {
  constexpr float over_limit_m_s = 18;
  constexpr float reaction_s = 0.2f;
  const Course& course = *view.course;
  const float cornering_m_s2 = grip_m_s2(view) * view.spec->side_grip * view.ability.cornering;
  const float braking_m_s2 = grip_m_s2(view) * view.ability.braking;
  const float here_m = course.points[first].along_m + reaction_s * length(view.car->body.velocity);
  const float end_m = std::min(view.stop_at_m, course.points.back().along_m - 4);
  float squared =
      std::min(square(view.limit_m_s), 1.8f * braking_m_s2 * std::max(0.0f, end_m - here_m));
  for (size_t i = first; i + 2 < course.points.size(); ++i) {
    const CoursePoint& point = course.points[i];
    const float shed = 2 * braking_m_s2 * std::max(0.0f, point.along_m - here_m);
    if (shed > squared) break;
    const float top_m_s = view.ability.haste * (point.speed_limit_m_s + over_limit_m_s);
    const float in_bend = cornering_m_s2 / (std::abs(bend_at(course, i, shift_m)) + 1e-4f);
    squared = std::min(squared, std::clamp(in_bend, 16.0f, square(top_m_s)) + shed);
  }
  return std::sqrt(squared);
}

size_t watch(const RaceView& view, uint32_t here, std::span<const RoadUser> others,
             std::span<Watched> watched) {
  constexpr float aside_m = 45;
  const Course& course = *view.course;
  const Vec3 position = view.car->body.pose.position;
  const float sight_m = 40 + 3.2f * length(view.car->body.velocity);
  size_t count = 0;
  for (const RoadUser& other : others) {
    const Vec2 centre = other.footprint.centre;
    if (length_squared(centre - on_map(position)) > square(sight_m)) continue;
    const CoursePoint& point =
        course
            .points[course.nearest_point(at_height(centre, other.height_m), std::max(here, 4U) - 4,
                                         here + static_cast<uint32_t>(sight_m / course_spacing_m))];
    const Vec2 left = left_of(point.forward);
    const Watched seen{
        place_on(point, centre),
        {dot(other.velocity, left), dot(other.velocity, point.forward)},
        Vec2{other.footprint.reach(left), other.footprint.reach(point.forward)} + own_half_m};
    const float beyond_m =
        std::abs(seen.place.x - point.within_road(seen.place.x)) - seen.reach_m.x;
    if (!other.is_level_with(point.base) || distance(centre, on_map(point.base)) > aside_m ||
        beyond_m > 0.5f + 2.5f * std::abs(seen.velocity.x)) {
      continue;
    }
    if (count < watched.size()) {
      watched[count++] = seen;
    } else if (Watched& last = *std::ranges::max_element(
                   watched, {}, [](const Watched& w) { return w.place.y; });
               seen.place.y < last.place.y) {
      last = seen;
    }
  }
  return count;
}

// Plays the next few seconds along one line, and returns the speed that keeps it off the others.
float clear_speed_m_s(const RaceView& view, uint32_t here, float shift_m, float wanted_m_s,
                      std::span<const Watched> others) {
  constexpr float tick_s = 0.1f;
  constexpr int ticks = 32;
  const Course& course = *view.course;
  const Vec2 start = place_on(course.points[here], on_map(view.car->body.pose.position));
  const float astray_m = start.x - offset_at(course.points[here], shift_m);
  const float braking_m_s2 = grip_m_s2(view) * view.ability.braking;
  float speed_m_s = std::max(2.0f, view.car->local_velocity().z);
  const float moving_over_m = 3.5f + std::sqrt(std::abs(astray_m)) * (1.2f + 0.62f * speed_m_s);
  const float margin_m = 0.25f + 0.012f * speed_m_s;
  float clear_m_s = INFINITY;
  float along_m = start.y;
  size_t index = here;
  for (int tick = 1; tick <= ticks; ++tick) {
    const float time_s = static_cast<float>(tick) * tick_s;
    speed_m_s = move_toward(speed_m_s, std::max(wanted_m_s, 3.0f), 3.5f * tick_s);
    along_m += speed_m_s * tick_s;
    while (index + 1 < course.points.size() && course.points[index].along_m < along_m) ++index;
    const float offset_m = offset_at(course.points[index], shift_m) +
                           astray_m * ease(moving_over_m, 0, along_m - start.y);
    for (const Watched& other : others) {
      // A car that is only changing lanes soon straightens up.
      const bool crosses = std::abs(other.velocity.x) > 0.5f * std::abs(other.velocity.y);
      const Vec2 there =
          other.place + other.velocity * Vec2{crosses ? time_s : std::min(time_s, 0.5f), time_s};
      const Vec2 apart_m = glm::abs(there - Vec2{offset_m, along_m}) - other.reach_m;
      const float doubt_m = crosses ? 0.35f * std::abs(other.velocity.x) : 0;
      if (apart_m.x > margin_m + doubt_m || apart_m.y > 1 + 0.06f * speed_m_s) continue;
      const float gap_m = other.place.y - start.y - other.reach_m.y;
      const float its_m_s = std::max(0.0f, other.velocity.y);
      if (gap_m < 0 && !crosses && std::abs(other.place.x - start.x) > other.reach_m.x - 0.5f) {
        // It is alongside or behind, and matters only to a line that moves over on it.
        const bool closes =
            std::abs(other.place.x - offset_m) < std::abs(other.place.x - start.x) - 0.1f;
        if (closes && time_s < 1.2f) clear_m_s = std::min(clear_m_s, 0.8f * its_m_s);
      } else if (other.place.y > start.y) {
        const float room_m = (other.velocity.y > 0 ? gap_m : along_m - start.y - 0.1f * speed_m_s) -
                             1.5f - 0.12f * its_m_s;
        clear_m_s = std::min(
            clear_m_s, std::sqrt(std::max(0.0f, square(its_m_s) + 1.7f * braking_m_s2 * room_m)));
      }
    }
  }
  return clear_m_s;
}

// Pure pursuit, along the arc that meets the line a little way ahead.
float steer_for(const RacerState& racer, const RaceView& view) {
  constexpr float understeer_s2_m = 0.0016f;
  constexpr float yaw_gain_s = 0.12f;
  const BodyState& body = view.car->body;
  const Vec2 position = on_map(body.pose.position);
  const float speed_m_s = length(body.velocity);
  const float look_m = 4 + 0.36f * speed_m_s;
  size_t next = racer.point + 1;
  const auto path = [&](size_t i) { return path_at(*view.course, i, racer.shift_m); };
  while (next + 1 < view.course->points.size() && distance(position, path(next)) < look_m) ++next;
  const float near_m = std::min(distance(position, path(next - 1)), look_m - 0.01f);
  const float far_m = std::max(distance(position, path(next)), look_m);
  const Vec2 aim = mix(path(next - 1), path(next), ramp(near_m, far_m, look_m)) - position;
  const Vec2 heading = normalize(on_map(body.pose.forward() * 6.0f + body.velocity * 0.5f) + 1e-4f);
  const float leftward_m = dot(aim, left_of(heading));
  if (dot(aim, heading) < 0) return std::copysign(1.0f, leftward_m);
  const float most = 1.1f * grip_m_s2(view) / (square(speed_m_s) + 1);
  const float bend = std::clamp(2 * leftward_m / std::max(length_squared(aim), 1.0f), -most, most);
  const float wheel_rad =
      bend * (view.spec->shape.wheelbase_m + understeer_s2_m * square(speed_m_s)) +
      yaw_gain_s * (bend * speed_m_s - body.spin_rad_s.y);
  return std::clamp(wheel_rad / steering_range_rad(*view.spec, speed_m_s), -1.0f, 1.0f);
}

// The handbrake throws the tail out on the way into a bend, and the throttle keeps it there.
void drift(const RacerState& racer, const RaceView& view, Controls& controls) {
  const CarState& car = *view.car;
  const float speed_m_s = length(car.body.velocity);
  const float bend = bend_at(*view.course, racer.point + 2, racer.shift_m);
  const bool is_in_bend = std::abs(bend) * square(speed_m_s) > 0.3f * grip_m_s2(view) &&
                          speed_m_s > 8 && speed_m_s < 24 && bend * controls.steer > 0;
  if (car.drift.side != 0) {
    if (bend * car.drift.side > 0) controls.throttle = std::max(controls.throttle, 0.3f);
  } else if (is_in_bend && std::abs(controls.steer) > 0.3f) {
    controls = {.steer = controls.steer, .handbrake = true};
  }
}

}  // namespace

Ability ability_of(Skill skill) {
  constexpr std::array<Ability, skill_names.size()> abilities{
      {{0.6f, 0.55f, 0.98f}, {0.66f, 0.6f, 1.06f}, {0.72f, 0.66f, 1.14f, true}}};
  return abilities[static_cast<size_t>(skill)];
}

void plan_race(RacerState& racer, const RaceView& view, std::span<const RoadUser> others) {
  constexpr float lane_step_m = 0.7f;
  const CoursePoint& here = view.course->points[racer.point];
  std::array<Watched, most_watched> all;
  const std::span watched = std::span(all).first(watch(view, racer.point, others, all));
  const float wanted_m_s = road_speed_m_s(view, racer.point, 0);
  const float was_m = racer.shift_m;
  const float reach_m = watched.empty() ? 0 : here.leftmost_m - here.rightmost_m;
  const int steps = static_cast<int>(std::ceil(reach_m / lane_step_m));
  float best = -INFINITY;
  float clear_m_s = INFINITY;
  for (int step = -steps; step <= steps; ++step) {
    const float shift_m = static_cast<float>(step) * lane_step_m;
    const float offset_m = offset_at(here, shift_m);
    if (std::abs(here.line_m + shift_m - offset_m) > 2 * lane_step_m) continue;
    const float own_m_s = clear_speed_m_s(view, racer.point, shift_m, wanted_m_s, watched);
    // Even a car that need not slow yet does well to move over early.
    const float worth = std::min(own_m_s, wanted_m_s) + (own_m_s == INFINITY ? 3.0f : 0.0f) -
                        0.22f * std::abs(shift_m) - 0.16f * std::abs(shift_m - was_m);
    if (worth <= best) continue;
    best = worth;
    racer.shift_m = shift_m;
    clear_m_s = own_m_s;
  }
  const float road_m_s =
      racer.shift_m == 0 ? wanted_m_s : road_speed_m_s(view, racer.point, racer.shift_m);
  racer.speed_m_s = std::min(road_m_s, clear_m_s);
}

Controls race(RacerState& racer, const RaceView& view) {
  constexpr float backs_after_s = 1.2f;
  constexpr float gives_up_s = 4;
  constexpr float lost_m = 14;
  const Course& course = *view.course;
  const CarState& car = *view.car;
  racer.point =
      course.nearest_point(car.body.pose.position, std::max(racer.point, 1U) - 1, racer.point + 2);
  const CoursePoint& here = course.points[racer.point];
  const float speed_m_s = car.local_velocity().z;
  const float steer = steer_for(racer, view);

  const bool has_arrived =
      view.limit_m_s < 2 ||
      here.along_m + 8 > std::min(view.stop_at_m, course.points.back().along_m);
  const bool is_lost =
      distance(car.body.pose.position, here.middle()) > here.half_width_m() + lost_m ||
      dot(on_map(car.body.pose.forward()), here.forward) < -0.2f;
  const bool is_stuck = is_lost || (speed_m_s < 1.5f && !has_arrived);
  const float was_s = racer.stuck_s;
  racer.stuck_s = is_stuck ? was_s + step_s : std::max(0.0f, was_s - step_s);
  if (racer.stuck_s > gives_up_s) return {.reset = true};
  if (was_s < backs_after_s && racer.stuck_s >= backs_after_s && !is_lost) racer.backing_s = 1.3f;
  if (racer.backing_s > 0) {
    racer.backing_s -= step_s;
    return {.steer = -steer, .brake = 0.8f};
  }
  // The brake alone, at rest, would select reverse.
  if (racer.speed_m_s < 0.5f && speed_m_s < 1)
    return {.steer = steer, .brake = 0.5f, .handbrake = true};

  const float shortfall_m_s = racer.speed_m_s - speed_m_s;
  // What the tyres spend on a bend they cannot spend on speed.
  const float spare =
      mix(1.0f, 0.3f,
          ramp(0.45f, 0.95f, std::abs(car.body.spin_rad_s.y * speed_m_s) / grip_m_s2(view)));
  Controls controls{
      .steer = steer,
      .throttle = spare * saturate(0.2f + 0.5f * shortfall_m_s),
      .brake = std::min(1.3f * view.ability.braking, saturate(-0.45f * (shortfall_m_s + 0.3f))),
      .boost =
          view.ability.boosts && shortfall_m_s > 6 && speed_m_s > 18 && std::abs(steer) < 0.2f};
  if (view.ability.drifts) drift(racer, view, controls);
  return controls;
}

}  // namespace lowbeam
