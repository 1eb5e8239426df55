#include <fstream>

#include "app/cli/commands.hpp"
#include "app/cli/files.hpp"
#include "app/garage.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "import/gltf.hpp"
#include "import/kit_models.hpp"
#include "world/file_parts.hpp"

namespace lowbeam {

World load_world(const Job& job) {
  const std::string_view built_in = find_file(built_in_worlds(), lower_case(job.world));
  if (!built_in.empty()) return open_world(built_in, job.world, job.options);

  std::filesystem::path path = job.world;
  std::error_code ignored;
  if (is_directory(path, ignored)) path /= "world.json";
  if (!std::ifstream(path)) {
    throw InputError("{}: {}. {}", path.string(), std::generic_category().message(errno),
                     list_built_in_worlds());
  }
  const std::string text =
      naming_errors(path.string(), [&] { return read_file(path, max_world_bytes); });
  World world = open_world(text, path.string(), job.options);
  naming_errors(path.string(), [&] { load_kit_models(world.file.city, reader_beside(path)); });
  return world;
}

Replay load_replay(const Job& job) {
  return naming_errors(job.replay.string(), [&] {
    return parse_replay(read_file(job.replay, max_replay_bytes), job.options.car);
  });
}

Car load_car(const std::string& name) {
  if (!find_file(built_in_cars(), lower_case(name)).empty()) return built_in_car(name);
  std::error_code ignored;
  if (!std::filesystem::exists(name, ignored)) {
    throw InputError("{}: no such file. The built-in cars are: {}", name, list_built_in_cars());
  }
  const std::string bytes = naming_errors(name, [&] { return read_file(name, max_model_bytes); });
  return open_car(name, bytes, reader_beside(name));
}

}  // namespace lowbeam
