#include "audio/ambience.hpp"

namespace lowbeam {

// In the open, rain hisses on the ground and taps on the car. Under a roof the hiss is far off and
// dull, the roof drums, and its edges drip.
void Ambience::add_rain(Stereo& out) {
  const float open = 1 - shelter_;
  const float level = std::sqrt(rain_) * (1 + 0.2f * squalls_.next_block(0.4f));
  downpour_.add(out, mix(3000.0f, 1300.0f, shelter_), 0.5f, level * mix(0.018f, 0.004f, shelter_));
  wash_.add(out, 900, 0.5f, 0.012f * level * rain_ * open);
  drumming_.add(out, 240, 1, 0.02f * level * shelter_);
  grains.scatter(260 * rain_ * open, {.hz = 2800, .q = 2.5f, .level = 0.05f, .decay_s = 0.002f},
                 1.2f);
  grains.scatter(45 * rain_ * open, {.hz = 750, .q = 6, .level = 0.05f, .decay_s = 0.008f}, 0.7f);
  grains.scatter(120 * rain_ * shelter_, {.hz = 380, .q = 4, .level = 0.04f, .decay_s = 0.012f},
                 0.8f);
  grains.scatter(5 * level * shelter_, {.hz = 1500, .level = 0.03f, .decay_s = 0.012f}, 0.6f);
}

// Each field cricket has its own note and place, and chirps in three or four pulses.
void Ambience::add_insects(Stereo& out) {
  chorus_.add(out, 4700, 22, 0.003f * insects_);
  for (size_t cricket = 0; cricket < until_chirp_s_.size(); ++cricket) {
    until_chirp_s_[cricket] -= block_s;
    if (until_chirp_s_[cricket] > 0) continue;
    Random nature{hash_pair(7, cricket)};
    Grain pulse{.hz = nature.between(3900, 5100),
                .level = insects_ * nature.between(0.03f, 0.1f),
                .decay_s = 0.006f,
                .attack_s = 0.008f,
                .pan = ratio(2 * cricket + 1, until_chirp_s_.size()) - 1};
    const float rest_s = grains.random.chance(0.07f) ? grains.random.between(1, 5) : 0;
    until_chirp_s_[cricket] = nature.between(0.33f, 0.6f) + grains.random.spread(0.03f) + rest_s;
    for (size_t i = 0; i < 3 + cricket % 2; ++i) {
      pulse.delay_s = ratio(i, 29);
      grains.start(pulse);
    }
  }
}

void Ambience::add(Stereo& out, const AmbienceScene& scene) {
  follow(rain_, scene.rain, 0.3f);
  follow(shelter_, scene.place.sheltered ? 1 : 0, 0.15f);
  follow(insects_, scene.insects, 0.5f);
  add_rain(out);
  add_insects(out);
  // Far traffic, or wind in the trees.
  const float swell = 1 + 0.5f * breeze_.next_block(0.25f);
  air_.add(out, scene.place.in_city ? 140 : 450 * swell, 0.6f,
           (scene.place.in_city ? 0.007f : 0.002f) * swell);
  grains.add(out);
}

}  // namespace lowbeam
