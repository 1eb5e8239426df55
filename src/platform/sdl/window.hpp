#pragma once

#include <string>

#include "core/native_window.hpp"
#include "platform/input.hpp"

struct SDL_Window;
struct SDL_Gamepad;
union SDL_Event;

namespace lowbeam {

class Window {
 public:
  // Throws std::runtime_error where there is no display.
  Window(const std::string& title, Int2 size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Reads what has happened into `input`. Returns false once the player has closed the window.
  bool poll(Input& input);
  Display display() const;
  NativeWindow native() const;
  void toggle_fullscreen();

  static float memory_gb();

 private:
  void handle(const SDL_Event& event, Input& input);
  void read_gamepad(Input& input) const;

  SDL_Window* window_ = nullptr;
  SDL_Gamepad* gamepad_ = nullptr;  // the one last used
  bool closed_ = false;
  bool labels_stale_ = true;
};

}  // namespace lowbeam
