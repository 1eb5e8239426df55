#include <fstream>

#include "app/cli/commands.hpp"
#include "core/error.hpp"
#include "core/json_reader.hpp"
#include "core/text.hpp"

namespace lowbeam {

World load_world(const Job& job) {
  const std::string_view built_in = find_file(built_in_worlds(), lower_case(job.world));
  if (!built_in.empty()) return open_world(built_in, job.world, job.options);

  std::filesystem::path path = job.world;
  std::error_code ignored;
  if (is_directory(path, ignored)) path /= "world.json";
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError("{}: {}. {}", path.string(), std::generic_category().message(errno),
                     list_built_in_worlds());
  }
  std::string text(max_json_bytes + 1, '\0');  // one over, so that the reader sees the limit passed
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(file.gcount());
  return open_world(text, path.string(), job.options);
}

}  // namespace lowbeam
