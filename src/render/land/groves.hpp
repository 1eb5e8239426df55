#pragma once

#include <optional>
#include <vector>

#include "render/stage.hpp"
#include "world/woods.hpp"

namespace lowbeam {

inline constexpr int grove_rows = 320;  // of the terrain map

// Every tree that is too far off for its mesh, as a card where it really stands. They go up to the
// GPU once, in runs, and groves.wgsl turns them to the eye and leaves out the near ones.
class Groves {
 public:
  Groves(gpu::Device& device, const gpu::Texture& map, Stage& stage);

  // With no `changed`, it all has.
  void set_world(const World& world, const std::optional<Rectangle>& changed);
  void gather(const Sight& sight, FrameUniforms& frame);

 private:
  struct Grove {
    std::optional<Int2> coordinates;
    bool is_stale = false;  // it is still drawn, until there is time to plant it again
    std::vector<uint32_t> runs;
    Vec3 centre{0};
    float radius_m = 0;
  };

  Grove& slot_of(Int2 coordinates);
  void clear(Grove& grove);
  void plant(Int2 coordinates);
  void plant_what_is_due(const Sight& sight);

  gpu::Device* device_;
  const gpu::Texture* map_;
  const World* world_ = nullptr;
  std::vector<Grove> ring_;
  std::vector<uint32_t> free_runs_;
  std::vector<std::pair<float, Int2>> wanted_;
  std::optional<Vec3> last_eye_;
  Batch* cards_;
};

}  // namespace lowbeam
