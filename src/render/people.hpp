#pragma once

#include "render/people_walks.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// The people on the pavements. Where each walks is a function of the time, and nothing can touch
// them, so they are no part of the simulation.
class PeopleDrawer {
 public:
  // `world` must outlive it.
  PeopleDrawer(Stage& stage, const World& world);

  void gather(const Sight& sight);

 private:
  struct Person {
    uint32_t id = 0;
    Vec3 position{0};
    Vec2 forward{0, 1};
    Vec2 to_road{1, 0};
    float to_wall_m = 0;
    float steps = 0;   // taken so far, in pairs
    float stride = 1;  // as people.wgsl has it
  };
  // How far someone has stepped out of the car's way.
  struct Dodge {
    uint32_t id = 0;
    Vec2 away{0};
    float moved_m = 0;
    double seen_s = 0;
  };

  struct NearWalk {
    const Walk* walk;
    std::span<double> out_of_reach_until_m;
  };

  void list_near_walks(Vec2 eye, float reach_m);
  Person place(const Walk& walk, uint32_t id, double time_s) const;
  void step_clear(Person& person, const CarSnapshot& car, double time_s);
  void draw(const Sight& sight, const Person& person, float size) const;

  Walks walks_;
  uint32_t seed_;
  std::vector<Dodge> dodges_;
  // Most people are out of reach, and need no placing until they could have come within it.
  // `closing_m_` adds up the most by which any gap can have closed.
  std::vector<double> out_of_reach_until_m_;
  std::vector<NearWalk> near_walks_;  // all within `listed_m_` of `listed_at_`
  Vec2 listed_at_{0};
  float listed_m_ = 0;
  double closing_m_ = 0;
  Vec3 last_eye_{0};
  double last_time_s_ = 0;
  float last_reach_m_ = 0;
  Batch* near_;
  Batch* far_;
};

}  // namespace lowbeam
