#pragma once

#include <memory>
#include <span>
#include <vector>

#include "mesh/city/quads.hpp"
#include "render/stage.hpp"

namespace lowbeam {

inline constexpr uint32_t quads_per_run = 16;

// Quads that are drawn as one instance, and the box round them.
struct Run {
  uint32_t number = 0;  // as quads.wgsl finds it
  Vec3 low{0};
  Vec3 high{0};
  Layer layer = Layer::Fixture;  // that draws its fabrics
};

// Quads on the GPU, in the rows of a texture that vertex shaders read. Any mix of runs is then one
// draw, on WebGL2 too, and a run goes up only once.
class QuadPool {
 public:
  QuadPool(gpu::Device& device, const Tier& tier);

  // Leaves out whatever there is no room for.
  std::vector<Run> add(std::span<const Quad> unsorted);
  // `runs` are all that one call of `add` returned.
  void remove(std::span<const Run> runs);

  float share_free() const;
  const gpu::Texture& texture() const { return *texture_; }

 private:
  gpu::Device* device_;
  int rows_;
  std::unique_ptr<gpu::Texture> texture_;
  std::vector<uint32_t> free_rows_;
};

// The indices of one run.
std::vector<uint32_t> run_indices();

}  // namespace lowbeam
