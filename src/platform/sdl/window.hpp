#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "core/native_window.hpp"
#include "platform/input.hpp"
#include "platform/sdl/file_desk.hpp"
#include "platform/sdl/wheels.hpp"

struct SDL_Window;
struct SDL_Gamepad;
union SDL_Event;

namespace lowbeam {

class Window {
 public:
  // Throws std::runtime_error where there is no display. A racing wheel's set-up is kept in
  // `wheel_file`, if one is named; a broken one throws InputError.
  Window(const std::string& title, Int2 size, std::filesystem::path wheel_file = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Reads what has happened into `input`. Returns false once the player has closed the window.
  bool poll(Input& input);
  // Call each frame. It goes to the pad or wheel that is in use.
  void give(const Feedback& wanted, const Input& input);
  void set_up_wheel() { wheels_->set_up(); }
  Display display() const;
  NativeWindow native() const;
  void toggle_fullscreen();
  // Call each frame. It opens any dialogs, and returns what has come of them and of drops so far.
  FileNews exchange_files(FileErrands errands) {
    return desk_.exchange(std::move(errands), window_);
  }

  static std::filesystem::path usual_wheel_file();
  static float memory_gb();

 private:
  void handle(const SDL_Event& event, Input& input);
  void read_gamepad(Input& input) const;

  SDL_Window* window_ = nullptr;
  SDL_Gamepad* gamepad_ = nullptr;  // the one last used
  std::unique_ptr<Wheels> wheels_;  // it must close before SDL does
  FileDesk desk_;
  bool focused_ = true;
  bool closed_ = false;
  bool labels_stale_ = true;
};

}  // namespace lowbeam
