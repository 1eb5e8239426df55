#include "app/native_opener.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <vector>

#include "app/game.hpp"
#include "app/native_import.hpp"
#include "import/gltf.hpp"
#include "platform/native_reading.hpp"
#include "world/file_parts.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;

// Of several files, the first of these is the one that could name the others.
enum class Rank : uint8_t { Json, Model, Folder, StreetMap, OtherImport, Unknown };

Rank rank_of(const fs::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) return Rank::Folder;
  const std::string start = naming_errors(path.string(), [&] { return read_start(path); });
  if (is_gltf(path.string(), start)) return Rank::Model;
  const Content content = content_of(path.string(), start);
  if (content == Content::StreetMap) return Rank::StreetMap;
  if (needs_importing(content)) return Rank::OtherImport;
  return content == Content::Unknown ? Rank::Unknown : Rank::Json;
}

// Its reader would refuse a larger one too, but only once all of it was in memory.
size_t max_bytes_of(const fs::path& path, std::string_view start) {
  if (is_gltf(path.string(), start)) return max_model_bytes;
  const Content content = content_of(path.string(), start);
  if (content == Content::Replay) return max_replay_bytes;
  return content == Content::Car || content == Content::Save ? max_json_bytes : max_world_bytes;
}

}  // namespace

std::string read_by_kind(const fs::path& path) {
  return naming_errors(path.string(), [&] {
    std::string start = read_start(path);
    if (content_of(path.string(), start) == Content::Unknown) return start;
    return read_file(path, max_bytes_of(path, start));
  });
}

Opened open_paths(std::span<const fs::path> paths, const Options& options) {
  const fs::path path = std::ranges::min(paths, {}, rank_of);
  const Rank rank = rank_of(path);
  if (rank == Rank::StreetMap || rank == Rank::OtherImport) {
    const Imported made =
        import_world({.files = {paths.begin(), paths.end()}, .name = path.stem().stem().string()},
                     [](std::string_view, float) {});
    return {path.string(), Content::World, open_world(made.world_json, path.string(), options)};
  }
  if (rank == Rank::Folder) {
    const std::string text = naming_errors(
        path.string(), [&] { return reader_beside(path / "", max_world_bytes)("world.json"); });
    return open_file((path / "world.json").string(), text, reader_beside(path / ""), options);
  }
  return open_file(path.string(), read_by_kind(path), reader_beside(path), options);
}

void Opener::update(const FileNews& news, Game& game) {
  if (!news.message.empty()) game.notify(news.message);
  if (!news.to_open.empty() && is_busy()) {
    game.notify("Another file is still being opened");
  } else if (!news.to_open.empty()) {
    opening_ = std::async(std::launch::async, [paths = news.to_open] { return open_paths(paths); });
    // Most files open too soon for this to be worth saying.
    if (opening_.wait_for(std::chrono::milliseconds(80)) != std::future_status::ready) {
      game.notify(std::format("Opening {}", news.to_open.front().filename().string()));
    }
  }
  if (!is_busy() || opening_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  try {
    put_in_play(opening_.get(), game);
  } catch (const std::exception& error) {
    game.notify(error.what());
  }
}

}  // namespace lowbeam
