#include "game/mission_show.hpp"

#include "game/paint.hpp"
#include "sim/crash.hpp"
#include "sim/mission/rules.hpp"
#include "world/shortcuts.hpp"

namespace lowbeam {
namespace {

constexpr size_t most_markers = 128;

Pose pose_at(const Course& course, uint32_t index, float offset_m) {
  const CoursePoint& point = course.points[index];
  const Vec3 onward = course.points[std::min<size_t>(index + 1, course.points.size() - 1)].base -
                      course.points[std::max(index, 1U) - 1].base;
  return {at_height(point.at(offset_m), point.base.y), facing(onward)};
}

MarkerKind kind_of_gate(const Mission& mission, size_t gate) {
  const bool is_last = gate + 1 == mission.course.gates.size();
  const Gates gates = mission.rules().gates;
  if (gates == Gates::Stops || (is_last && mission.spec.kind == MissionKind::Lesson))
    return MarkerKind::Stop;
  if (gates == Gates::AnyOrder) return MarkerKind::Beacon;
  if (gates == Gates::Waypoints) return MarkerKind::Trap;
  return is_last ? MarkerKind::Finish : MarkerKind::Gate;
}

}  // namespace

void MissionShow::offer(const Simulation& simulation, std::span<const uint32_t> missions) {
  const World& world = simulation.world();
  starts_.clear();
  for (const uint32_t index : missions) {
    const WayPlace place = place_of_waypoint(world, simulation.missions()[index].route.front());
    const RoadSample sample = world.roads().at(road_place(world.roads(), place));
    starts_.push_back(
        {index, pose_on(world.ground, at_height(sample.position, sample.height_m), sample.forward),
         profile_of(world.roads(), place.way).half_width_m()});
  }
}

std::optional<uint32_t> MissionShow::offer_under(const Simulation& simulation) const {
  if (simulation.mission() != nullptr) return std::nullopt;
  for (const Start& start : starts_) {
    const Vec3 offset = start.pose.position - simulation.state().car.body.pose.position;
    if (length(on_map(offset)) < start.radius_m + 3 && std::abs(offset.y) < 3) return start.mission;
  }
  return std::nullopt;
}

void MissionShow::show_rivals(const Simulation& simulation, float t, Vec3 own_paint) {
  constexpr std::array<size_t, max_rivals + 1> liveries{9, 6, 1, 3, 8, 4};  // among `paints`
  const Field field = simulation.mission()->rules().field;
  const std::span<const Rival> rivals = simulation.state().mission.field();
  size_t livery = 0;
  for (size_t i = 0; i < rivals.size(); ++i) {
    CarSnapshot& car = rivals_.emplace_back(
        snapshot_of(simulation.car_spec(), simulation.rival_before(i), rivals[i].car, t));
    car.dents = rivals[i].car.damage.dents;
    if (paints[liveries[livery]].colour() == own_paint) ++livery;
    car.paint = paints[liveries[field == Field::Chasers ? livery : livery++]].colour();
    car.has_beacons = field == Field::Chasers;
    if (field == Field::Quarry && !simulation.state().mission.is_over()) {
      markers_.push_back({MarkerKind::Quarry, {car.pose.position}});
    }
  }
}

void MissionShow::mark_gates(const Simulation& simulation) {
  const Mission& mission = *simulation.mission();
  const MissionState& state = simulation.state().mission;
  const Course& course = mission.course;
  const size_t first = first_gate_left(state, mission);
  const Gates gates = mission.rules().gates;
  const size_t in_order = gates == Gates::Stops ? 1 : 2;
  const size_t count = gates == Gates::AnyOrder ? course.gates.size() : in_order;
  for (size_t i = first; i < std::min(first + count, course.gates.size()); ++i) {
    if (has_passed(state, mission, i)) continue;
    const CoursePoint& point = course.gate(i);
    markers_.push_back(
        {kind_of_gate(mission, i),
         pose_at(course, course.gates[i], (point.leftmost_m + point.rightmost_m) / 2),
         point.half_width_m(), i == first || gates == Gates::AnyOrder ? 1 : 0.35f});
  }
}

// Arrows on the road, and a board of chevrons across the way that a turn leaves.
void MissionShow::mark_way(const Simulation& simulation) {
  constexpr uint32_t arrow_points = 4;
  constexpr float arrows_m = 110;
  constexpr float boards_m = 240;
  const Course& course = simulation.mission()->course;
  const uint32_t here = simulation.state().mission.point;
  const CoursePoint& near = course.points[here];
  const float here_m =
      near.along_m +
      dot(on_map(simulation.state().car.body.pose.position - near.base), near.forward);
  for (uint32_t i = std::max(here, 6U); i < course.gates.back(); ++i) {
    const CoursePoint& point = course.points[i];
    const float ahead_m = point.along_m - here_m;
    if (ahead_m > boards_m) break;
    if (i % arrow_points == 0 && ahead_m < arrows_m) {
      const Vec2 onward = course.points[i + 1].at(course.points[i + 1].line_m) -
                          course.points[i - 1].at(course.points[i - 1].line_m);
      markers_.push_back({MarkerKind::Arrow,
                          pose_on(simulation.world().ground,
                                  at_height(point.at(point.line_m), point.base.y), onward),
                          1, ramp(3, 10, ahead_m) * ramp(arrows_m, 0.6f * arrows_m, ahead_m)});
    }
    if (std::abs(point.turn) > 0.45f) {
      const CoursePoint& entry = course.points[i - 4];
      Pose pose = pose_at(course, i - 4, (entry.leftmost_m + entry.rightmost_m) / 2);
      pose.position += pose.forward() * (dot(on_map(point.base - entry.base), entry.forward) + 9);
      markers_.push_back({point.turn > 0 ? MarkerKind::TurnLeft : MarkerKind::TurnRight, pose, 1,
                          ramp(boards_m, 0.8f * boards_m, ahead_m) * ramp(0, 8, ahead_m)});
    }
  }
}

void MissionShow::mark_collectibles(const Simulation& simulation, const Finds& found_before,
                                    Vec3 eye) {
  constexpr float seen_m = 220;
  const World& world = simulation.world();
  const std::span<const Vec3> listed = world.file.pastimes->collectibles;
  while (collectibles_.size() < listed.size()) {
    collectibles_.push_back(collectible_place(world.ground, listed[collectibles_.size()]));
  }
  for (size_t i = 0; i < listed.size(); ++i) {
    const float gap_m = distance(collectibles_[i], eye);
    if (gap_m > seen_m || simulation.state().finds.has(i) || found_before.has(i)) continue;
    markers_.push_back(
        {MarkerKind::Collectible, {collectibles_[i]}, 1, ramp(seen_m, 0.7f * seen_m, gap_m)});
  }
}

void MissionShow::show(const Simulation& simulation, float t, const Finds& found_before,
                       Snapshot& snapshot) {
  constexpr float starts_seen_m = 450;
  rivals_.clear();
  markers_.clear();
  markers_.reserve(most_markers);
  const Vec3 eye = snapshot.camera.pose.position;
  if (const Mission* mission = simulation.mission()) {
    show_rivals(simulation, t, snapshot.car.paint);
    if (!simulation.state().mission.is_over() && mission->rules().field != Field::Quarry) {
      mark_gates(simulation);
      if (mission->rules().gates == Gates::AllAlong) mark_way(simulation);
    }
  } else {
    for (const Start& start : starts_) {
      const float strength =
          ramp(starts_seen_m, 0.7f * starts_seen_m, distance(start.pose.position, eye));
      if (strength > 0)
        markers_.push_back({MarkerKind::Start, start.pose, start.radius_m, strength});
    }
  }
  mark_collectibles(simulation, found_before, eye);
  snapshot.rivals = rivals_;
  snapshot.markers = markers_;
}

}  // namespace lowbeam
