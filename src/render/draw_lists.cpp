#include "render/draw_lists.hpp"

namespace lowbeam {

void DrawLists::collect(Stage& stage, Pipelines& pipelines) {
  instances.clear();
  draws_.clear();
  for (Batch* batch : stage.batches_by_layer()) {
    if (!batch->data.empty() && batch->indices.count > 0) {
      draws_.emplace_back(
          batch->seen,
          gpu::Draw{pipelines.of(batch->layer), nullptr, batch->indices,
                    static_cast<uint32_t>(instances.size() * sizeof(Vec4)),
                    static_cast<uint32_t>(batch->data.size() / instance_vec4s(batch->layer))});
      instances.insert(instances.end(), batch->data.begin(), batch->data.end());
    }
    batch->data.clear();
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
