#include "sim/mission/straying.hpp"

#include "sim/mission/rules.hpp"

namespace lowbeam {

bool has_strayed(const MissionState& state, const Mission& mission, Vec3 position) {
  constexpr float near_m = 60;
  return mission.rules().gates != Gates::AllAlong &&
         distance(mission.course.points[state.point].base, position) > near_m;
}

std::optional<Way> way_back(const Simulation& simulation) {
  constexpr float pavement_m = 4;
  const MissionState& state = simulation.state().mission;
  if (state.phase != Phase::Running) return std::nullopt;
  const Mission& mission = *simulation.mission();
  const Pose& car = simulation.state().car.body.pose;
  if (!has_strayed(state, mission, car.position)) return std::nullopt;
  const Course& course = mission.course;
  const CoursePoint& nearest = course.points[course.nearest_point(car.position, 0, state.point)];
  if (distance(nearest.middle(), car.position) < nearest.half_width_m() + pavement_m &&
      dot(nearest.forward, on_map(car.forward())) > 0.3f) {
    return std::nullopt;
  }
  const CoursePoint& gate = course.gate(first_gate_left(state, mission));
  return nearest_way(simulation.world().roads(), gate.base, gate.forward).way;
}

}  // namespace lowbeam
