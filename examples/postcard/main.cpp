// Builds a small world, lets the autopilot drive it for a while, and saves a picture.
#include <iostream>

#include "app/session.hpp"
#include "gpu/webgpu/native_device.hpp"
#include "platform/native_files.hpp"
#include "platform/native_png.hpp"

int main() try {
  using namespace lowbeam;
  WorldFile file;
  file.roads = {{.closed = true, .points = {{-150, -90}, {130, -120}, {170, 100}, {-90, 140}}}};
  file.land.hills = {{.wavelength_m = 300, .height_m = 9}};
  file.sky.hour = 16.5f;

  gpu::NativeDevice device;
  Session session(build_world(file), {.autopilot = true}, {.adapts = false});
  session.use_device(&device);
  session.drive().skip(20);

  constexpr Int2 size{640, 360};
  session.frame({}, {size}, 0);
  const std::vector<uint8_t> rgba = device.read_screen();
  write_file("postcard.png", encode_png(size, std::as_bytes(std::span(rgba))));
  std::cout << "Drove " << session.drive().simulation().state().tally.whole_metres << " m\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
