#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "app/native_import.hpp"
#include "app/opening.hpp"
#include "app/options.hpp"
#include "game/proving_ground.hpp"
#include "game/replay.hpp"

// The subcommands of `lowbeam`. Each returns its figures, and throws InputError for bad input.
namespace lowbeam {

class Game;

using Clock = std::chrono::steady_clock;
using Report = nlohmann::ordered_json;

inline double seconds_between(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double>(to - from).count();
}

struct Job {
  std::string world = "forest";
  Options options;
  Int2 size{1280, 720};
  std::filesystem::path out;
  std::filesystem::path record;
  std::filesystem::path replay;
  std::string mission;
  bool proves = false;  // the missions, by driving them
  bool lists_collectibles = false;
  double seconds = 0;  // to drive for, or before the first picture
  double hours = 10;
  bool plants_leak = false;
  double fps = 60;
  uint32_t frames = 1;
  double cross_kmh = 0;
  bool hud = false;
  ImportJob import;
  std::string screen;  // one of `staged_screen_names`, or none
  std::string script;  // for `act_out`, on that screen
  Hands hands = Hands::Keyboard;
  double pixel_ratio = 1;
  bool force = false;
  Track track = Track::Dry;
  double crash_kmh = 0;
  double crash_s = 3;
  Clock::time_point process_start;
};

// `job.world` is a built-in world's name, or a path as `open_paths` takes it.
Opened load_file(const Job& job);
World load_world(const Job& job);
Replay load_replay(const Job& job);
void watch_replay(const Job& job, Game& game);

// `name` is a built-in name, a car file or a glTF model.
Car load_car(const std::string& name);

// What `check` says. Throws InputError, naming `source`, for a world that fails.
Report report_world(const World& world, std::string_view source);

// Refuses a `path` that `flag` could not write, before any work is done.
void check_destination(std::string_view flag, const std::filesystem::path& path,
                       std::string_view extension);

Report run_play(const Job& job);
Report run_render(const Job& job);
Report run_sim(const Job& job);
Report run_bench(const Job& job);
Report run_bench_edits(const Job& job);
Report run_bench_features(const Job& job);
Report run_soak(const Job& job);
Report run_check(const Job& job);
Report run_missions(const Job& job);
Report run_test_car(const Job& job);
Report run_import(const Job& job);
Report run_template(const Job& job);

}  // namespace lowbeam
