#include "platform/sdl/file_desk.hpp"

#include <array>
#include <format>
#include <mutex>
#include <utility>

#include <SDL3/SDL.h>

#include "platform/native_files.hpp"

namespace lowbeam {

struct FileDesk::Tray {
  std::mutex lock;
  FileNews news;

  void post(FileNews latest) {
    const std::scoped_lock held(lock);
    news = std::move(latest);
  }
};

namespace {

namespace fs = std::filesystem;

// Each in the order of FileKind, and followed by the way out of it.
constexpr SDL_DialogFileFilter any_file{"All files", "*"};
constexpr std::array<std::array<SDL_DialogFileFilter, 2>, 4> filters{
    {{{{"Worlds, maps and heightmaps", "json;osm;pbf;gz;png;jpg;hgt;r16;r32;raw;tif;tiff"},
       any_file}},
     {{{"Cars and models", "json;glb;gltf"}, any_file}},
     {{{"Replays", "json"}, any_file}},
     {{{"Saves", "json"}, any_file}}}};

// Owned by a dialog while it is open.
struct Errand {
  std::shared_ptr<FileDesk::Tray> tray;
  NamedFile file;
  fs::path suggested;
};

// In the player's downloads, and not the name of any file that is there.
fs::path suggest_path(const fs::path& name) {
  const char* downloads = SDL_GetUserFolder(SDL_FOLDER_DOWNLOADS);
  std::error_code ignored;
  const fs::path folder = downloads != nullptr && fs::is_directory(downloads, ignored)
                              ? fs::path(downloads)
                              : fs::current_path(ignored);
  fs::path path = folder / name.filename();
  for (int copy = 2; exists(path, ignored); ++copy) {
    path = folder / std::format("{} {}{}", name.stem().string(), copy, name.extension().string());
  }
  return path;
}

// `paths` is null on a desktop that has no dialogs, and empty if the player cancelled.
void opened(void* owned, const char* const* paths, int /*filter*/) {
  const std::unique_ptr<Errand> errand(static_cast<Errand*>(owned));
  FileNews news;
  if (paths == nullptr)
    news.message = "This desktop has no file dialog. Drop the file on the window.";
  for (; paths != nullptr && *paths != nullptr; ++paths) news.to_open.emplace_back(*paths);
  errand->tray->post(std::move(news));
}

void kept(void* owned, const char* const* paths, int /*filter*/) {
  const std::unique_ptr<Errand> errand(static_cast<Errand*>(owned));
  if (paths != nullptr && *paths == nullptr) return;
  const fs::path path = paths == nullptr ? errand->suggested : *paths;
  try {
    write_whole(path, [&](std::ostream& file) { file << errand->file.bytes; });
    errand->tray->post({.message = "Saved as " + path.string()});
  } catch (const std::system_error& error) {
    errand->tray->post({.message = std::format("Not saved: {}", error.what())});
  }
}

}  // namespace

FileDesk::FileDesk() : tray_(std::make_shared<Tray>()) {}

void FileDesk::end_drop() {
  if (!dropping_.empty()) tray_->post({std::exchange(dropping_, {})});
}

FileNews FileDesk::exchange(FileErrands errands, SDL_Window* window) {
  if (errands.to_open) {
    const auto& listed = filters[static_cast<size_t>(*errands.to_open)];
    SDL_ShowOpenFileDialog(opened, new Errand{tray_}, window, listed.data(),
                           static_cast<int>(listed.size()), nullptr, true);
  }
  if (errands.to_keep) {
    const fs::path suggested = suggest_path(errands.to_keep->name);
    SDL_ShowSaveFileDialog(kept, new Errand{tray_, std::move(*errands.to_keep), suggested}, window,
                           nullptr, 0, suggested.c_str());
  }
  const std::scoped_lock held(tray_->lock);
  return std::exchange(tray_->news, {});
}

}  // namespace lowbeam
