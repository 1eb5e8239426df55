#pragma once

#include "render/darkroom.hpp"
#include "render/scene.hpp"

namespace lowbeam {

// Draws one world at one tier on one device, all of which must outlive it. It keeps nothing that
// cannot be made again, so a new tier or a lost device simply means a new Renderer.
class Renderer {
 public:
  Renderer(gpu::Device& device, const World& world, const Tier& tier);

  // The scene is drawn at `render_scale` of the screen's size, and the canvas at full size.
  void resize(Int2 screen_px, float render_scale);
  // Returns false if the device was not ready to draw it.
  bool draw(const Snapshot& moment, const Canvas* canvas = nullptr);

 private:
  void create_pipelines();
  std::unique_ptr<gpu::Bindings> bind_scene(const gpu::Texture& air);
  void collect_draws();
  void upload();

  gpu::Device* device_;
  const Tier* tier_;
  int samples_;
  gpu::Format light_format_;
  Stage stage_;
  std::unique_ptr<Scene> scene_;
  Darkroom darkroom_;
  std::unique_ptr<Uniforms> uniforms_ = std::make_unique<Uniforms>();

  std::unique_ptr<gpu::Buffer> vertices_;
  std::unique_ptr<gpu::Buffer> indices_;
  std::unique_ptr<gpu::Buffer> uniform_buffer_;
  std::unique_ptr<gpu::Buffer> instance_buffer_;
  size_t instance_capacity_ = 0;
  std::unique_ptr<gpu::Texture> noise_;
  std::unique_ptr<gpu::Texture> surfaces_;
  std::unique_ptr<gpu::Texture> leaves_;
  std::unique_ptr<gpu::Texture> letters_;
  std::unique_ptr<gpu::Texture> beam_shadows_;
  std::array<std::unique_ptr<gpu::Pipeline>, layer_count> pipelines_;
  std::unique_ptr<gpu::Pipeline> air_scatter_pipeline_;
  std::unique_ptr<gpu::Pipeline> air_sum_pipeline_;
  std::array<std::unique_ptr<gpu::Bindings>, 2> shadow_bindings_;

  // These follow the size of the picture.
  Int2 screen_px_{0};
  Int2 scene_px_{0};
  std::unique_ptr<gpu::Texture> light_;
  std::unique_ptr<gpu::Texture> multisampled_light_;
  std::unique_ptr<gpu::Texture> depth_;
  ScreenPass air_scatter_;
  ScreenPass air_sum_;
  std::unique_ptr<gpu::Bindings> scene_bindings_;

  std::vector<Vec4> instances_;
  std::vector<gpu::Draw> shadow_draws_;
  std::vector<gpu::Draw> scene_draws_;
  std::vector<gpu::Pass> passes_;
};

}  // namespace lowbeam
