#include "audio/traffic_sound.hpp"

#include "audio/engine_bank.hpp"

namespace lowbeam {
namespace {

constexpr EngineDesign everyday{
    .layout = layout_named("four"), .redline_rpm = 2600, .openness = 0.3f};

EngineDesign as_diesel(EngineDesign design) {
  design.diesel = true;
  return design;
}

}  // namespace

float passer_rpm(uint32_t id, float speed_m_s) {
  return (800 + 800 * ramp(0, 6, speed_m_s) + 35 * speed_m_s) *
         mix(0.88f, 1.15f, unit_from_hash(hash_pair(1, id)));
}

TrafficSound::TrafficSound()
    : petrol_(generate_bank(everyday, 2)), diesel_(generate_bank(as_diesel(everyday), 2)) {
  for (uint32_t i = 0; i < sources_.size(); ++i) sources_[i].tyres = NoiseBand(60 + i);
}

void TrafficSound::add_car(Stereo& out, Source& source, float wetness) const {
  const Passer& car = source.heard;
  const float horn_hz = mix(340.0f, 500.0f, unit_from_hash(hash_pair(2, car.id)));
  source.horn.add(out, horn_hz * car.doppler, car.honking ? std::sqrt(car.nearness) : 0, car.pan);
  if (!source.fader.aim(car.nearness, car.pan)) return;
  const float moving = ramp(0, 8, car.speed_m_s);
  const float engine_level = mix(0.03f, 0.08f, moving);
  const float tyre_level = 0.075f * std::min(car.speed_m_s / 20, 1.5f);
  Mono block = source.engine.play(car.id % 4 == 3 ? diesel_ : petrol_,
                                  passer_rpm(car.id, car.speed_m_s), 0.7f * moving, car.doppler);
  source.tyres.tune(mix(850.0f, 2400.0f, wetness) * car.doppler, mix(1.3f, 0.6f, wetness));
  source.distance.tune(900 + 9000 * car.nearness);
  for (float& sample : block) {
    sample = source.distance.step(sample * engine_level + source.tyres.next() * tyre_level);
  }
  source.fader.add(block, out);
}

void TrafficSound::add(Stereo& out, const SoundScene& scene) {
  const float glide_s = std::max(scene.frame_s, 0.02f);
  for (size_t i = 0; i < sources_.size(); ++i) {
    Passer& heard = sources_[i].heard;
    const Passer& given = scene.passers[i];
    if (heard.id == given.id) {
      follow(heard.nearness, given.nearness, glide_s);
      heard.honking = given.honking;
      follow(heard.pan, given.pan, glide_s);
      follow(heard.doppler, given.doppler, glide_s);
      follow(heard.speed_m_s, given.speed_m_s, glide_s);
    } else if (follow(heard.nearness, 0, 0.02f) < 1e-4f) {  // one car fades before the next starts
      heard = given;
      heard.nearness = 0;
    }
    add_car(out, sources_[i], scene.road.wetness);
  }
}

}  // namespace lowbeam
