#pragma once

#include "render/city/quad_pool.hpp"
#include "render/stage.hpp"
#include "world/city/furniture.hpp"

namespace lowbeam {

// The two draws that hold everything in the quad pool but the ground.
class FixtureBatches {
 public:
  FixtureBatches(Stage& stage, gpu::IndexRange run, bool kept = false)
      : solids_(&stage.add_batch(Layer::Fixture, run, Seen::ByEyeAndMirror)),
        wires_(&stage.add_batch(Layer::Wire, run, Seen::ByEyeAndMirror)) {
    solids_->kept = wires_->kept = kept;
  }

  void restart() const {
    solids_->restart();
    wires_->restart();
  }

  // The default leaves a run where it is. It dwindles to nothing at `gone_m` from the eye. Posts
  // grow thin rather than short, so that their lamps stay on top of them.
  void add(const Run& run, const Furnishing& thing = {}, float gone_m = 1e9f) const {
    (run.layer == Layer::Wire ? wires_ : solids_)
        ->add({{thing.pose.position, run.number},
               to_vec4(thing.pose.rotation),
               {thing.stretch, gone_m},
               {thing.colour, thing.kind <= Furniture::SignalArm ? 1 : 0}});
  }

 private:
  Batch* solids_;
  Batch* wires_;
};

}  // namespace lowbeam
