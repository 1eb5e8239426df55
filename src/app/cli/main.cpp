#include <ctime>
#include <iostream>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/import_flags.hpp"
#include "app/cli/staged_screens.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/user_text.hpp"

namespace lowbeam {
namespace {

constexpr int bad_input_exit = 2;
constexpr double max_seconds = 86'400;

// `rows` are objects, each with some of the keys of the fullest.
void print_table(const Report& rows) {
  if (rows.empty()) return;
  std::vector<std::string> lines(rows.size() + 1);
  const Report* fullest = &rows.front();
  for (const Report& row : rows) {
    if (row.size() > fullest->size()) fullest = &row;
  }
  for (const auto& column : fullest->items()) {
    const size_t start = std::ranges::max(lines, {}, &std::string::size).size();
    for (std::string& line : lines) line.resize(start == 0 ? 0 : start + 2, ' ');
    lines[0] += column.key();
    for (size_t i = 0; i < rows.size(); ++i) {
      const Report cell = rows[i].value(column.key(), Report(""));
      lines[i + 1] += cell.is_string() ? one_line(cell.get<std::string>()) : cell.dump();
    }
  }
  for (const std::string& line : lines) std::cout << line << '\n';
}

// One subcommand, with the job that its flags fill in.
class Subcommand {
 public:
  Subcommand(CLI::App& app, const std::string& name, const std::string& summary,
             Report (*run)(const Job&), Job defaults)
      : parser_(app.add_subcommand(name, summary)), run_(run), job_(std::move(defaults)) {
    parser_->add_flag("--json", json_, "Print the result as one JSON value");
  }
  Subcommand(const Subcommand&) = delete;
  Subcommand& operator=(const Subcommand&) = delete;

  Subcommand& with_world() {
    parser_->add_option(
        "WORLD", job_.world,
        "forest (the default), metro, coast, a world's file or folder, or a map or heightmap");
    add_setting("seed", "N", "Varies the scatter and the autopilot's route");
    add_setting("spawn", "X,Z[,HEIGHT]", "Start on the road nearest to this place, in metres");
    return *this;
  }

  Subcommand& with_folder() {
    parser_->add_option("--out", job_.out, "The folder to write")->type_name("FOLDER")->required();
    parser_->add_flag("--force", job_.force, "Replace the files that it wrote there before");
    return *this;
  }

  Subcommand& with_map() {
    ImportJob& import = job_.import;
    parser_->add_option(
        "MAP", import.files,
        "OpenStreetMap's XML or PBF, or a picture in the colours of lowbeam template");
    parser_
        ->add_option("--height", import.heights,
                     "A PNG, GeoTIFF, .hgt, .r16 or .r32; again for each tile that a map lies on")
        ->type_name("FILE")
        ->allow_extra_args(false);
    for (const ImportFlag& flag : import_flags()) {
      add_value(flag.name, flag.form, flag.help,
                [&import, flag](const std::string& text) { flag.take(import, text); });
    }
    return with_folder();
  }

  Subcommand& with_car(const std::string& name) {
    const auto take = [this, name](const std::string& text) {
      job_.options.given.emplace_back("car");
      job_.options.car =
          name == "--car" ? naming_errors(name, [&] { return load_car(text); }) : load_car(text);
    };
    parser_
        ->add_option_function<std::string>(name, take,
                                           list_built_in_cars() + ", a car file, or a glTF model")
        ->type_name("CAR")
        ->take_last();
    return *this;
  }

  Subcommand& with_track() {
    add_value("surface", "KIND", "dry (the default), wet or gravel",
              [this](const std::string& text) {
                job_.track = static_cast<Track>(parse_choice("surface", text, track_names));
              });
    return with_car("CAR");
  }

  Subcommand& with_controls() {
    add_setting(
        "assists", "LIST",
        "arcade (the default), simulation, none, or any of abs,traction,stability,counter-steer");
    add_setting("gears", "KIND", "automatic (the default) or manual");
    add_setting("title", "on|off", "Whether to start at the title, or at the wheel");
    return *this;
  }

  Subcommand& with_drive() {
    with_world();
    add_setting("traffic", "N", "How many other cars there are, up to 50000");
    with_car("--car");
    add_setting("time", "HH:MM", "The hour at the start");
    add_setting("time-scale", "N", "How fast the clock runs, up to 3600; 0 stops it (default 1)");
    add_setting("rain", "0..1", "From dry to a downpour");
    add_setting("weather", "KIND", "steady (the default), changing or storm");
    add_setting("occlusion", "on|off", "Whether to skip what a city's buildings hide");
    add_setting("flashes", "on|off", "Whether lightning flashes, and lamps flicker");
    add_setting("gloom", "0..1", "How far the fog closes in");
    add_setting("quality", "TIER", "eco, low, medium, high or auto");
    return *this;
  }

  Subcommand& with_size() {
    add_value("size", "WxH", std::format("In pixels (default {}x{})", job_.size.x, job_.size.y),
              [this](const std::string& text) { job_.size = parse_size(text); });
    return *this;
  }

  Subcommand& with_picture() {
    with_size();
    add_setting("camera", "NAME", comma_separated(view_names));
    add_setting("steady-camera", "on|off", "No roll, shake or widening view");
    add_setting("brightness", "0.5..2.5", "Multiplies the exposure");
    add_setting("units", "KIND", "metric (the default) or imperial");
    add_setting("text-size", "SIZE", "normal (the default), large or largest");
    add_setting("paint", "COLOUR", "A name such as red, or #rrggbb");
    parser_->add_flag("--high-beam", job_.options.high_beam, "Start on high beam");
    return with_drive();
  }

  Subcommand& with_mission_and_replays() {
    CLI::Option* mission =
        parser_->add_option("--mission", job_.mission, "Drive this one to its end")
            ->type_name("ID");
    parser_->add_option("--record", job_.record, "Save the drive as a replay")->type_name("F");
    parser_->add_option("--replay", job_.replay, "Play a replay, with its own seed, car and length")
        ->type_name("F")
        ->excludes(mission);
    return *this;
  }

  Subcommand& with_screen() {
    add_value(
        "screen", "NAME", comma_separated(staged_screen_names()), [this](const std::string& text) {
          job_.screen = staged_screen_names()[parse_choice("screen", text, staged_screen_names())];
        });
    parser_
        ->add_option("--act", job_.script, "Presses and drags on that screen, parted by semicolons")
        ->type_name("STEPS")
        ->needs("--screen");
    add_value("hands", "KIND", "What it is laid out for: keyboard (the default), gamepad or touch",
              [this](const std::string& text) {
                constexpr std::array<std::string_view, 3> names{"keyboard", "gamepad", "touch"};
                job_.hands = static_cast<Hands>(parse_choice("hands", text, names));
              });
    return with_number("pixel-ratio", "Pixels to a point of the interface", &Job::pixel_ratio, 0.5,
                       4);
  }

  Subcommand& with_viewer() {
    parser_->add_option("--replay", job_.replay, "Open a replay in the viewer")->type_name("F");
    return *this;
  }

  Subcommand& with_proof() {
    CLI::Option* only =
        parser_->add_option("--mission", job_.mission, "Only this one")->type_name("ID");
    CLI::Option* prove = parser_->add_flag(
        "--prove", job_.proves, "Drive each on autopilot, at half throttle and not at all");
    parser_->add_option("--out", job_.out, "Write the world, with the medals that those drives set")
        ->type_name("F.json")
        ->needs(prove);
    parser_
        ->add_flag("--collectibles", job_.lists_collectibles, "Drive to each collectible instead")
        ->excludes(only, prove);
    return *this;
  }

  Subcommand& with_sound() {
    for (const std::string_view name : volume_options) {
      add_setting(std::string(name), "0..1", "From silent to full (the default)");
    }
    return *this;
  }

  Subcommand& with_number(const std::string& name, const std::string& help, double Job::* member,
                          double low, double high) {
    add_value(
        name, "N", std::format("{} (default {})", help, job_.*member),
        [=, this](const std::string& text) { job_.*member = parse_number(name, text, low, high); });
    return *this;
  }

  Subcommand& with_frames(const std::string& help) {
    add_value("frames", "N", std::format("{} (default {})", help, job_.frames),
              [this](const std::string& text) {
                job_.frames = parse_whole_number("frames", text, 1, 100'000);
              });
    return *this;
  }

  CLI::App& parser() { return *parser_; }
  Job& job() { return job_; }

  void run_if_chosen() const {
    if (!parser_->parsed()) return;
    const Report report = run_(job_);
    const auto dump = [](const Report& value) {
      return value.dump(-1, ' ', false, Report::error_handler_t::replace);
    };
    if (json_) {
      std::cout << dump(report) << '\n';
      return;
    }
    if (report.is_array()) {
      print_table(report);
      return;
    }
    for (const auto& [key, value] : report.items()) {
      if (value.is_array() && !value.empty() && value[0].is_string()) {
        for (size_t i = 0; i < value.size(); ++i) {
          std::cout << std::format("{:<22} {}\n", i == 0 ? key : "",
                                   one_line(value[i].get<std::string>()));
        }
        continue;
      }
      std::cout << std::format(
          "{:<22} {}\n", key, value.is_string() ? one_line(value.get<std::string>()) : dump(value));
    }
  }

 private:
  void add_value(const std::string& name, const std::string& form, const std::string& help,
                 const std::function<void(const std::string&)>& take) {
    const auto naming_the_flag = [take](const std::string& text) {
      try {
        take(text);
      } catch (const InputError& error) {
        throw InputError("--{}", error.what());
      }
    };
    parser_->add_option_function<std::string>("--" + name, naming_the_flag, help)
        ->type_name(form)
        ->take_last();
  }

  void add_setting(const std::string& name, const std::string& form, const std::string& help) {
    add_value(name, form, help,
              [=, this](const std::string& text) { job_.options.set(name, text); });
  }

  CLI::App* parser_;
  Report (*run_)(const Job&);
  Job job_;
  bool json_ = false;
};

int run(int argc, char** argv) {
  // Loading the program is nearly all computing, so its CPU time says when it began.
  const Clock::time_point process_start =
      Clock::now() - std::chrono::microseconds(std::clock() * 1'000'000 / CLOCKS_PER_SEC);
  const Options unattended{.autopilot = true};

  CLI::App app("Lowbeam, an open-world driving game", "lowbeam");
  app.set_version_flag("--version", LOWBEAM_VERSION);
  app.require_subcommand(0, 1);

  Subcommand play(app, "play", "Drive in a window", run_play,
                  {.world = "", .options = {.title = true}, .process_start = process_start});
  play.with_number("seconds", "Close after driving this long, unless it is 0", &Job::seconds, 0,
                   max_seconds);
  play.with_picture().with_viewer().with_controls().with_sound().parser().add_flag(
      "--autopilot", play.job().options.autopilot, "Start on autopilot");

  Subcommand render(app, "render", "Save pictures of an autopilot drive", run_render,
                    {.options = unattended, .size = {1920, 1080}});
  render.parser()
      .add_option("--out", render.job().out, "The picture to write")
      ->type_name("F.png")
      ->required();
  render.parser().add_option("--mission", render.job().mission, "Drive this one")->type_name("ID");
  render.parser().add_flag("--hud", render.job().hud, "Draw the HUD too");
  render.with_number("after", "Seconds to drive first", &Job::seconds, 0, max_seconds)
      .with_number("crash", "Then throw the car at the nearest obstacle, at this many km/h",
                   &Job::crash_kmh, 0, 250)
      .with_number("after-crash", "Seconds from that to the picture", &Job::crash_s, 0, 60)
      .with_frames("Pictures a 60th of a second apart, as F-0001.png and so on")
      .with_screen()
      .with_viewer()
      .with_picture();

  Subcommand sim(app, "sim", "Drive on autopilot with no GPU, and report", run_sim,
                 {.seconds = 60});
  sim.with_number("seconds", "How long to drive", &Job::seconds, 0, max_seconds)
      .with_number("fps", "The frame rate to imitate, which changes nothing", &Job::fps, 1, 1000)
      .with_drive()
      .with_sound();
  sim.parser().add_option("--wav", sim.job().out, "Save the drive's sound")->type_name("F.wav");
  sim.with_mission_and_replays();

  Subcommand bench(
      app, "bench", "Time the frames of an autopilot drive", run_bench,
      {.options = unattended, .size = {1920, 1080}, .frames = 300, .process_start = process_start});
  bench.with_frames("Frames to time, after as many to warm up")
      .with_number("after", "Seconds to drive first", &Job::seconds, 0, max_seconds)
      .with_number("cross", "Carry the car along the longest main road at this many km/h",
                   &Job::cross_kmh, 0, 500)
      .with_picture();

  Subcommand bench_edits(app, "bench-edits", "Time random edits in build mode", run_bench_edits,
                         {.frames = 60});
  bench_edits.with_frames("Edits to time").with_picture();

  Subcommand bench_features(app, "bench-features", "Time replays, rewind, missions, saves and more",
                            run_bench_features, {.options = unattended, .frames = 60});
  bench_features.with_frames("Frames of the drive to draw and time").with_picture();

  Subcommand soak(app, "soak", "Play for hours, and fail if memory is not given back", run_soak,
                  {.options = unattended, .size = {160, 90}});
  soak.with_number("hours", "Of simulated driving", &Job::hours, 0, 1000).with_size().with_world();
  soak.parser().add_flag("--plant-leak", soak.job().plants_leak, "Leak on purpose, to see it fail");

  Subcommand check(app, "check", "Check a world or a car, and count what is in it", run_check, {});
  check.with_world();

  Subcommand missions(app, "missions", "List a world's missions, or prove them", run_missions, {});
  missions.with_world().with_proof();

  Subcommand test_car(app, "test-car", "Take a car round the proving ground", run_test_car, {});
  test_car.with_track();

  Subcommand import(app, "import", "Make a world of a real town, a heightmap or a painted map",
                    run_import, {});
  import.with_map();

  Subcommand starter(app, "template", "Write a map to paint over, and its colour key", run_template,
                     {});
  starter.with_folder();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }
  if (app.get_subcommands().empty()) {
    throw InputError(
        "expected a command: play, render, sim, bench, soak, check, missions, test-car, import or "
        "template; see --help");
  }
  for (const Subcommand* subcommand : {&play, &render, &sim, &bench, &bench_edits, &bench_features,
                                       &soak, &check, &missions, &test_car, &import, &starter}) {
    subcommand->run_if_chosen();
  }
  return 0;
}

}  // namespace
}  // namespace lowbeam

int main(int argc, char** argv) {
  try {
    return lowbeam::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "lowbeam: " << lowbeam::one_line(error.what()) << '\n';
    return dynamic_cast<const lowbeam::InputError*>(&error) != nullptr ? lowbeam::bad_input_exit
                                                                       : 1;
  }
}
