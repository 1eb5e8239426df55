#include <utility>

#include "app/cli/commands.hpp"
#include "app/garage.hpp"
#include "app/native_opener.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/native_reading.hpp"

namespace lowbeam {

Opened load_file(const Job& job) {
  const std::string_view built_in = find_file(built_in_worlds(), lower_case(job.world));
  if (!built_in.empty())
    return {job.world, Content::World, open_world(built_in, job.world, job.options)};

  const std::filesystem::path path = job.world;
  std::error_code cause;
  if (!exists(status(path, cause))) {
    throw InputError("{}: {}. {}", job.world, cause.message(), list_built_in_worlds());
  }
  return open_paths({&path, 1}, job.options);
}

World load_world(const Job& job) {
  Opened opened = load_file(job);
  if (!opened.world) {
    throw InputError("{}: not a world{}", job.world,
                     opened.car ? ", but a car; give it to --car" : "");
  }
  return std::move(*opened.world);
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
  return open_car(name, read_by_kind(name), reader_beside(name));
}

}  // namespace lowbeam
