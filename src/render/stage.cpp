#include "render/stage.hpp"

namespace lowbeam {

Stage::Stage() { geometry_.indices = {0, 1, 2, 2, 1, 3}; }

gpu::IndexRange Stage::add_mesh(const Mesh& mesh) {
  const auto first = static_cast<uint32_t>(geometry_.indices.size());
  append(geometry_, mesh);
  return {first, static_cast<uint32_t>(mesh.indices.size())};
}

gpu::IndexRange Stage::add_indices(std::span<const uint32_t> indices) {
  const auto first = static_cast<uint32_t>(geometry_.indices.size());
  geometry_.indices.insert(geometry_.indices.end(), indices.begin(), indices.end());
  return {first, static_cast<uint32_t>(indices.size())};
}

Batch& Stage::add_batch(Layer layer, gpu::IndexRange indices) {
  return batches_.emplace_back(Batch{layer, indices});
}

}  // namespace lowbeam
