#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "audio/wav.hpp"
#include "core/error.hpp"
#include "game/car.hpp"
#include "hearing.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;

constexpr float sweep_s = 8;

// From idle to the redline by equal ratios, as a dynamometer would hold it.
float swept_rpm(const EngineDesign& engine, float time_s) {
  return engine.idle_rpm * std::pow(engine.redline_rpm / engine.idle_rpm, time_s / sweep_s);
}

Take sweep(const Voice& voice, float throttle, int fps = 60) {
  const auto stage = [&](Moment& now) {
    now.snapshot.car.engine_rpm = swept_rpm(voice.engine, now.time_s);
    now.snapshot.car.throttle = throttle;
  };
  return record(sweep_s, only(Volume::Engine), stage, voice, fps);
}

void expect_firing_note_throughout(const Voice& voice, const Take& take) {
  constexpr float window_s = 0.17f;
  for (int quarter = 1; ratio(quarter, 4) < sweep_s; ++quarter) {
    const float at_s = ratio(quarter, 4);
    const float firing_hz = voice.engine.firing_hz(swept_rpm(voice.engine, at_s));
    const Spectrum spectrum(part(take.left, at_s - window_s / 2, at_s + window_s / 2));
    ASSERT_NEAR(spectrum.peak_hz(), firing_hz, 0.03f * firing_hz + 4) << at_s << " s";
  }
}

Take held_at(const Voice& voice, float rpm, float throttle = 1) {
  const auto stage = [&](Moment& now) {
    now.snapshot.car.engine_rpm = rpm;
    now.snapshot.car.throttle = throttle;
  };
  return record(2.2f, only(Volume::Engine), stage, voice);
}

TEST(EngineSound, EveryCarsMainPeakIsItsFiringNoteWithNoClippingOrClicks) {
  for (const EmbeddedFile& file : built_in_cars()) {
    const Voice voice = built_in_car(file.name).voice;
    for (const float throttle : {0.0f, 1.0f}) {
      SCOPED_TRACE(std::format("{} at throttle {}", file.name, throttle));
      const Take take = sweep(voice, throttle);
      expect_firing_note_throughout(voice, take);
      EXPECT_LT(peak_of(take.left), Limiter::ceiling);
      EXPECT_GT(level_db(take.left), -32);
      EXPECT_LT(sharpest_edge(take.left), 0.04f * peak_of(take.left));
    }
  }
}

TEST(EngineSound, SoIsEveryLayoutsAtHalfThrottle) {
  for (uint32_t layout = 0; layout < engine_layouts.size(); ++layout) {
    SCOPED_TRACE(engine_layouts[layout].name);
    const Voice voice{{.layout = layout}};
    expect_firing_note_throughout(voice, sweep(voice, 0.5f));
  }
}

// A pure note shows any fault in the playing that a real engine's rasp would hide.
TEST(EngineSound, BlendsSeamsAndSlowFramesAddNoClicksOrGaps) {
  EngineBank bank;
  for (const float rpm : {900.0f, 2000.0f, 5000.0f}) {
    for (const bool loaded : {false, true}) {
      const float cycle = sample_rate_hz * 120 / rpm;
      EngineLoop& loop =
          bank.emplace_back(rpm, loaded, cycle, Samples(static_cast<size_t>(3 * cycle)));
      for (size_t i = 0; i < loop.samples.size(); ++i) {
        loop.samples[i] = std::sin(2 * pi * 8 * ratio(i, cycle) + (loaded ? rpm / 5000 : 0));
      }
    }
  }
  const Voice voice{.engine = {.openness = 0.4f}, .recorded = std::make_shared<EngineBank>(bank)};
  const auto stage = [&](Moment& now) {
    now.snapshot.car.engine_rpm = swept_rpm(voice.engine, now.time_s);
    now.snapshot.car.throttle = wrap(now.time_s, 1) < 0.5f ? 1 : 0;
    now.snapshot.car.on_limiter = now.time_s > 7.5f;
  };
  for (const int fps : {10, 30, 240}) {
    const Take take = record(sweep_s, only(Volume::Engine), stage, voice, fps);
    EXPECT_LT(sharpest_edge(take.left), 0.005f * peak_of(take.left)) << fps;
    for (int tick = 15; tick < 50 * 7; ++tick) {
      ASSERT_GT(level_db(part(take.left, ratio(tick, 50), ratio(tick + 1, 50))), -36) << fps;
    }
  }
}

TEST(EngineSound, ACrossPlaneV8BurblesAndAFlatPlaneOneDoesNot) {
  const auto burble_db = [](uint32_t layout) {
    const Spectrum spectrum(part(held_at({{.layout = layout}}, 3000).left, 0.5f, 2));
    // At 3000 rpm the crank turns at 50 Hz, and uneven banks sound at its odd halves.
    float loudest_db = -200;
    for (const float hz : {75.0f, 125.0f, 175.0f, 225.0f, 275.0f}) {
      loudest_db = std::max(loudest_db, spectrum.band_db(hz - 4, hz + 4));
    }
    return loudest_db - spectrum.band_db(196, 204);
  };
  EXPECT_GT(burble_db(layout_named("v8")), -15);
  EXPECT_LT(burble_db(layout_named("flat-plane-v8")), burble_db(layout_named("v8")) - 8);
}

TEST(EngineSound, LoadIsLouderAndBrighterAndATurboWhistles) {
  const Spectrum shut(part(held_at({}, 4000, 0).left, 1, 2));
  const Spectrum open(part(held_at({}, 4000).left, 1, 2));
  const float louder_db = open.band_db(0, 1500) - shut.band_db(0, 1500);
  EXPECT_GT(louder_db, 4);
  EXPECT_GT(open.band_db(1500, 8000) - shut.band_db(1500, 8000), louder_db + 4);
  const Spectrum turbo(part(held_at({{.turbo = true}}, 4000).left, 2, 2.2f));
  const float whistle_hz = turbo.peak_hz(4500, 7000);
  EXPECT_GT(turbo.band_db(whistle_hz - 50, whistle_hz + 50),
            turbo.band_db(whistle_hz + 400, whistle_hz + 500) + 10);
}

TEST(EngineSound, NoTwoBuiltInCarsShareAnEngine) {
  std::set<std::pair<uint32_t, bool>> engines;
  for (const EmbeddedFile& file : built_in_cars()) {
    const EngineDesign engine = built_in_car(file.name).voice.engine;
    EXPECT_TRUE(engines.emplace(engine.layout, engine.diesel).second) << file.name;
  }
}

using Files = std::map<std::string, std::string>;

Voice voice_of(const std::string& sound, const Files& files = {}) {
  return read_voice(JsonValue::parse(sound), built_in_car().spec.engine,
                    [&](std::string_view name) {
                      if (!files.contains(std::string(name))) {
                        throw InputError("{}: no such file", name);
                      }
                      return files.at(std::string(name));
                    });
}

std::string bytes_of(uint64_t value, size_t size) {
  std::string bytes;
  for (size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  return bytes;
}

std::string chunk(const std::string& name, const std::string& body) {
  return name + bytes_of(body.size(), 4) + body + std::string(body.size() % 2, '\0');
}

struct Encoding {
  uint32_t tag = 1;
  uint32_t bits = 16;
  uint32_t channels = 1;
  uint32_t rate_hz = 44'100;
  bool extensible = false;
};

// A note that stops in mid wave, after a chunk of odd length such as editors leave.
std::string wav_of(float hz, const Encoding& as = {}, float seconds = 0.613f) {
  const uint32_t frame_bytes = as.channels * as.bits / 8;
  std::string format = bytes_of(as.extensible ? 0xfffe : as.tag, 2) + bytes_of(as.channels, 2) +
                       bytes_of(as.rate_hz, 4) + bytes_of(as.rate_hz * frame_bytes, 4) +
                       bytes_of(frame_bytes, 2) + bytes_of(as.bits, 2);
  if (as.extensible) {
    format += bytes_of(22, 2) + bytes_of(as.bits, 6) + bytes_of(as.tag, 8) + bytes_of(0, 8);
  }
  std::string data;
  for (int i = 0; ratio(i, as.rate_hz) < seconds; ++i) {
    const double sample = 0.5 * std::sin(2 * std::numbers::pi * hz * i / as.rate_hz);
    uint64_t bits =
        std::llround(std::ldexp(sample, static_cast<int>(as.bits) - 1)) + (as.bits == 8 ? 128 : 0);
    if (as.tag == 3 && as.bits == 32) bits = std::bit_cast<uint32_t>(static_cast<float>(sample));
    if (as.tag == 3 && as.bits == 64) bits = std::bit_cast<uint64_t>(sample);
    for (uint32_t channel = 0; channel < as.channels; ++channel) {
      data += bytes_of(bits, as.bits / 8);
    }
  }
  return chunk("RIFF", "WAVE" + chunk("LIST", "odd") + chunk("fmt ", format) + chunk("data", data));
}

TEST(RecordedEngine, EveryCommonEncodingReadsAlike) {
  const Recording plain = read_wav(wav_of(100));
  EXPECT_NEAR(peak_of(plain.samples), 0.5f, 0.001f);
  for (const Encoding& as : {Encoding{.bits = 8},
                             {.bits = 24, .channels = 2},
                             {.bits = 32},
                             {.tag = 3, .bits = 32},
                             {.tag = 3, .bits = 64},
                             {.bits = 24, .channels = 6, .extensible = true}}) {
    EXPECT_THAT(read_wav(wav_of(100, as)).samples,
                testing::Pointwise(testing::FloatNear(0.005f), plain.samples));
  }
}

TEST(RecordedEngine, LoopsAreChosenAndPitchedByRevsWithNoSeam) {
  // The upper one is an octave above its firing note, which tells them apart.
  const Voice voice = voice_of(
      R"({"loops": [{"file": "high.wav", "rpm": 4500}, {"file": "low.wav", "rpm": 1500}]})",
      {{"low.wav", wav_of(100)}, {"high.wav", wav_of(600, {.rate_hz = 22'050})}});
  for (const auto& [rpm, hz] : {std::pair{1800.0f, 120.0f}, {4200, 560}, {6000, 800}}) {
    const Take take = held_at(voice, rpm);
    EXPECT_NEAR(Spectrum(part(take.left, 0.5f, 2)).peak_hz(), hz, 2);
    EXPECT_LT(sharpest_edge(take.left), 0.005f * peak_of(take.left));
  }
}

TEST(RecordedEngine, ARealRecordingFollowsTheRevs) {
  const std::ifstream file(std::filesystem::path(LOWBEAM_PROGRAM).parent_path() /
                               "../../../shared/data/audio/engine-marlonhj.wav",
                           std::ios::binary);
  if (!file) GTEST_SKIP() << "the recording is not here";
  const Voice voice = voice_of(R"({"loops": [{"file": "a.wav", "rpm": 2000}]})",
                               {{"a.wav", (std::ostringstream() << file.rdbuf()).str()}});
  const auto note_at = [&](float rpm) {
    return Spectrum(part(held_at(voice, rpm).left, 0.3f, 0.3f + 3600 / rpm)).peak_hz();
  };
  EXPECT_NEAR(note_at(4000) / note_at(2000), 2, 0.08f);
  EXPECT_LT(peak_of(sweep(voice, 1).left), Limiter::ceiling);
}

TEST(RecordedEngine, ABrokenFileIsRefusedWithItsCause) {
  const std::string good = wav_of(100);
  std::string not_a_number = wav_of(100, {.tag = 3, .bits = 32});
  not_a_number.replace(not_a_number.size() - 4, 4, bytes_of(0x7fc00000, 4));
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "not a WAV file"},
           {"OggS" + good, "not a WAV file"},
           {good.substr(0, 9000), "cut short"},
           {good.substr(0, 48), "no \"data\" chunk"},
           {wav_of(100, {.tag = 2}), "compressed"},
           {wav_of(100, {.channels = 0}), "1 to 8 channels"},
           {wav_of(100, {.rate_hz = 500}), "samples a second"},
           {wav_of(100, {.bits = 8, .rate_hz = 8000}, 31), "limit of 30 s"},
           {wav_of(100, {}, 0.05f), "needs 0.240"},
           {wav_of(0), "silent"},
           {not_a_number, "not a usable number"}}) {
    const std::string& wav = bytes;
    const auto read = [&] {
      voice_of(R"({"loops": [{"file": "a.wav", "rpm": 1500}]})", {{"a.wav", wav}});
    };
    EXPECT_THAT(read, testing::ThrowsMessage<InputError>(
                          testing::AllOf(HasSubstr("loops[0].file: a.wav: "), HasSubstr(cause))));
  }
  for (size_t size = 0; size < 60; ++size) EXPECT_THROW(read_wav(good.substr(0, size)), InputError);
  EXPECT_THAT([] { voice_of(R"({"engine": "v7"})"); },
              testing::ThrowsMessage<InputError>(HasSubstr("flat-six")));
}

}  // namespace
}  // namespace lowbeam
