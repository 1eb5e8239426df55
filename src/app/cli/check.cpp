#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "core/error.hpp"
#include "world/survey.hpp"

namespace lowbeam {

Report report_world(const World& world, std::string_view source) {
  Survey survey;
  try {
    survey = survey_world(world);
  } catch (const InputError& error) {
    throw InputError("{}: {}", source, error.what());
  }
  return {{"name", world.file.name},
          {"size_m", {world.file.size_m.x, world.file.size_m.y}},
          {"road_km", std::round(world.roads().total_length_m()) / 1000.0},
          {"junctions", world.roads().junctions().size()},
          {"steepest_grade", std::round(survey.steepest_grade * 1000) / 1000.0},
          {"deck_km", std::round(survey.deck_m) / 1000.0},
          {"tunnel_km", std::round(survey.tunnel_m) / 1000.0},
          {"least_headroom_m", survey.least_headroom_m
                                   ? Report(std::round(*survey.least_headroom_m * 10) / 10.0)
                                   : Report()},
          {"dead_ends", survey.dead_ends},
          {"connected", std::floor(survey.connected_share * 10'000) / 10'000.0},
          {"trees", survey.trees},
          {"boulders", survey.boulders},
          {"buildings", survey.buildings},
          {"districts", world.file.city.districts.size()},
          {"posts", world.posts.size()}};
}

Report run_check(const Job& job) { return report_world(load_world(job), job.world); }

}  // namespace lowbeam
