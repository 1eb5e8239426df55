#pragma once

#include "render/pipelines.hpp"

namespace lowbeam {

// A frame's batches as one run of instances, and a list of draws for each viewer.
class DrawLists {
 public:
  // Empties the stage's batches, but for the kept ones.
  void collect(Stage& stage, Pipelines& pipelines);

  // Adds a copy of what one viewer sees to a pass's draws.
  void add_to(std::vector<gpu::Draw>& draws, Seen viewer, const gpu::Bindings& bindings,
              gpu::Viewport viewport = {}) const;

  std::vector<Vec4> instances;  // the kept ones first
  size_t unchanged = 0;         // how many of them are as they were in the last frame

 private:
  size_t kept_ = 0;
  std::vector<std::pair<Seen, gpu::Draw>> draws_;
};

}  // namespace lowbeam
