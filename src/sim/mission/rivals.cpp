#include "sim/mission/rivals.hpp"

namespace lowbeam {

RoadUser road_user_of(const CarSpec& spec, const CarState& car) {
  Vec3 low{0};
  Vec3 high{0};
  for (const Vec3 left : spec.shape.hull) {
    low = glm::min(low, left * Vec3{-1, 1, 1});
    high = glm::max(high, left);
  }
  BodyState box = car.body;
  box.pose.position = box.pose.to_world((low + high) / 2.0f - spec.centre_of_mass);
  return road_user_of(box, (high - low) / 2.0f);
}

void list_traffic_near(const Traffic& traffic, Vec3 position, std::vector<RoadUser>& users) {
  constexpr float sight_m = 190;
  users.clear();
  const Fleet& fleet = traffic.fleet();
  for (uint32_t i = 0; i < fleet.size(); ++i) {
    const TrafficCar& car = fleet.car(i);
    if (car.lane != no_index && length_squared(car.spot - on_map(position)) < square(sight_m)) {
      users.push_back(fleet.road_user(i));
    }
  }
  for (const LooseBody& body : traffic.loose().slots) {
    if (body.kind == Loose::Traffic) users.push_back(road_user_of(body.state, body.half_m));
  }
}

float tailing_speed_m_s(float own_m, float other_m, const CarState& other) {
  constexpr float gap_m = 6;
  return std::max(0.0f, length(other.body.velocity) + 0.7f * (other_m - own_m - gap_m));
}

MissionState line_up(const World& world, const Mission& mission, const CarSpec& spec) {
  const MissionKind kind = mission.spec.kind;
  MissionState state{
      .index = mission.index,
      .phase = kind == MissionKind::Lesson ? Phase::Running : Phase::Countdown,
      .point = grid_place(mission, 0).point,
      .meter = kind == MissionKind::Delivery || kind == MissionKind::Taxi ? 1.0f : 0.0f,
      .prompt = kind == MissionKind::Lesson ? Prompt::Accelerate : Prompt::None,
      .rival_count = rivals_in(mission.spec)};
  if (mission.rules().field == Field::Rivals) state.place += state.rival_count;
  for (uint32_t i = 0; i < state.rival_count; ++i) {
    const GridPlace place = grid_place(mission, i + 1);
    state.rivals[i] = {
        car_at(spec, course_pose(world, mission.course.points[place.point], place.offset_m)),
        {.point = place.point}};
  }
  return state;
}

RaceView view_of_rival(const MissionState& state, const Mission& mission, size_t rival,
                       const CarSpec& spec, const CarState& player, float soak) {
  const Course& course = mission.course;
  constexpr uint32_t settling_steps = 4 * steps_per_second;
  const Rival& own = state.rivals[rival];
  RaceView view{&course, &spec, &own.car, soak, ability_of(mission.spec.skill)};
  const Field field = mission.rules().field;
  // Those further up the grid are a little slower, so the field stays together and changes order.
  const float form = 1 - 0.012f * static_cast<float>(rival);
  view.ability.cornering *= form;
  view.ability.haste *= form;
  // With the player on its bumper it tightens up, the less so the better it is.
  const float lead_m = course.points[own.driver.point].along_m - course.points[state.point].along_m;
  if (field == Field::Rivals && lead_m > -4 && lead_m < 16 && state.steps > settling_steps) {
    constexpr std::array<float, skill_names.size()> composures{0.8f, 0.84f, 0.88f};
    view.ability.cornering *= composures[static_cast<size_t>(mission.spec.skill)];
    view.ability.throttle *= composures[static_cast<size_t>(mission.spec.skill)];
  }
  if (field == Field::Chasers) {
    view.limit_m_s = tailing_speed_m_s(course.points[own.driver.point].along_m,
                                       course.points[state.point].along_m, player);
  }
  if (field != Field::Rivals && state.is_over()) view.limit_m_s = 0;
  if (own.has_finished != 0)
    view.stop_at_m = course.points.back().along_m - 9 * static_cast<float>(rival);
  return view;
}

GridPlace find_room(const Course& course, uint32_t point, uint32_t last,
                    std::span<const RoadUser> users) {
  constexpr uint32_t furthest = 20;
  for (uint32_t i = 0; i < 2 * furthest; ++i) {
    const uint32_t index =
        i < furthest ? std::min(point + i, last) : point - std::min(point, i - furthest);
    const CoursePoint& there = course.points[index];
    for (const float offset_m : {0.0f, there.rightmost_m + there.leftmost_m}) {
      const Rectangle wanted{there.at(offset_m) + there.forward * 3.0f, there.forward, {1.3f, 8}};
      const auto is_in_the_way = [&](const RoadUser& user) {
        Rectangle soon = user.footprint;
        soon.centre += user.velocity * 0.6f;
        return user.is_level_with(there.base) &&
               (user.footprint.overlaps(wanted) || soon.overlaps(wanted));
      };
      if (std::ranges::none_of(users, is_in_the_way)) return {index, offset_m};
    }
  }
  return {point, 0};
}

}  // namespace lowbeam
