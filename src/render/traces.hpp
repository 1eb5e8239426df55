#pragma once

#include "render/stage.hpp"

namespace lowbeam {

// Skid marks, smoke, glass chips, sparks and the boost's flames, in one draw.
class TraceDrawer {
 public:
  explicit TraceDrawer(Stage& stage) : batch_(&stage.add_batch(Layer::Traces, Stage::quad)) {}

  void gather(Sight& sight, const CarShape& shape) const;

 private:
  void gather_marks(const Sight& sight) const;
  void gather_puff(const Sight& sight, const Particle& puff) const;
  void gather_particles(Sight& sight) const;
  void gather_flames(Sight& sight, const CarShape& shape) const;

  Batch* batch_;
};

}  // namespace lowbeam
