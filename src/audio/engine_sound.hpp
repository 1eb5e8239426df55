#pragma once

#include "audio/bank_player.hpp"
#include "audio/grains.hpp"
#include "audio/sound_scene.hpp"

namespace lowbeam {

// The player's engine: its bank, and the limiter, turbo, boost, backfires and gear whine around it.
class EngineSound {
 public:
  // Generates a bank for a new design, which takes tens of milliseconds.
  void prepare(const EngineDesign& design, const std::shared_ptr<const EngineBank>& recorded);
  void add(Stereo& out, const EngineScene& scene, float frame_s);

 private:
  float spark(const EngineScene& scene);
  void add_turbo(Stereo& out, const EngineScene& scene, float revs);
  void add_backfires(float revs);

  EngineDesign design_;
  std::shared_ptr<const EngineBank> bank_;
  bool is_recorded_ = false;
  BankPlayer player_;
  LowPass muffle_;
  Fader fader_;
  Grains grains_{1};
  Wander hunting_{2};
  Wander flame_{3};
  Wander surge_{7};
  Tone whistle_;
  Tone whine_;
  Hiss induction_{4};
  Hiss boost_roar_{5};
  Hiss boost_hiss_{6};
  float rpm_ = 0;
  float load_ = 0;
  float firing_ = 1;
  float spool_ = 0;
  float unburnt_ = 0;  // fuel in the exhaust
  float cut_left_s_ = 0;
  bool blown_off_ = true;
};

}  // namespace lowbeam
