#include "app/game.hpp"

#include <utility>

#include "app/build/build_screens.hpp"
#include "app/build/project.hpp"
#include "app/screens/screens.hpp"
#include "core/error.hpp"

namespace lowbeam {
namespace {

// A value that this version cannot take stays in the save, and the default is used.
void take_settings(Options& options, const Save& save) {
  const std::vector<std::string> given = options.given;
  for (const auto& [name, value] : save.settings) {
    if (!is_kept_in_saves(name) || std::ranges::count(given, name) > 0) continue;
    try {
      options.set(name, value);
    } catch (const InputError&) {
      continue;
    }
  }
}

void require_free_drive(const Drive& drive, std::string_view what) {
  if (drive.is_playing() || drive.simulation().mission() != nullptr) {
    throw InputError("The {} cannot change during a {}", what,
                     drive.is_playing() ? "replay" : "mission");
  }
}

// The file that a replay was made in: the present world's, or else a built-in one's.
WorldFile file_for(const WorldChoice& choice, const WorldFile& present) {
  WorldFile file = present;
  for (const EmbeddedFile& built_in : built_in_worlds()) {
    if (file.name != choice.name)
      file = parse_world_file(find_file(built_in_worlds(), built_in.name));
  }
  if (file.name != choice.name)
    throw InputError("Open the world \"{}\" first: this replay is of that", choice.name);
  choice.apply_to(file);
  return file;
}

}  // namespace

std::string usual_world(Storage* storage) {
  const std::string name = storage != nullptr ? SaveKeeper(*storage).setting(world_setting) : "";
  const std::span worlds = built_in_worlds();
  return std::ranges::count(worlds, name, &EmbeddedFile::name) > 0 ? name
                                                                   : std::string(worlds[0].name);
}

Game::Game(World world, const Options& options, const Abilities& abilities)
    : abilities_(abilities),
      keeper_(storage()),
      world_(std::make_shared<const World>(std::move(world))) {
  Options wanted = options;
  take_settings(wanted, keeper_.save());
  wanted.car.paint = saved_paint(keeper_, wanted.car);
  take_drive(
      std::make_unique<Drive>(*world_, wanted.outlook_in(*world_), wanted.autopilot, wanted.car));
  apply(wanted);
  screens_.push_back(driving_screen(*this));
  if (wanted.title && !wanted.autopilot && abilities.shows_interface) {
    screens_.push_back(title_screen());
    if (auto offer = build::recovery_screen(storage())) screens_.push_back(std::move(offer));
  }
  moment_ = drive_->snapshot();
}

// A project keeps its last draft as it goes, which takes the storage.
Game::~Game() { project.reset(); }

Options Game::current_options() const {
  const Outlook outlook = drive_->outlook();
  return {.hour = outlook.hour,
          .clock_rate = outlook.clock_rate,
          .rain = outlook.rain,
          .forecast = outlook.forecast,
          .flashes = drive_->shows_flashes,
          .camera = drive_->camera,
          .assists = drive_->controls.assists,
          .manual_gears = drive_->controls.manual_gears,
          .high_beam = drive_->controls.high_beam,
          .autopilot = drive_->on_autopilot,
          .preferences = preferences_,
          .car = drive_->car()};
}

void Game::apply(const Options& options) {
  drive_->gloom = options.gloom.value_or(drive_->gloom);
  drive_->shows_flashes = options.flashes;
  drive_->camera = options.camera;
  drive_->controls.assists = options.assists;
  drive_->controls.manual_gears = options.manual_gears;
  if (options.paint) drive_->repaint(*options.paint);
  drive_->controls.high_beam = options.high_beam;
  drive_->on_autopilot = options.autopilot;
  preferences_ = options.preferences;
}

void Game::set_option(std::string_view name, std::string_view value) {
  Options options = current_options();
  options.set(name, value);
  if (options.seed) throw InputError("the seed cannot change during a drive");
  if (name == "car") change_car(options.car);
  if (name == "time" || name == "time-scale" || name == "rain" || name == "weather") {
    require_free_drive(*drive_, name);
    drive_->set_outlook(options.outlook_in(*world_));
  }
  apply(options);
}

void Game::choose(std::string_view name, std::string_view value) {
  set_option(name, value);
  if (is_kept_in_saves(name)) keeper_.set(std::string(name), std::string(value));
}

void Game::import_save(std::string_view json) {
  keeper_.import_save(json);
  Options options = current_options();
  take_settings(options, keeper_.save());
  apply(options);
  notify("The save was imported");
}

void Game::take_drive(std::unique_ptr<Drive> drive) {
  career_ = std::make_unique<Career>(*drive, keeper_);
  navigator_ = std::make_unique<Navigator>(*drive);
  drive_ = std::move(drive);
}

void Game::start_drive(std::shared_ptr<const World> world, const Outlook& outlook) {
  if (drive_->is_playing()) drive_->stop_playing();
  career_->leave();
  const Options options = current_options();
  auto drive = std::make_unique<Drive>(*world, outlook, options.autopilot, options.car);
  cars_in_earlier_drives_ += drive_->cars_driven() - drive->cars_driven();
  take_drive(std::move(drive));
  world_change_.emplace();
  world_ = std::move(world);
  apply(options);
  moment_ = drive_->snapshot();
}

void Game::change_world(World world) {
  const Outlook outlook = Options{}.outlook_in(world);
  start_drive(std::make_shared<const World>(std::move(world)), outlook);
  edited_.reset();
  project.reset();
  const bool was_building = screen().name().starts_with("build");
  close_all();
  if (was_building) open(build::build_screen());
}

void Game::show_world(std::shared_ptr<const World> world, const Rectangle& within) {
  // The renderer gets ready for edits at the first call, which is before there is one to wait for.
  if (world != edited_) {
    world_change_ = world_change_ ? WorldChange{} : WorldChange{within};
  }
  edited_ = std::move(world);
}

void Game::drive_on(const Pose& car) {
  close_all();
  std::shared_ptr<const World> world = std::exchange(edited_, nullptr);
  if (project && world != project->editor.world()) {
    world = project->editor.world();
    world_change_.emplace();
  }
  if (world == world_ && distance(car.position, drive_->snapshot().car.pose.position) < 1) return;
  const WeatherState weather = drive_->simulation().state().weather;
  const float gloom = drive_->gloom;
  start_drive(std::move(world), weather.outlook());
  drive_->gloom = gloom;
  SimState state = drive_->simulation().state();
  state.weather = weather;
  state.car = car_at(drive_->car().spec, car);
  drive_->restore(state);
  drive_->advance(0);
  moment_ = drive_->snapshot();
}

void Game::change_car(Car car) {
  require_free_drive(*drive_, "car");
  drive_->change_car(std::move(car));
}

void Game::watch(Replay replay) {
  if (is_showing_edits()) throw InputError("Leave build mode to watch a replay");
  if (drive_->is_playing()) close_all();
  if (replay.world != WorldChoice::of(world_->file)) {
    change_world(build_world(file_for(replay.world, world_->file)));
  }
  std::string file = write_replay(replay);
  drive_->play(std::move(replay));
  open(replay_screen(std::move(file)));
}

void Game::open(std::unique_ptr<Screen> screen) {
  screens_.push_back(std::move(screen));
  screen_changed_ = true;
}

void Game::close() {
  if (!is_in_menu()) return;
  closed_.push_back(std::move(screens_.back()));
  screens_.pop_back();
  screen_changed_ = true;
}

void Game::close_all() {
  while (is_in_menu()) close();
  if (drive_->is_playing()) drive_->stop_playing();
}

void Game::note_change_of_screen() {
  if (!std::exchange(screen_changed_, false)) return;
  const std::span shapes = ui_.canvas.shapes();
  parting_.assign(shapes.begin(), shapes.end());
  parting_edition_ = ui_.canvas.edition();
  arrival_ = 0;
}

// One screen fades into the next.
void Game::run_screen(double dt_s) {
  constexpr float easing_s = 0.18f;
  Screen& screen = *screens_.back();
  // A page can hold time still, and its menus must open all the same.
  arrival_ = dt_s > 0 ? std::min(1.0f, arrival_ + ui_.dt_s() / easing_s) : 1;
  if (arrival_ < 1 && parting_edition_ == ui_.canvas.edition()) {
    ui_.canvas.echo(parting_, ease(1, 0, arrival_));
  }
  ui_.canvas.opacity = ease(0, 0.8f, arrival_);
  try {
    screen.update(*this, ui_);
  } catch (const InputError& error) {
    notify(error.what());
  }
  drive_->advance(screens_.back()->stops_time() ? 0 : dt_s);
  if (career_->follow()) {
    notify(std::format("Found {} of {}", career_->progress().found.size(),
                       career_->collectible_count()));
  }
  moment_ = drive_->snapshot();
  screens_.back()->dress(*this, moment_);
  moment_.weather.exposure *= preferences_.brightness;
  if (abilities_.shows_interface) screen.draw(*this, ui_, moment_);
  ui_.end();
}

Requests Game::frame(const Input& input, const Display& display, double dt_s) {
  requests = {.toggle_fullscreen = input.was_pressed(Button::F)};
  keeper_.advance(dt_s);
  if (const std::optional<std::string> news = keeper_.take_news()) notify(*news);
  note_change_of_screen();
  ui_.begin(input, display, preferences_.text_scale, static_cast<float>(dt_s),
            screens_.back()->focus);
  run_screen(dt_s);
  closed_.clear();
  notices_.draw(ui_);
  return requests;
}

}  // namespace lowbeam
