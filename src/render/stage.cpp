#include "render/stage.hpp"

namespace lowbeam {

Stage::Stage() {
  geometry_.indices = {0, 1, 2, 2, 1, 3, 0, 2, 1, 1, 2, 3, 4, 5, 6, 6, 5, 7, 0, 4, 2,
                       2, 4, 6, 1, 3, 5, 5, 3, 7, 0, 1, 4, 4, 1, 5, 2, 6, 3, 3, 6, 7};
}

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

gpu::IndexRange Stage::add_quads(uint32_t count) {
  std::vector<uint32_t> indices;
  for (uint32_t a = 0; a < 4 * count; a += 4) {
    indices.insert(indices.end(), {a, a + 1, a + 2, a + 2, a + 1, a + 3});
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

Batch& Stage::add_kept_batch(Layer layer, gpu::IndexRange indices, Seen seen) {
  Batch& batch = add_batch(layer, indices, seen);
  batch.kept = true;
  return batch;
}

void Stage::rewind(const Mark& mark) {
  geometry_.vertices.resize(mark.vertices);
  geometry_.indices.resize(mark.indices);
  while (batches_.size() > mark.batches) {
    std::erase(by_layer_, &batches_.back());
    batches_.pop_back();
  }
}

void Sight::add_proxy(const Pose& pose, Vec3 half_m, bool moves) const {
  const float radius_m = length(half_m);
  const auto add_if = [&](bool wanted, Batch* batch) {
    if (wanted && batch != nullptr) {
      batch->add({{pose.position - eye, 0}, to_vec4(pose.rotation), {half_m, 0}});
    }
  };
  add_if(beams.reach_m() > 0 && beams.sees(pose.position, radius_m), proxies_in_beams);
  add_if(!moves && sun_casters != nullptr && sun_casters->holds(pose.position, radius_m),
         proxies_in_sun);
  add_if(roofs != nullptr && roofs->holds(pose.position, radius_m), proxies_in_rain);
}

}  // namespace lowbeam
