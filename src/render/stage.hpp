#pragma once

#include <deque>
#include <vector>

#include "gpu/device.hpp"
#include "mesh/mesh.hpp"
#include "render/frame_uniforms.hpp"
#include "render/frustum.hpp"
#include "render/tiers.hpp"
#include "snapshot/snapshot.hpp"
#include "world/site.hpp"

// Where the scene's parts put what they want drawn. Nothing here calls the GPU.
namespace lowbeam {

// Each has one pipeline. They are drawn in this order: near and opaque first, blended last.
enum class Layer : uint8_t { BeamShadow, Car, Solid, Grass, Ground, Foliage, Sky, Lettering, Glow };
inline constexpr size_t layer_count = 9;

// One mesh in one layer, with this frame's instances: a draw.
struct Batch {
  Layer layer;
  gpu::IndexRange indices;
  std::vector<Vec4> data;

  void add(std::initializer_list<Vec4> instance) { data.insert(data.end(), instance); }
  // As model.wgsl reads it. `tint.a` scales the glow.
  void add_model(Vec3 from_eye, Quat rotation, float scale = 1, Vec4 tint = Vec4{1}) {
    add({{from_eye, scale}, to_vec4(rotation), tint});
  }
};

// All static geometry, in one pair of buffers, and the batches that draw from it.
class Stage {
 public:
  Stage();

  gpu::IndexRange add_mesh(const Mesh& mesh);
  // For shaders that make their vertices from the index alone.
  gpu::IndexRange add_indices(std::span<const uint32_t> indices);
  Batch& add_batch(Layer layer, gpu::IndexRange indices);
  Batch& add_batch(Layer layer, const Mesh& mesh) { return add_batch(layer, add_mesh(mesh)); }

  Mesh take_geometry() { return std::move(geometry_); }
  std::deque<Batch>& batches() { return batches_; }

  static constexpr gpu::IndexRange triangle{0, 3};
  static constexpr gpu::IndexRange quad{0, 6};

 private:
  Mesh geometry_;
  std::deque<Batch> batches_;
};

// One frame's question to each part of the scene, and the lights that they answer with.
struct Sight {
  const Snapshot* moment = nullptr;
  const Tier* tier = nullptr;
  Vec3 eye{0};
  Frustum view;   // out to where the last lamp is lost in the fog
  Frustum beams;  // holds both headlamps' cones
  float fog_end_m = 0;
  float detail =
      1;  // scales the tier's distances of detail, where the picture is too small to show it
  std::vector<Lamp> lamps;
  std::vector<Haze> hazes;
  Batch* glows = nullptr;

  void add_glow(Vec3 position, float radius_m, Vec3 colour, float squash = 1) const {
    if (view.sees(position, radius_m)) glows->add({{position - eye, radius_m}, {colour, squash}});
  }
};

}  // namespace lowbeam
