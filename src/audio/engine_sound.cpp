#include "audio/engine_sound.hpp"

#include "audio/engine_bank.hpp"

namespace lowbeam {

void EngineSound::prepare(const EngineDesign& design,
                          const std::shared_ptr<const EngineBank>& recorded) {
  if (recorded) {
    bank_ = recorded;
  } else if (!bank_ || is_recorded_ || design != design_) {
    bank_.reset();  // first, so that two never share the memory
    bank_ = std::make_shared<const EngineBank>(generate_bank(design));
    fader_ = {};
  }
  is_recorded_ = recorded != nullptr;
  design_ = design;
}

// 0 while the limiter cuts the ignition, or a damaged engine misses.
float EngineSound::spark(const EngineScene& scene) {
  constexpr float cut_s = 0.035f;
  constexpr float between_cuts_s = 0.04f;
  const float misses_per_second = 9 * ramp(0.7f, 0.1f, scene.health);
  cut_left_s_ = std::max(cut_left_s_ - block_s, -between_cuts_s);
  if (cut_left_s_ == -between_cuts_s &&
      (scene.on_limiter || grains_.random.chance(misses_per_second * block_s))) {
    cut_left_s_ = cut_s;
  }
  return cut_left_s_ > 0 ? 0 : 1;
}

void EngineSound::add_turbo(Stereo& out, const EngineScene& scene, float revs) {
  const float drive = design_.turbo ? scene.load * ramp(0.08f, 0.6f, revs) : 0;
  follow(spool_, drive, drive > spool_ ? 0.55f : 0.3f);
  whistle_.add(out, (1800 + 3400 * spool_ + 1200 * revs) * (1 + 0.008f * surge_.next_block(14)),
               std::array{1.0f, 0.12f}, 0.008f * square(spool_));
  induction_.add(out, 2500 + 2000 * spool_, 1.2f, 0.007f * square(spool_));
  if (drive > 0.4f) blown_off_ = false;
  // A diesel has no throttle to shut on its boost.
  if (blown_off_ || drive > 0.1f || design_.diesel) return;
  blown_off_ = true;
  grains_.start(
      {.hz = 3600, .q = 1.5f, .level = 0.06f * spool_, .decay_s = 0.11f, .attack_s = 0.012f});
}

// An open exhaust crackles for a moment after the throttle shuts at speed.
void EngineSound::add_backfires(float revs) {
  follow(unburnt_, load_ * ramp(0.35f, 0.7f, revs), load_ > 0.5f ? 0.3f : 0.7f);
  const float readiness = ramp(0.5f, 0.9f, design_.openness) * ramp(0.15f, 0.03f, load_);
  if (design_.diesel || !grains_.random.chance(26 * readiness * unburnt_ * block_s)) return;
  const float size = grains_.random.between(0.3f, 1);
  grains_.start({.hz = 130, .q = 1.5f, .level = 0.2f * size, .decay_s = 0.03f, .attack_s = 0.001f});
  grains_.start({.hz = 900, .q = 0.7f, .level = 0.16f * square(size), .decay_s = 0.009f});
}

void EngineSound::add(Stereo& out, const EngineScene& scene, float frame_s) {
  if (rpm_ == 0) rpm_ = scene.rpm;
  follow(rpm_, scene.rpm, std::max(frame_s, 0.02f));
  follow(load_, scene.on_limiter ? 1 : scene.load, 0.035f);
  const float revs = ramp(design_.idle_rpm, design_.redline_rpm, rpm_);
  const float firing = follow(firing_, spark(scene), 0.008f);

  // No engine is quite steady, least of all at idle, which also hides the loops' length.
  const float hunt = 1 + mix(0.003f, 0.012f, ramp(0.15f, 0, revs)) * hunting_.next_block(2.5f);
  Mono block = player_.play(*bank_, rpm_ * hunt, load_ * mix(0.4f, 1.0f, firing));
  // A recorded bank may have no loops for a shut throttle.
  muffle_.tune(is_recorded_ ? 1200 * std::exp2(3.5f * load_) : 14'000);
  for (float& sample : block) sample = muffle_.step(sample);
  fader_.aim(mix(0.1f, 0.15f, design_.openness) * mix(0.6f, 1.0f, revs) * mix(0.5f, 1.0f, load_) *
             mix(0.3f, 1.0f, firing) * ramp(0, design_.idle_rpm / 2, rpm_));
  fader_.add(block, out);

  add_turbo(out, scene, revs);
  add_backfires(revs);
  const float boost = scene.boosting ? 1 + 0.3f * flame_.next_block(22) : 0;
  boost_roar_.add(out, 240, 0.7f, 0.055f * boost);
  boost_hiss_.add(out, 3800, 0.8f, 0.022f * boost);
  // Reverse gear has straight teeth.
  whine_.add(out, 60 + 130 * scene.reversing_m_s, std::array{1.0f, 0.5f, 0.2f},
             0.012f * ramp(0.3f, 5, scene.reversing_m_s));
  grains_.add(out);
}

}  // namespace lowbeam
