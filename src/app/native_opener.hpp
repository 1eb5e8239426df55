#pragma once

#include <filesystem>
#include <future>
#include <span>

#include "app/opening.hpp"
#include "platform/sdl/file_desk.hpp"

namespace lowbeam {

// Only the start of a file that is of no known kind. Throws InputError past the limit for its kind.
std::string read_by_kind(const std::filesystem::path& path);

// Files that were dropped or picked together: a world or its folder, a car with what it names, a
// replay, a save, or a map and heights, which are imported. Throws InputError.
Opened open_paths(std::span<const std::filesystem::path> paths, const Options& options = {});

// Opens files on another thread, while the drive goes on. A bad one only shows its message.
class Opener {
 public:
  // Call each frame.
  void update(const FileNews& news, Game& game);
  bool is_busy() const { return opening_.valid(); }

 private:
  std::future<Opened> opening_;
};

}  // namespace lowbeam
