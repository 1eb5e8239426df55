#pragma once

#include "audio/bank_player.hpp"
#include "audio/horn.hpp"
#include "audio/sound_scene.hpp"

namespace lowbeam {

// The nearest cars of the traffic, each with its engine, tyres and horn.
class TrafficSound {
 public:
  TrafficSound();
  void add(Stereo& out, const SoundScene& scene);

 private:
  struct Source {
    Passer heard;  // gliding after the scene's
    BankPlayer engine;
    NoiseBand tyres;
    LowPass distance;
    Fader fader;
    Horn horn;
  };

  void add_car(Stereo& out, Source& source, float wetness) const;

  EngineBank petrol_;
  EngineBank diesel_;
  std::array<Source, std::tuple_size_v<decltype(SoundScene::passers)>> sources_;
};

// The revs of a car of the traffic.
float passer_rpm(uint32_t id, float speed_m_s);

}  // namespace lowbeam
