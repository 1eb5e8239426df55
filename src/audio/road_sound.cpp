#include "audio/road_sound.hpp"

namespace lowbeam {
namespace {

// 1 at 30 m/s. It rises more gently than real road noise, which would be lost in town.
float pace_of(float speed_m_s) { return std::min(speed_m_s / 30, 1.7f); }

}  // namespace

void RoadSound::add_asphalt(Stereo& out, const RoadScene& scene) {
  const float rolling = scene.asphalt.rolling * pace_of(speed_m_s_);
  const float dry = 1 - 0.85f * scene.wetness;
  follow(slide_, scene.asphalt.sliding, 0.05f);
  tread_.add(out, 650 + 6 * speed_m_s_, 1.1f, 0.013f * rolling);
  spray_.add(out, 3000, 0.6f, scene.wetness * (0.018f * rolling + 0.03f * slide_));
  skid_.add(out, 1300, 1.5f, 0.03f * slide_);
  for (Squeal& squeal : squeals_) {
    const float bend = 0.06f * squeal.drift.next_block(3) + 0.03f * squeal.flutter.next_block(70);
    const float level = 0.085f * dry * slide_ * (1 + 0.6f * squeal.strength.next_block(16));
    squeal.tone.add(out, squeal.hz * (1.08f - 0.16f * slide_ + bend),
                    std::array{1.0f, 0.45f, 0.22f, 0.08f}, level, squeal.pan);
  }
}

void RoadSound::add_loose_ground(Stereo& out, const RoadScene& scene) {
  const float pace = std::sqrt(pace_of(speed_m_s_)) * ramp(0, 1, speed_m_s_);
  const float gravel = scene.gravel.rolling * pace + scene.gravel.sliding;
  const float grass = scene.grass.rolling * pace + scene.grass.sliding;
  const float bumps = 1 + 0.7f * bumps_.next_block(4 + 0.4f * speed_m_s_);
  rumble_.add(out, 85 + speed_m_s_, 1,
              0.014f * scene.asphalt.rolling * pace + 0.03f * (gravel + grass) * bumps);
  loose_.add(out, 1100, 0.6f, 0.016f * gravel);
  swish_.add(out, 2600, 0.6f, 0.011f * grass * bumps);
  const float crunch = 0.05f * std::sqrt(gravel);
  grains_.scatter(420 * gravel, {.hz = 2000, .q = 2, .level = crunch, .decay_s = 0.003f}, 1.3f);
  // Stones thrown into the arches.
  grains_.scatter(9 * gravel, {.hz = 900, .q = 9, .level = 2 * crunch, .decay_s = 0.012f}, 0.8f);
}

void RoadSound::add_wind(Stereo& out) {
  const float force = square(std::min(speed_m_s_ / 60, 1.3f));
  const float gust = gusts_.next_block(1.3f);
  buffet_.add(out, 130 + 25 * gust, 0.7f, 0.045f * force * (1 + 0.4f * gust));
  rush_.add(out, (500 + 14 * speed_m_s_) * (1 + 0.15f * gust), 0.5f, 0.028f * force);
}

void RoadSound::add_scrape(Stereo& out, const RoadScene& scene) {
  const float force = std::sqrt(ramp(0, 20, scene.scrape_m_s));
  const float judder = judder_.next_block(35);
  grind_.add(out, 520, 0.9f, 0.07f * force * (1 + 0.6f * judder), scene.scrape_pan);
  screech_.add(out, 2500 + 250 * judder, 14, 0.04f * force, scene.scrape_pan);
  grains_.scatter(160 * force, {.hz = 3200, .q = 6, .level = 0.11f * force, .decay_s = 0.006f}, 1);
}

void RoadSound::add(Stereo& out, const RoadScene& scene, float frame_s) {
  follow(speed_m_s_, scene.speed_m_s, std::max(frame_s, 0.05f));
  add_asphalt(out, scene);
  add_loose_ground(out, scene);
  add_wind(out);
  add_scrape(out, scene);
  horn_.add(out, scene.horn_hz, scene.horn_hz > 0 ? 1 : 0);
  grains_.add(out);
}

}  // namespace lowbeam
