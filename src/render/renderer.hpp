#pragma once

#include "render/artwork.hpp"
#include "render/darkroom.hpp"
#include "render/depth_maps.hpp"
#include "render/scene.hpp"

namespace lowbeam {

// Draws a world at one tier on one device, all of which must outlive their use. It keeps nothing
// that cannot be made again, so a new tier or a lost device simply means a new Renderer.
class Renderer {
 public:
  Renderer(gpu::Device& device, const World& world, const CarModel& car, const Tier& tier,
           std::optional<Artwork> painted = {});

  // Goes on with an edited world, or with another. Where `changed` is given, the land, water, roads
  // and woods outside it must be as they were. The old world may already be gone.
  void set_world(const World& world, const std::optional<Rectangle>& changed = {});

  // Goes on with another car, in a world that may be another too. It keeps its pipelines.
  void set_car(const CarModel& car, const World& world);

  // The scene is drawn at `render_scale` of the screen's size, and the canvas at full size.
  void resize(Int2 screen_px, float render_scale);
  // Returns false if the device was not ready to draw it.
  bool draw(const Snapshot& moment, const Canvas* canvas = nullptr);
  // As `Scene::work_ahead`.
  bool work_ahead() { return scene_->work_ahead(); }

  // Turning it off changes nothing but the work done.
  void set_occlusion(bool on) { scene_->set_occlusion(on); }
  CullCount cull_count() const { return scene_->cull_count(); }

 private:
  // Where a view of the scene is drawn.
  struct ViewTarget {
    Int2 size{0};
    std::unique_ptr<gpu::Texture> light;
    std::unique_ptr<gpu::Texture> multisampled;
    std::unique_ptr<gpu::Texture> depth;
    std::unique_ptr<gpu::Bindings> bindings;
    std::vector<gpu::Draw> draws;

    gpu::Pass pass(std::string_view name) const;
  };

  void create_scene(const World& world, std::optional<Artwork> painted = {});
  void upload_geometry();
  void bind_views();
  ViewTarget create_view(Int2 size) const;
  std::unique_ptr<gpu::Bindings> bind_scene(const FrameUniforms& frame, const gpu::Texture& air,
                                            bool with_mirror = false,
                                            const gpu::Buffer* drops = nullptr) const;
  void add_scene_passes(const Plan& plan);
  void upload_instances();

  gpu::Device* device_;
  const Tier* tier_;
  CarModel car_;
  gpu::Targets targets_;
  UniformBuffer uniforms_;
  Darkroom darkroom_;
  Pipelines pipelines_;
  Stage stage_;
  // Kept, like the stage's geometry, only on land or once a world has been edited.
  std::unique_ptr<Signwriter> signwriter_;
  std::vector<SiteSpec> lettered_sites_;
  bool is_edited_ = false;
  std::unique_ptr<Scene> scene_;
  std::unique_ptr<DepthMaps> depth_maps_;

  std::unique_ptr<gpu::Buffer> vertices_;
  std::unique_ptr<gpu::Buffer> indices_;
  std::unique_ptr<gpu::Buffer> drops_;
  std::unique_ptr<gpu::Buffer> instance_buffer_;
  size_t instance_capacity_ = 0;
  std::unique_ptr<gpu::Texture> noise_;
  std::unique_ptr<gpu::Texture> surfaces_;
  std::unique_ptr<gpu::Texture> leaves_;
  std::unique_ptr<gpu::Texture> letters_;
  std::unique_ptr<gpu::Texture> car_map_;
  std::unique_ptr<gpu::Texture> clear_air_;  // stands in for any picture that a pass may not read

  // These follow the size of the picture.
  Int2 screen_px_{0};
  ViewTarget view_;
  ViewTarget mirror_;
  ScreenPass smeared_;
  ScreenPass air_scatter_;
  ScreenPass air_sum_;
  std::unique_ptr<gpu::Bindings> rain_bindings_;

  std::optional<Flora> flora_;  // that the leaves and surfaces were painted for
  bool has_drawn_ = false;
  DrawLists lists_;
  std::vector<gpu::Pass> passes_;
};

}  // namespace lowbeam
