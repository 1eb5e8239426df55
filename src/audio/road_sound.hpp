#pragma once

#include "audio/grains.hpp"
#include "audio/horn.hpp"
#include "audio/sound_scene.hpp"

namespace lowbeam {

// The rest of the player's car: tyres, wind, scraping and the horn.
class RoadSound {
 public:
  void add(Stereo& out, const RoadScene& scene, float frame_s);

 private:
  // A tyre's tread sticks and slips at an unsteady pitch.
  struct Squeal {
    float hz;
    float pan;
    Wander drift;
    Wander flutter;
    Wander strength;
    Tone tone;
  };

  void add_asphalt(Stereo& out, const RoadScene& scene);
  void add_loose_ground(Stereo& out, const RoadScene& scene);
  void add_wind(Stereo& out);
  void add_scrape(Stereo& out, const RoadScene& scene);

  Grains grains_{10};
  WideHiss rumble_{11};
  WideHiss tread_{12};
  WideHiss spray_{13};
  Hiss skid_{14};
  WideHiss loose_{15};
  WideHiss swish_{16};
  WideHiss buffet_{17};
  WideHiss rush_{18};
  Hiss grind_{19};
  Hiss screech_{20};
  Wander bumps_{21};
  Wander gusts_{22};
  Wander judder_{23};
  std::array<Squeal, 2> squeals_{{{790, -0.4f, Wander(24), Wander(25), Wander(26)},
                                  {960, 0.4f, Wander(27), Wander(28), Wander(29)}}};
  Horn horn_;
  float speed_m_s_ = 0;
  float slide_ = 0;
};

}  // namespace lowbeam
