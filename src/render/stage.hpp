#pragma once

#include <deque>
#include <vector>

#include "gpu/device.hpp"
#include "mesh/mesh.hpp"
#include "render/city/occlusion.hpp"
#include "render/frame_uniforms.hpp"
#include "render/frustum.hpp"
#include "render/ortho_box.hpp"
#include "render/tiers.hpp"
#include "snapshot/snapshot.hpp"
#include "world/site.hpp"

// Where the scene's parts put what they want drawn. Nothing here calls the GPU.
namespace lowbeam {

// Each has one pipeline. They are drawn in this order: near and opaque first, blended last.
enum class Layer : uint8_t {
  Caster,
  LeafCaster,
  BuiltCaster,
  Proxy,
  Car,
  Traffic,
  People,
  Solid,
  Fixture,
  Piece,
  Facade,
  Built,
  Street,
  Grass,
  Meadow,
  Ground,
  Terrain,
  Contact,
  Foliage,
  FarTrees,
  Groves,
  FarGround,
  Sky,
  Water,
  Openwork,
  Lettering,
  Wire,
  Sign,
  Steam,
  Glazing,
  Traces,
  Marker,
  Glow
};
inline constexpr size_t layer_count = static_cast<size_t>(Layer::Glow) + 1;

// Which passes draw a batch, a bit for each.
enum class Seen : uint8_t {
  ByEye = 1,
  ByMirror = 2,
  ByEyeAndMirror = 3,
  ByBeams = 4,
  BySun = 8,
  ByCarShadow = 16,
  ByRain = 32,
  ByCarShadowAndRain = 48
};

// One mesh in one layer, with this frame's instances: a draw.
struct Batch {
  Layer layer;
  Seen seen;
  gpu::IndexRange indices;
  std::vector<Vec4> data;
  bool kept = false;  // its instances stay, on the GPU too, from one `restart` to the next
  bool changed = false;

  void restart() {
    data.clear();
    changed = true;
  }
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
  // A square of cells that faces up, with its vertices numbered along x and then z.
  gpu::IndexRange add_grid(int cells);
  // Each has four vertices, numbered as corners.wgsl's.
  gpu::IndexRange add_quads(uint32_t count);
  Batch& add_batch(Layer layer, gpu::IndexRange indices, Seen seen = Seen::ByEye);
  Batch& add_batch(Layer layer, const Mesh& mesh, Seen seen = Seen::ByEye) {
    return add_batch(layer, add_mesh(mesh), seen);
  }
  Batch& add_kept_batch(Layer layer, gpu::IndexRange indices, Seen seen = Seen::ByEye);

  // How far it has been filled.
  struct Mark {
    size_t vertices = 0;
    size_t indices = 0;
    size_t batches = 0;
  };
  Mark mark() const {
    return {geometry_.vertices.size(), geometry_.indices.size(), batches_.size()};
  }
  // Drops all that was added since.
  void rewind(const Mark& mark);

  const Mesh& geometry() const { return geometry_; }
  // It cannot be added to or rewound after this.
  void free_geometry() { geometry_ = {}; }
  // Within a layer, in the order they were added.
  std::span<Batch* const> batches_by_layer() const { return by_layer_; }

  static constexpr gpu::IndexRange triangle{0, 3};
  static constexpr gpu::IndexRange quad{0, 6};
  static constexpr gpu::IndexRange box{6, 36};  // bits 0 to 2 of a corner's number are its x, y, z

 private:
  Mesh geometry_;
  std::deque<Batch> batches_;
  std::vector<Batch*> by_layer_;
};

// Which of the passes that come and go a frame needs.
struct Plan {
  bool beams = false;
  std::array<bool, max_cascades> cascades{};
  bool car_shadow = false;
  bool cover = false;
  bool mirror = false;
  uint32_t drops = 0;
};

// One frame's question to each part of the scene, and the lights that they answer with.
struct Sight {
  const Snapshot* moment = nullptr;
  const Tier* tier = nullptr;
  Vec3 eye{0};
  Frustum view;                           // out to where the last lamp is lost in the fog
  Frustum beams;                          // holds both headlamps' cones
  const OrthoBox* sun_casters = nullptr;  // null unless a cascade is to be drawn
  const OrthoBox* roofs = nullptr;        // null unless the map of what rain lands on is
  bool has_mirror = false;
  bool sees_water = true;  // in the last frame, on land
  float altitude_m = 0;    // of the eye over land
  bool occludes = true;
  float dusk = 1;
  float lamp_strength = 1;
  float fog_end_m = 0;
  // Scales the tier's distances of detail, where the picture is too small to show it.
  float detail = 1;
  std::vector<Lamp> lamps;
  std::vector<Haze> hazes;
  Batch* glows = nullptr;
  Batch* contact_shadows = nullptr;
  // These are null in the forest.
  const Occlusion* occlusion = nullptr;
  Batch* proxies_in_beams = nullptr;
  Batch* proxies_in_sun = nullptr;
  Batch* proxies_in_rain = nullptr;

  // Whether the eye or the mirror may see any of a box that lies square to the map.
  bool shows(Vec3 centre, Vec3 half_m) const {
    return view.sees(centre, length(half_m)) &&
           (occlusion == nullptr || !occlusion->hides(centre, half_m));
  }
  bool shows(Vec3 centre, float radius_m) const {
    return view.sees(centre, radius_m) &&
           (occlusion == nullptr || !occlusion->hides(centre, Vec3{radius_m}));
  }

  // Whether any of this frame's depth maps holds some of a ball.
  bool may_cast(Vec3 centre, float radius_m) const {
    const auto is_in = [&](const OrthoBox* box) {
      return box != nullptr && box->holds(centre, radius_m);
    };
    return is_in(roofs) || is_in(sun_casters) || beams.sees(centre, radius_m);
  }
  // A box that casts shadows and stops rain, in whichever of this frame's depth maps it lies. One
  // that `moves` is left out of the sun's, which are kept from frame to frame.
  void add_proxy(const Pose& pose, Vec3 half_m, bool moves = false) const;

  // They light themselves as dusk begins.
  float headlamps() const { return moment->car.high_beam ? 1 : ramp(0, 0.15f, dusk); }

  float street_lamps() const { return wakefulness(0, dusk) * lamp_strength; }

  // Soft shade on the ground under a rectangle, which is round if it has no size.
  void add_contact_shadow(const Rectangle& footprint, float softness_m, float depth) const {
    contact_shadows->add({{footprint.centre - on_map(eye), footprint.forward},
                          {footprint.half_m, softness_m, depth},
                          Vec4{0}});
  }
  // The same in the plane y = 0 of `foot`, for what stands on a deck or a pavement.
  void add_contact_shadow(const Pose& foot, Vec2 half_m, float softness_m, float depth) const {
    const Vec3 up = foot.up();
    contact_shadows->add({{on_map(foot.position - eye), normalize(on_map(foot.forward()))},
                          {half_m, softness_m, depth},
                          {on_map(up) / -up.y, foot.position.y - eye.y, 1}});
  }

  void add_glow(Vec3 position, float radius_m, Vec3 colour, float squash = 1) const {
    if (colour != Vec3{0} && view.sees(position, radius_m)) {
      glows->add({{position - eye, radius_m}, {colour, squash}});
    }
  }
};

}  // namespace lowbeam
