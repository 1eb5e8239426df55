#include <iostream>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "game/mission_trial.hpp"
#include "game/timeline.hpp"
#include "platform/native_files.hpp"
#include "sim/mission/rules.hpp"

namespace lowbeam {
namespace {

double rounded(double value) { return std::round(value * 100) / 100; }

// Adds the runs to `row`, and returns the medals that follow from the autopilot's.
std::array<float, 3> prove(Simulation& simulation, uint32_t index, Report& row) {
  const SimState& state = simulation.state();
  const auto wins = [&](TestDriver driver) {
    try_mission(simulation, index, driver);
    return state.mission.phase == Phase::Won;
  };
  const bool won = wins(TestDriver::Autopilot);
  const Mission& mission = *simulation.mission();
  const float result = result_of(state.mission, mission);
  const std::array medals = won ? medals_from(mission.spec.kind, result) : mission.spec.medals;
  row["autopilot_won"] = won;
  row["result"] = rounded(result);
  row["medals"] = medals;
  row["impacts"] = state.tally.impacts;
  row["resets"] = state.tally.resets;
  if (mission.rules().field == Field::Rivals)
    row["half_throttle_won"] = wins(TestDriver::HalfThrottle);
  row["parked_won"] = wins(TestDriver::Parked);
  return medals;
}

Report list_collectibles(Simulation& simulation) {
  Report rows = Report::array();
  for (const Vec3 place : simulation.world().file.pastimes->collectibles) {
    const bool reached = try_collectible(simulation, rows.size());
    rows.push_back({{"x", rounded(place.x)}, {"z", rounded(place.z)}, {"reached", reached}});
  }
  return rows;
}

}  // namespace

Report run_missions(const Job& job) {
  if (!job.out.empty()) check_destination("--out", job.out, ".json");
  const World world = load_world(job);
  Simulation simulation(world, job.options.car.spec);
  if (job.lists_collectibles) return list_collectibles(simulation);

  std::vector<MissionSpec> missions(simulation.missions().begin(), simulation.missions().end());
  const std::vector<float> shares =
      naming_errors(job.world, [&] { return most_shared(world, missions); });
  const std::optional<uint32_t> only =
      job.mission.empty() ? std::nullopt : std::optional(find_mission(missions, job.mission));
  Router router(world.roads());
  Report rows = Report::array();
  for (uint32_t i = 0; i < missions.size(); ++i) {
    if (only && i != only) continue;
    MissionSpec& mission = missions[i];
    naming_errors(mission.id, [&] { built_in_car(mission.car); });
    Report row{
        {"id", mission.id},
        {"kind", name_of(mission.kind)},
        {"title", mission.title},
        {"car", mission.car},
        {"length_m", std::lround(length_of(find_route(world, mission, router))) * laps_of(mission)},
        {"shared", rounded(shares[i])}};
    if (job.proves) {
      std::cerr << std::format("{} of {}: {}\n", i + 1, missions.size(), mission.id);
      mission.medals = prove(simulation, i, row);
    }
    rows.push_back(std::move(row));
  }
  if (!job.out.empty()) {
    WorldFile file = world.file;
    file.pastimes.edit().missions = std::move(missions);
    write_file(job.out, write_world_file(file));
  }
  return rows;
}

}  // namespace lowbeam
