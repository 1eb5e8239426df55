#pragma once

#include <span>

#include "audio/ambience.hpp"
#include "audio/engine_sound.hpp"
#include "audio/road_sound.hpp"
#include "audio/room.hpp"
#include "audio/traffic_sound.hpp"

namespace lowbeam {

// Turns scenes into samples. It plays on from the last scene for as long as it is asked, so slow
// frames leave no gaps. Making one, and giving it a new engine, generate loops: do both on the
// thread that mixes.
class Mixer {
 public:
  void set_scene(const SoundScene& scene, const std::shared_ptr<const EngineBank>& recorded = {});
  Stereo next_block();
  // Left and right in turn, of any length.
  void fill(std::span<float> samples);

 private:
  Stereo mix_sources();

  SoundScene scene_;
  EngineSound engine_;
  RoadSound road_;
  TrafficSound traffic_;
  Ambience ambience_;
  Grains cues_{70};
  Room room_;
  Limiter limiter_;
  Fader engine_fader_;
  Fader road_fader_;
  Fader effects_fader_;
  Fader ambience_fader_;
  Fader master_fader_;
  Stereo unread_;
  size_t read_ = block_size;
};

}  // namespace lowbeam
