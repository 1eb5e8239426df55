#include "render/stage.hpp"

namespace lowbeam {

Stage::Stage() { geometry_.indices = {0, 1, 2, 2, 1, 3}; }

gpu::IndexRange Stage::add_mesh(const Mesh& mesh) {
  const auto first = static_cast<uint32_t>(geometry_.indices.size());
  append(geometry_, mesh);
  return {first, static_cast<uint32_t>(mesh.indices.size())};
}

gpu::IndexRange Stage::add_grid(int cells) {
  const uint32_t row = cells + 1;
  std::vector<uint32_t> indices;
  for (uint32_t a = 0; a < row * cells; ++a) {
    if (a % row + 1 < row) {
      indices.insert(indices.end(), {a, a + row + 1, a + 1, a, a + row, a + row + 1});
    }
  }
  return add_indices(indices);
}

gpu::IndexRange Stage::add_indices(std::span<const uint32_t> indices) {
  const auto first = static_cast<uint32_t>(geometry_.indices.size());
  geometry_.indices.insert(geometry_.indices.end(), indices.begin(), indices.end());
  return {first, static_cast<uint32_t>(indices.size())};
}

Batch& Stage::add_batch(Layer layer, gpu::IndexRange indices, Seen seen) {
  Batch& batch = batches_.emplace_back(Batch{layer, seen, indices});
  by_layer_.insert(std::ranges::upper_bound(by_layer_, layer, {}, &Batch::layer), &batch);
  return batch;
}

}  // namespace lowbeam
