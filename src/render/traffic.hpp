#pragma once

#include "mesh/car_model.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// The other cars: bodies at three levels of detail, their lamps, and their shadows.
class TrafficDrawer {
 public:
  explicit TrafficDrawer(Stage& stage);

  void gather(Sight& sight);

 private:
  struct Model {
    BodySpec body;
    CarShape shape;
    std::array<Batch*, 2> batches{};  // near, then further
  };
  // How brightly each kind of lamp burns, from 0 to 1.
  struct Lit {
    float head = 0;
    float brake = 0;
    float indicator = 0;
  };

  static Lit lamps_of(const Sight& sight, const TrafficSnapshot& car);
  void add_body(const Sight& sight, const TrafficSnapshot& car, const Lit& lit,
                float distance_m) const;
  void add_glows(const Sight& sight, const TrafficSnapshot& car, const Lit& lit,
                 float distance_m) const;
  void add_shadows(const Sight& sight, const TrafficSnapshot& car, float distance_m) const;
  void light_the_road(Sight& sight);

  std::array<Model, body_style_names.size()> models_;
  // One outline stands for every style in the distance, and in the wet road's reflection.
  Batch* far_ = nullptr;
  Batch* mirrored_ = nullptr;
  Batch* taxi_signs_ = nullptr;
  std::vector<std::pair<float, const TrafficSnapshot*>> by_distance_;
};

}  // namespace lowbeam
