#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "audio/voice.hpp"

// What there is to hear at one moment. It is small plain data, since it crosses to the thread that
// mixes: in a browser, as bytes. A `pan` runs from -1 on the left to 1, and other shares from 0
// to 1.
namespace lowbeam {

enum class Volume : uint8_t { Master, Engine, Effects, Ambience };
inline constexpr std::array<std::string_view, 4> volume_options{
    "volume", "engine-volume", "effects-volume", "ambience-volume"};

// Each from 0 to 1, as a slider shows it.
struct Volumes {
  std::array<float, volume_options.size()> shares{1, 1, 1, 1};

  float& operator[](Volume which) { return shares[static_cast<size_t>(which)]; }
  float operator[](Volume which) const { return shares[static_cast<size_t>(which)]; }
};

struct EngineScene {
  EngineDesign design;
  float rpm = 0;
  float load = 0;
  float health = 1;
  float reversing_m_s = 0;
  bool on_limiter = false;
  bool boosting = false;
};

// Shares of the four tyres.
struct TyreScene {
  float rolling = 0;
  float sliding = 0;
};

struct RoadScene {
  float speed_m_s = 0;
  TyreScene asphalt;
  TyreScene gravel;
  TyreScene grass;
  float wetness = 0;
  float scrape_m_s = 0;
  float scrape_pan = 0;
  float horn_hz = 0;  // zero unless it is sounding
};

struct Locale {
  bool sheltered = false;
  bool in_city = false;
};

struct AmbienceScene {
  float rain = 0;
  float insects = 0;
  Locale place;
};

// A car of the traffic. It keeps its place in the list for as long as it is heard.
struct Passer {
  uint32_t id = 0;
  float nearness = 0;  // zero for an empty place
  float pan = 0;
  float doppler = 1;  // the pitch heard over the pitch made
  float speed_m_s = 0;
  bool honking = false;
};

enum class CueKind : uint8_t {
  Blow,
  Craze,
  Shatter,
  Latch,
  Tear,
  Clatter,
  Shift,
  Repair,
  Thunder,
  Pip,
  Chime,
  Sparkle,
  Fanfare
};

// Something heard once.
struct Cue {
  CueKind kind = CueKind::Blow;
  float strength = 0;
  float nearness = 1;
  float pan = 0;
};

struct SoundScene {
  bool running = false;  // false fades out, and holds every sound where it is
  float frame_s = 0;     // since the scene before, and so how long to glide to this one
  Volumes volumes;
  float nearness = 1;  // of the player's car
  EngineScene engine;
  RoadScene road;
  AmbienceScene ambience;
  std::array<Passer, 6> passers;
  // The latest cues, as a ring, so none is lost with a scene that the mixer never saw.
  std::array<Cue, 16> cues;
  uint32_t cues_so_far = 0;

  void add(const Cue& cue) { cues[cues_so_far++ % cues.size()] = cue; }
};

static_assert(std::is_trivially_copyable_v<SoundScene>);
static_assert(offsetof(SoundScene, running) == 0, "web/sound.js reads it there");

}  // namespace lowbeam
