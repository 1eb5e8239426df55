#include <gtest/gtest.h>

#include "app/session.hpp"
#include "gpu/webgpu/native_device.hpp"
#include "render/shaders.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

TEST(Gpu, ALostDeviceIsNoticedAndItsReplacementDrawsTheSamePicture) {
  const Display display{{160, 90}};
  std::optional<gpu::NativeDevice> device(std::in_place);
  Session session(forest(), {.autopilot = true}, {.adapts = false});
  session.use_device(&*device);
  session.drive().skip(8);
  session.frame({}, display, 0);
  const std::vector<uint8_t> before = device->read_screen();

  device->destroy();
  for (int frame = 0; frame < 3; ++frame) session.frame({}, display, 0);
  ASSERT_TRUE(device->is_lost());
  session.use_device(nullptr);
  session.use_device(&device.emplace());
  session.frame({}, display, 0);
  EXPECT_EQ(device->read_screen(), before);
}

TEST(Gpu, AValidationErrorIsThrown) {
  gpu::NativeDevice device;
  device.resize_screen({16, 16});
  const std::array slots{gpu::Slot::Texture};
  const auto indices = device.create_buffer(gpu::BufferKind::Indices, 12);
  const auto texture = device.create_texture({});
  const auto bindings = device.create_bindings(slots, std::array{gpu::Binding{texture.get()}});
  const auto pipeline =
      device.create_pipeline({shader_named("smear"), {gpu::Format::Screen}, slots});
  const auto draw_indices = [&](uint32_t count) {
    const std::array draws{gpu::Draw{pipeline.get(), bindings.get(), {0, count}}};
    return device.submit(
        {.indices = indices.get(), .passes = std::array{gpu::Pass{.draws = draws}}});
  };
  EXPECT_TRUE(draw_indices(3));
  EXPECT_THROW(draw_indices(6), std::runtime_error);
}

}  // namespace
}  // namespace lowbeam
