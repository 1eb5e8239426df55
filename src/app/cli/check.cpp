#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/files.hpp"
#include "core/text.hpp"
#include "import/gltf.hpp"
#include "world/file_parts.hpp"
#include "world/survey.hpp"

namespace lowbeam {
namespace {

// A car file has figures that no world has.
bool names_a_car(const std::string& name) {
  if (!find_file(built_in_cars(), lower_case(name)).empty() || is_gltf(name, "")) return true;
  std::error_code ignored;
  if (!find_file(built_in_worlds(), lower_case(name)).empty() ||
      !std::filesystem::is_regular_file(name, ignored)) {
    return false;
  }
  return naming_errors(name, [&] {
    const JsonValue file = JsonValue::parse(read_file(name, max_world_bytes), max_world_bytes);
    return file.find("mass_kg") || file.find("power_kw") || file.find("body");
  });
}

Report report_car(const Car& car) {
  const auto rounded = [](float metres) { return std::round(metres * 1000) / 1000.0; };
  const BodySpec& body = car.brochure.body;
  size_t triangles = car.model_triangles;
  if (!car.model) {
    for (const CarPiece& piece : car.make_model().pieces) {
      triangles += piece.mesh.indices.size() / 3;
    }
  }
  return {{"name", car.name},
          {"body", body_style_names[static_cast<size_t>(body.style)]},
          {"drive", driven_names[static_cast<size_t>(car.brochure.driven)]},
          {"length_m", rounded(body.length_m)},
          {"width_m", rounded(body.width_m)},
          {"wheelbase_m", rounded(body.wheelbase_m)},
          {"gears", car.spec.gearbox.gears},
          {"triangles", triangles},
          {"wheels", car.model ? car.model_wheels : 4},
          {"pieces", std::ranges::count_if(car.spec.shape.panels, &PanelShape::exists)}};
}

}  // namespace

Report report_world(const World& world, std::string_view source) {
  const Survey survey = naming_errors(source, [&] { return survey_world(world); });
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

Report run_check(const Job& job) {
  if (names_a_car(job.world)) return report_car(load_car(job.world));
  return report_world(load_world(job), job.world);
}

}  // namespace lowbeam
