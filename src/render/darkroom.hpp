#pragma once

#include "canvas/canvas.hpp"
#include "render/screen_pass.hpp"

namespace lowbeam {

// From the scene's light to the screen: bloom, the tone curve, and the canvas on top.
class Darkroom {
 public:
  explicit Darkroom(gpu::Device& device);

  void set_source(const gpu::Texture& scene, Int2 size_px, const gpu::Binding& grade);
  // Adds the canvas's shapes to `instances`.
  void add_passes(const Canvas* canvas, Int2 screen_px, std::vector<Vec4>& instances,
                  std::vector<gpu::Pass>& passes);

 private:
  gpu::Device* device_;
  std::unique_ptr<gpu::Pipeline> shrink_;
  std::unique_ptr<gpu::Pipeline> sum_;
  std::unique_ptr<gpu::Pipeline> develop_;
  std::unique_ptr<gpu::Pipeline> overlay_;
  std::unique_ptr<gpu::Texture> glyphs_;
  std::unique_ptr<gpu::Bindings> overlay_bindings_;
  std::unique_ptr<gpu::Bindings> develop_bindings_;
  uint32_t glyph_revision_ = 0;
  std::vector<ScreenPass> levels_;
  ScreenPass bloom_;
  std::array<gpu::Draw, 2> screen_draws_;
};

}  // namespace lowbeam
