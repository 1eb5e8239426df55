#include <chrono>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include <SDL3/SDL.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "app/native_sound.hpp"
#include "audio/traffic_sound.hpp"
#include "audio/wav.hpp"
#include "game/drive.hpp"
#include "game/locale.hpp"
#include "hearing.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

constexpr float silence_db = -80;

Spectrum steady(Volume which, const std::function<void(Moment&)>& stage) {
  return Spectrum(part(record(2.5f, only(which), stage).left, 1.2f, 2.5f));
}

Spectrum tyres(float speed_m_s, Surface surface, float slide_m_s = 0, float soak = 0) {
  return steady(Volume::Effects, [&](Moment& now) {
    now.snapshot.car.velocity.z = speed_m_s;
    now.snapshot.weather.soak = soak;
    now.snapshot.car.wheels.fill({.surface = surface, .slide_m_s = slide_m_s});
  });
}

TEST(Sound, APassingCarCrossesTheEarsAndDropsInPitchAsDopplerSays) {
  constexpr float speed_m_s = 25;
  const Take take = record(5, only(Volume::Effects), [](Moment& now) {
    now.traffic.push_back({.id = 1,
                           .pose = {{speed_m_s * (2.5f - now.time_s), 0, -2}},
                           .velocity = {-speed_m_s, 0, 0}});
  });
  const float own_hz = passer_rpm(1, speed_m_s) / 30;
  EXPECT_NEAR(Spectrum(part(take.left, 0.3f, 1.6f)).peak_hz(), own_hz * 343 / (343 - speed_m_s), 1);
  EXPECT_NEAR(Spectrum(part(take.left, 3.4f, 4.7f)).peak_hz(), own_hz * 343 / (343 + speed_m_s), 1);
  EXPECT_GT(level_db(part(take.left, 1, 2)), level_db(part(take.right, 1, 2)) + 6);
  EXPECT_GT(level_db(part(take.right, 3, 4)), level_db(part(take.left, 3, 4)) + 6);
  EXPECT_GT(level_db(part(take.left, 2.3f, 2.7f)), level_db(part(take.left, 0.3f, 0.7f)) + 15);
}

TEST(Sound, TrafficHonksButIsNotHeardFromATunnelBelow) {
  const auto horn_db = [](bool honking, bool is_underground) {
    const auto stage = [=](Moment& now) {
      now.traffic.push_back(
          {.pose = {{0, 0, 15}}, .honking = honking, .is_underground = is_underground});
    };
    return steady(Volume::Effects, stage).band_db(1500, 3500);
  };
  EXPECT_GT(horn_db(true, false), horn_db(false, false) + 20);
  EXPECT_LT(horn_db(true, true), silence_db);
}

TEST(Sound, TheNearestCarsAreHeardAndKeepTheirPlaces) {
  std::vector<TrafficSnapshot> cars(40);
  for (uint32_t id = 0; id < cars.size(); ++id) {
    cars[id] = {.id = id, .pose = {{0, 0, 205 - 5 * id}}};
  }
  Listener listener;
  Snapshot snapshot;
  const auto heard_next = [&] {
    snapshot.time_s += 0.1;
    snapshot.traffic = cars;
    std::vector<uint32_t> ids;
    for (const Passer& passer : listener.hear(snapshot, {}).passers) ids.push_back(passer.id);
    return ids;
  };
  heard_next();
  const std::vector<uint32_t> ids = heard_next();
  EXPECT_GE(std::ranges::min(ids), 33);
  EXPECT_EQ(std::ranges::max(ids), 39);
  std::ranges::reverse(cars);
  EXPECT_EQ(heard_next(), ids);
}

TEST(Sound, TyresTellSpeedSlideSurfaceAndWet) {
  const Spectrum rolling = tyres(20, Surface::Asphalt);
  const float squeal_db = tyres(20, Surface::Asphalt, 6).band_db(650, 1100);
  EXPECT_LT(tyres(0, Surface::Gravel).band_db(0, 20'000), silence_db);
  EXPECT_GT(tyres(55, Surface::Asphalt).band_db(0, 20'000), rolling.band_db(0, 20'000) + 6);
  EXPECT_GT(squeal_db, rolling.band_db(650, 1100) + 15);
  EXPECT_LT(tyres(20, Surface::Asphalt, 6, 1).band_db(650, 1100), squeal_db - 8);
  EXPECT_LT(tyres(20, Surface::Grass, 6).band_db(650, 1100), squeal_db - 12);
  EXPECT_GT(tyres(20, Surface::Gravel).band_db(2000, 8000), rolling.band_db(2000, 8000) + 6);
  EXPECT_GT(tyres(20, Surface::Asphalt, 0, 1).band_db(3000, 9000), rolling.band_db(3000, 9000) + 6);
}

TEST(Sound, RainHissesInTheOpenAndDrumsUnderARoof) {
  const auto rain = [](bool sheltered) {
    return steady(Volume::Ambience, [=](Moment& now) {
      now.snapshot.weather.rain = 1;
      now.place.sheltered = sheltered;
    });
  };
  const Spectrum open = rain(false);
  const Spectrum under = rain(true);
  EXPECT_LT(under.band_db(2500, 12'000), open.band_db(2500, 12'000) - 12);
  EXPECT_GT(under.band_db(100, 400), open.band_db(100, 400) + 6);
}

TEST(Sound, AStationsCanopyIsARoofAndTheRoadBesideItIsNot) {
  const World world = station_world();
  Simulation simulation(world, coupe());
  run_for(simulation, 0.3f);
  EXPECT_FALSE(locale_of(simulation).sheltered);
  EXPECT_FALSE(locale_of(simulation).in_city);
  put_car(simulation, on_map(world.sites[0].service_bay.value_or(Vec3{0})), 0);
  run_for(simulation, 0.3f);
  EXPECT_TRUE(locale_of(simulation).sheltered);
}

TEST(Sound, ATunnelIsARoofAndADeckIsOneOnlyFromBelow) {
  Simulation simulation(metro(), coupe());
  const auto sheltered_at = [&](Vec3 place) {
    SimState state = simulation.state();
    state.car = car_at(coupe(), {place}, 0);
    simulation.restore(state);
    return locale_of(simulation).sheltered;
  };
  const auto first = [](Level level, auto is_far_in) {
    for (const RoadSample& sample : metro().roads().samples()) {
      if (sample.level == level && is_far_in(sample.height_m)) {
        return at_height(sample.position, sample.height_m);
      }
    }
    throw std::runtime_error("the city has no such road");
  };
  const Vec3 deck = first(Level::Deck, [](float y) { return y > 6 && y < 9; });
  EXPECT_TRUE(sheltered_at(first(Level::Tunnel, [](float y) { return y < -6; })));
  EXPECT_FALSE(sheltered_at(deck));
  EXPECT_TRUE(sheltered_at({deck.x, 0, deck.z}));
}

TEST(Sound, InsectsSingOnlyOnDryNightsOutOfTown) {
  const auto song_db = [](float daylight, float rain, bool in_city) {
    const Spectrum spectrum = steady(Volume::Ambience, [=](Moment& now) {
      now.snapshot.weather.daylight = daylight;
      now.snapshot.weather.rain = rain;
      now.place.in_city = in_city;
    });
    return spectrum.band_db(3800, 5200) - spectrum.band_db(2400, 3800);
  };
  EXPECT_GT(song_db(0, 0, false), 12);
  EXPECT_LT(song_db(1, 0, false), 0);
  EXPECT_LT(song_db(0, 0.3f, false), 0);
  EXPECT_LT(song_db(0, 0, true), 0);
}

TEST(Sound, ThunderFollowsLightningEvenWithFlashesOff) {
  Drive drive(airfield(), {.forecast = Forecast::Storm}, false);
  drive.shows_flashes = false;
  while (drive.snapshot().weather.since_lightning_s > 1) drive.advance(0.1);
  const Take take = record(6, only(Volume::Ambience), [&](Moment& now) {
    if (now.time_s >= 1) now.snapshot.weather = drive.snapshot().weather;
  });
  const auto rumble_db = [&](float from_s, float to_s) {
    return Spectrum(part(take.left, from_s, to_s)).band_db(30, 200);
  };
  EXPECT_LT(rumble_db(1, 1.35f), -45);
  EXPECT_GT(rumble_db(2, 6), -30);
}

Take after_event(EventKind kind, float speed_m_s) {
  return record(1, only(Volume::Effects), [=](Moment& now) {
    if (now.time_s == 0.25f) now.events.push_back({.kind = kind, .speed_m_s = speed_m_s});
  });
}

TEST(Sound, EveryEventIsHeardAndHarderBlowsAreLouder) {
  for (auto kind = 0; kind <= static_cast<int>(EventKind::Repair); ++kind) {
    const Take take = after_event(static_cast<EventKind>(kind), 5);
    EXPECT_EQ(peak_of(part(take.left, 0, 0.24f)), 0) << kind;
    EXPECT_GT(peak_of(take.left), 0.03f) << kind;
  }
  EXPECT_GT(level_db(after_event(EventKind::Blow, 15).left),
            level_db(after_event(EventKind::Blow, 0.6f).left) + 6);
  const Spectrum glass(after_event(EventKind::GlassShatters, 5).left);
  EXPECT_GT(glass.band_db(2500, 12'000), glass.band_db(0, 1000) + 10);
}

TEST(Sound, EverythingAtOnceDoesNotClip) {
  const Take take = record(3, {}, [](Moment& now) {
    CarSnapshot& car = now.snapshot.car;
    car.engine_rpm = 7000;
    car.throttle = 1;
    car.horn = car.boosting = true;
    car.velocity.z = 90;
    car.wheels.fill({.slide_m_s = 30});
    now.snapshot.weather = {.rain = 1, .since_lightning_s = wrap(now.time_s, 0.5f)};
    now.place.sheltered = true;
    for (uint32_t i = 0; i < 90; ++i) {
      now.events.push_back({.kind = static_cast<EventKind>(i % 9), .speed_m_s = 70});
      now.traffic.push_back({.id = i, .pose = now.snapshot.camera.pose, .velocity = {40, 0, 0}});
    }
  });
  for (const Samples& channel : {take.left, take.right}) {
    EXPECT_NEAR(peak_of(channel), Limiter::ceiling - 0.05f, 0.0501f);
    // Turned down, not flattened.
    EXPECT_LT(std::ranges::count_if(channel, [](float x) { return std::abs(x) > 0.88f; }),
              std::ssize(channel) / 500);
  }
}

// The horn is smooth, so any step in it is the mixer's.
TEST(Sound, PausesAndVolumesFadeWithoutClicks) {
  const Take take = record(4, only(Volume::Effects), [](Moment& now) {
    now.snapshot.car.horn = true;
    if (now.time_s > 1 && now.time_s < 2) now.snapshot.time_s = 1;
    if (now.time_s > 3) now.volumes[Volume::Master] = 0.5f;
    if (now.time_s > 3.5f) now.volumes[Volume::Effects] = 0;
  });
  const float full_db = level_db(part(take.left, 0.5f, 1));
  EXPECT_GT(full_db, -26);
  EXPECT_EQ(peak_of(part(take.left, 1.3f, 2)), 0);
  EXPECT_NEAR(level_db(part(take.left, 2.2f, 3)), full_db, 0.3f);
  EXPECT_NEAR(level_db(part(take.left, 3.2f, 3.5f)), full_db - 12, 0.3f);
  EXPECT_EQ(peak_of(part(take.left, 3.8f, 4)), 0);
  EXPECT_LT(sharpest_edge(take.left), 1.2f * sharpest_edge(part(take.left, 0.5f, 1)));
}

TEST(Sound, SimSavesADriveAsAWavFile) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / std::format("lowbeam-test-{}.wav", getpid());
  const std::string command = std::format("'{}' sim forest --seconds 2.5 --wav '{}' >/dev/null",
                                          LOWBEAM_PROGRAM, path.string());
  ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
  const Recording drive =
      read_wav((std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str());
  remove(path);
  EXPECT_EQ(drive.samples.size(), 120'000);
  EXPECT_GT(level_db(drive.samples), -30);
}

TEST(Sound, ReachesAnSdlDeviceAndNeedsNone) {
  SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "none-such", SDL_HINT_OVERRIDE);
  const SoundScene scene{.running = true, .engine = {.rpm = 3000, .load = 1}};
  NativeSound deaf;
  EXPECT_FALSE(deaf.has_device());
  deaf.play(scene, nullptr);

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / std::format("lowbeam-test-{}.raw", getpid());
  SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "disk", SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, path.c_str());
  SDL_SetHint(SDL_HINT_AUDIO_FORMAT, "F32");
  SDL_SetHint(SDL_HINT_AUDIO_FREQUENCY, "48000");
  {
    NativeSound sound;
    ASSERT_TRUE(sound.has_device());
    sound.play(scene, nullptr);
    while (file_size(path) < 2 * sizeof(float) * sample_rate_hz) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
  SDL_Quit();
  size_t bytes = 0;
  void* samples = SDL_LoadFile(path.c_str(), &bytes);
  Take take;
  take.append(std::span(static_cast<float*>(samples), bytes / sizeof(float) / 2 * 2));
  SDL_free(samples);
  remove(path);
  EXPECT_NEAR(Spectrum(take.right).peak_hz(), 200, 2);
}

}  // namespace
}  // namespace lowbeam
