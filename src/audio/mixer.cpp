#include "audio/mixer.hpp"

#include "audio/cues.hpp"

namespace lowbeam {
namespace {

// Squared, a slider feels even: half way is 12 dB down.
float gain_of(const Volumes& volumes, Volume which) { return square(volumes[which]); }

float echo_of(Locale place) {
  if (place.sheltered) return 0.45f;
  return place.in_city ? 0.1f : 0;
}

}  // namespace

void Mixer::set_scene(const SoundScene& scene, const std::shared_ptr<const EngineBank>& recorded) {
  engine_.prepare(scene.engine.design, recorded);
  const auto fresh = std::min<uint32_t>(scene.cues_so_far - scene_.cues_so_far, scene.cues.size());
  for (uint32_t n = scene.cues_so_far - fresh; n != scene.cues_so_far; ++n) {
    const Cue& cue = scene.cues[n % scene.cues.size()];
    play(cue, cue.kind == CueKind::Thunder ? ambience_.grains : cues_);
  }
  scene_ = scene;
}

Stereo Mixer::mix_sources() {
  Stereo engine;
  Stereo road;
  Stereo effects;
  Stereo ambience;
  engine_.add(engine, scene_.engine, scene_.frame_s);
  road_.add(road, scene_.road, scene_.frame_s);
  traffic_.add(effects, scene_);
  cues_.add(effects);
  ambience_.add(ambience, scene_.ambience);

  Stereo sum;
  const auto add = [&](Fader& fader, const Stereo& part, Volume volume, float nearness) {
    if (fader.aim(gain_of(scene_.volumes, volume) * nearness)) fader.add(part, sum);
  };
  add(engine_fader_, engine, Volume::Engine, scene_.nearness);
  add(road_fader_, road, Volume::Effects, scene_.nearness);
  add(effects_fader_, effects, Volume::Effects, 1);
  room_.add_echo(sum, echo_of(scene_.ambience.place));
  add(ambience_fader_, ambience, Volume::Ambience, 1);
  return sum;
}

Stereo Mixer::next_block() {
  Stereo out;
  if (master_fader_.aim(scene_.running ? gain_of(scene_.volumes, Volume::Master) : 0)) {
    master_fader_.add(limiter_.pass(mix_sources()), out);
  }
  return out;
}

void Mixer::fill(std::span<float> samples) {
  for (size_t i = 0; i + 1 < samples.size(); i += 2, ++read_) {
    if (read_ == block_size) {
      unread_ = next_block();
      read_ = 0;
    }
    samples[i] = unread_.left[read_];
    samples[i + 1] = unread_.right[read_];
  }
}

}  // namespace lowbeam
