#pragma once

#include <memory>

#include "render/stage.hpp"

namespace lowbeam {

// A target, and the one triangle that fills it.
struct ScreenPass {
  std::unique_ptr<gpu::Texture> target;
  std::unique_ptr<gpu::Bindings> bindings;
  gpu::Draw draw;

  ScreenPass() = default;
  ScreenPass(gpu::Device& device, Int2 size, gpu::Format format, const gpu::Pipeline& pipeline,
             std::unique_ptr<gpu::Bindings> inputs)
      : target(device.create_texture({.size = size, .format = format, .drawn_to = true})),
        bindings(std::move(inputs)),
        draw{&pipeline, bindings.get(), Stage::triangle} {}

  gpu::Pass pass(std::string_view name) const {
    return {.name = name, .colour = target.get(), .draws = {&draw, 1}};
  }
};

}  // namespace lowbeam
