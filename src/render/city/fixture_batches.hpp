#pragma once

#include "render/city/quad_pool.hpp"
#include "render/stage.hpp"
#include "world/city/furniture.hpp"

namespace lowbeam {

// The two draws that hold everything in the quad pool but the ground.
class FixtureBatches {
 public:
  FixtureBatches(Stage& stage, gpu::IndexRange run)
      : solids_(&stage.add_batch(Layer::Fixture, run, Seen::ByEyeAndMirror)),
        wires_(&stage.add_batch(Layer::Wire, run, Seen::ByEyeAndMirror)) {}

  // The default leaves a run where it is.
  void add(const Sight& sight, const Run& run, const Furnishing& thing = {}) const {
    (run.layer == Layer::Wire ? wires_ : solids_)
        ->add({{thing.pose.position - sight.eye, run.number},
               to_vec4(thing.pose.rotation),
               {thing.stretch, wakefulness(0, sight.dusk) * sight.lamp_strength},
               {thing.colour, 0}});
  }

 private:
  Batch* solids_;
  Batch* wires_;
};

}  // namespace lowbeam
