#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/file_errands.hpp"

struct SDL_Window;

namespace lowbeam {

struct FileNews {
  std::vector<std::filesystem::path> to_open;  // dropped or picked together
  std::string message;                         // for the player
};

// The system's dialogs, and the files that are dropped on a window.
class FileDesk {
 public:
  struct Tray;

  FileDesk();

  void drop(const std::filesystem::path& path) { dropping_.push_back(path); }
  void end_drop();
  FileNews exchange(FileErrands errands, SDL_Window* window);

 private:
  std::vector<std::filesystem::path> dropping_;
  std::shared_ptr<Tray> tray_;  // a dialog answers on any thread, even once the window has closed
};

}  // namespace lowbeam
