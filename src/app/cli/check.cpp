#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/opening.hpp"
#include "core/text.hpp"
#include "import/gltf.hpp"
#include "world/file_parts.hpp"
#include "world/survey.hpp"

namespace lowbeam {
namespace {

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
  return {
      {"name", world.file.name},
      {"size_m",
       {std::round(world.file.size_m.x * 10) / 10.0, std::round(world.file.size_m.y * 10) / 10.0}},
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
      {"woods_estimated", survey.woods_are_estimated},
      {"buildings", survey.buildings},
      {"districts", world.file.city.districts.size()},
      {"posts", world.posts.size()}};
}

Report run_check(const Job& job) {
  if (!find_file(built_in_cars(), lower_case(job.world)).empty() || is_gltf(job.world, "")) {
    return report_car(load_car(job.world));
  }
  const Opened opened = load_file(job);
  if (opened.car) return report_car(*opened.car);
  if (!opened.world) throw InputError("{}: not a world or a car", job.world);
  return report_world(*opened.world, job.world);
}

}  // namespace lowbeam
