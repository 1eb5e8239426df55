#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/grass.hpp"
#include "render/land/terrain_patch.hpp"

namespace lowbeam {

// The terrain map holds the patches in a square of this many texels, and the groves below them.
inline constexpr int terrain_map_side = 816;

// The land and its water out to the horizon, as a quadtree of patches. Toward the end of its reach
// each slides on to its parent's corners, so levels meet with no crack and change with no jump.
class Terrain {
 public:
  Terrain(gpu::Device& device, const gpu::Texture& map, const Tier& tier, Stage& stage);

  // With no `changed`, it all has.
  void set_world(const World& world, const std::optional<Rectangle>& changed);
  // Builds whichever patches are in sight, or else one that soon may be.
  void gather(Sight& sight, FrameUniforms& frame);
  // Nothing, unless the finest level is built there.
  std::optional<Turf> turf_near(Vec2 spot) const;

 private:
  struct Quarter {
    Vec2 heights_m{0};  // the lowest and highest, of ground and water
    bool has_ground = false;
    bool has_water = false;
  };
  struct Slot {
    std::optional<PatchId> id;
    std::array<Quarter, 4> quarters;
  };
  using Turfs = std::array<Turf, std::tuple_size_v<TerrainPatch::Texels>>;

  Slot& slot_of(const PatchId& id);
  const Slot& built(const PatchId& id);
  float reach_of(int level) const { return reach_m_ * static_cast<float>(1 << level); }
  void visit(const PatchId& id, Sight& sight);
  void build_ahead(const Sight& sight);

  gpu::Device* device_;
  const gpu::Texture* map_;
  const World* world_ = nullptr;
  float reach_m_;            // of the finest level
  std::vector<Slot> slots_;  // a ring for each level, which the far side of the world reuses
  std::vector<Turfs> turfs_;
  bool has_built_ = false;
  Batch* ground_;
  Batch* water_;
};

}  // namespace lowbeam
