#include "render/draw_lists.hpp"

namespace lowbeam {

void DrawLists::collect(Stage& stage, Pipelines& pipelines) {
  const std::span batches = stage.batches_by_layer();
  unchanged = std::ranges::any_of(batches, &Batch::changed) ? 0 : kept_;
  instances.resize(unchanged);
  for (Batch* batch : batches) {
    if (unchanged == 0 && batch->kept) {
      instances.insert(instances.end(), batch->data.begin(), batch->data.end());
    }
    batch->changed = false;
  }
  kept_ = instances.size();

  draws_.clear();
  size_t next_kept = 0;
  for (Batch* batch : batches) {
    const size_t first = batch->kept ? next_kept : instances.size();
    if (!batch->data.empty() && batch->indices.count > 0) {
      draws_.emplace_back(
          batch->seen,
          gpu::Draw{pipelines.of(batch->layer), nullptr, batch->indices,
                    static_cast<uint32_t>(first * sizeof(Vec4)),
                    static_cast<uint32_t>(batch->data.size() / instance_vec4s(batch->layer))});
    }
    if (batch->kept) {
      next_kept += batch->data.size();
    } else {
      instances.insert(instances.end(), batch->data.begin(), batch->data.end());
      batch->data.clear();
    }
  }
}

void DrawLists::add_to(std::vector<gpu::Draw>& draws, Seen viewer, const gpu::Bindings& bindings,
                       gpu::Viewport viewport) const {
  for (const auto& [seen, draw] : draws_) {
    if ((static_cast<unsigned>(seen) & static_cast<unsigned>(viewer)) == 0) continue;
    draws.push_back(draw);
    draws.back().bindings = &bindings;
    draws.back().viewport = viewport;
  }
}

}  // namespace lowbeam
