#include "audio/cues.hpp"

namespace lowbeam {
namespace {

// Puts each grain of a cue where the cue is.
struct Stage {
  const Cue& cue;
  Grains& grains;

  Grain placed(Grain grain) const {
    grain.level *= cue.nearness;
    grain.pan += cue.pan;
    return grain;
  }
  void one(Grain grain) const {
    grain.hz *= grains.random.between(0.9f, 1.1f);
    grains.start(placed(grain));
  }
  void many(float count, float seconds, const Grain& typical, float octaves) const {
    grains.shower(static_cast<int>(count), seconds, placed(typical), octaves);
  }
};

// The body's thud and the panels' bang; then, if it is hard, metal folding for as long as it takes.
void blow(const Stage& stage, float force) {
  stage.one({.hz = 70, .level = 0.2f + 0.4f * force, .decay_s = 0.07f, .attack_s = 0.002f});
  stage.one({.hz = 190, .q = 1, .level = 0.1f + 0.25f * force, .decay_s = 0.04f + 0.07f * force});
  stage.one({.hz = 1300, .q = 0.6f, .level = 0.26f * force, .decay_s = 0.02f + 0.04f * force});
  stage.many(3 + 6 * force, 0.02f,
             {.hz = 520, .q = 25, .level = 0.04f + 0.1f * force, .decay_s = 0.09f}, 1.3f);
  stage.many(48 * force, 0.1f + 0.55f * force,
             {.hz = 1500, .q = 3, .level = 0.3f * force, .decay_s = 0.018f}, 1.6f);
  stage.one(
      {.hz = 700, .q = 0.7f, .level = 0.14f * square(force), .decay_s = 0.17f, .attack_s = 0.02f});
}

// The burst, then pieces ringing on the road.
void shatter(const Stage& stage) {
  stage.one({.hz = 4200, .q = 0.7f, .level = 0.2f, .decay_s = 0.07f});
  stage.many(16, 0.2f, {.hz = 5000, .q = 4, .level = 0.16f, .decay_s = 0.015f}, 0.8f);
  stage.many(44, 1.1f, {.hz = 5600, .level = 0.11f, .decay_s = 0.03f, .delay_s = 0.03f}, 0.9f);
}

// The flash arrives at once and the sound later, with less of its treble the further it has come.
// It rolls because the bolt is kilometres long.
void thunder(const Stage& stage, float closeness) {
  const float delay_s = mix(3.0f, 0.4f, closeness);
  const float crack = 0.3f * square(closeness);
  stage.many(14, 0.5f,
             {.hz = 900,
              .q = 0.5f,
              .level = crack,
              .decay_s = 0.06f,
              .attack_s = 0.004f,
              .delay_s = delay_s},
             1);
  stage.one(
      {.hz = 75, .q = 0.8f, .level = 0.16f, .decay_s = 1.3f, .attack_s = 0.1f, .delay_s = delay_s});
  stage.many(14, 4.5f,
             {.hz = mix(110.0f, 190.0f, closeness),
              .q = 0.9f,
              .level = 0.3f,
              .decay_s = 0.4f,
              .attack_s = 0.07f,
              .delay_s = delay_s},
             0.9f);
}

// A ratchet, then a rising chime.
void repair(const Stage& stage) {
  for (int click = 0; click < 7; ++click) {
    stage.one({.hz = 2400, .q = 5, .level = 0.07f, .decay_s = 0.006f, .delay_s = ratio(click, 24)});
  }
  stage.grains.start(
      {.hz = 880, .level = 0.06f, .decay_s = 0.15f, .attack_s = 0.003f, .delay_s = 0.35f});
  stage.grains.start(
      {.hz = 1320, .level = 0.06f, .decay_s = 0.25f, .attack_s = 0.003f, .delay_s = 0.47f});
}

// Notes one after another, of which the last rings on.
void tune(const Stage& stage, std::initializer_list<float> notes_hz, float beat_s, float ring_s) {
  float delay_s = 0;
  for (const float& hz : notes_hz) {
    const float decay_s = &hz == notes_hz.end() - 1 ? ring_s : beat_s;
    stage.grains.start(
        {.hz = hz, .level = 0.09f, .decay_s = decay_s, .attack_s = 0.003f, .delay_s = delay_s});
    delay_s += beat_s;
  }
}

}  // namespace

void play(const Cue& cue, Grains& grains) {
  const Stage stage{cue, grains};
  switch (cue.kind) {
    case CueKind::Blow:
      blow(stage, cue.strength);
      break;
    case CueKind::Craze:
      stage.many(12, 0.12f, {.hz = 4000, .q = 3, .level = 0.2f, .decay_s = 0.004f}, 0.8f);
      break;
    case CueKind::Shatter:
      shatter(stage);
      break;
    case CueKind::Latch:
      stage.one({.hz = 1800, .q = 3, .level = 0.1f, .decay_s = 0.008f});
      stage.one({.hz = 310, .q = 12, .level = 0.08f, .decay_s = 0.06f});
      break;
    case CueKind::Tear:
      stage.many(14, 0.22f, {.hz = 1700, .q = 10, .level = 0.16f, .decay_s = 0.025f}, 1);
      stage.one({.hz = 230, .q = 8, .level = 0.1f, .decay_s = 0.12f, .delay_s = 0.1f});
      break;
    case CueKind::Clatter:
      stage.one({.hz = 260, .q = 1.2f, .level = 0.03f + 0.14f * cue.strength, .decay_s = 0.025f});
      stage.many(5, 0.05f,
                 {.hz = 950, .q = 30, .level = 0.04f + 0.14f * cue.strength, .decay_s = 0.06f},
                 1.4f);
      break;
    case CueKind::Shift:
      stage.one({.hz = 95, .level = 0.07f, .decay_s = 0.03f, .attack_s = 0.002f});
      stage.one({.hz = 1100, .q = 4, .level = 0.025f, .decay_s = 0.008f});
      stage.one({.hz = 600, .q = 4, .level = 0.035f, .decay_s = 0.012f, .delay_s = 0.07f});
      break;
    case CueKind::Repair:
      repair(stage);
      break;
    case CueKind::Pip:
      tune(stage, {660}, 0, 0.09f);
      break;
    case CueKind::Chime:
      tune(stage, {990, 1320}, 0.06f, 0.16f);
      break;
    case CueKind::Sparkle:
      tune(stage, {1320, 1665, 1980, 2640}, 0.045f, 0.2f);
      break;
    case CueKind::Fanfare:
      tune(stage, {528, 660, 792, 1056, 792, 1056}, 0.11f, 0.5f);
      break;
    case CueKind::Thunder:
      thunder(stage, cue.strength);
      break;
  }
}

}  // namespace lowbeam
