#pragma once

#include <cstdint>

namespace lowbeam {

// What a window system calls a window, for the GPU to draw into.
struct NativeWindow {
  enum class System : uint8_t { X11, Wayland };

  System system = System::X11;
  void* display = nullptr;
  void* wayland_surface = nullptr;
  uint64_t x11_window = 0;
};

}  // namespace lowbeam
