#pragma once

#include <memory>
#include <utility>

#include "app/career.hpp"
#include "app/navigator.hpp"
#include "app/options.hpp"
#include "app/screen.hpp"
#include "core/file_errands.hpp"
#include "game/drive.hpp"
#include "ui/notices.hpp"

namespace lowbeam {

namespace build {
class Project;
}

// What the player asked for in one frame that only the host can do.
struct Requests {
  bool quit = false;
  bool toggle_fullscreen = false;
  bool set_up_wheel = false;
  bool save_picture = false;  // of this frame, which is drawn with no interface
};

// What the host lets the game do.
struct Abilities {
  bool is_native = false;  // it can quit, and set up a racing wheel
  bool can_fill_screen = true;
  bool shows_interface = true;
  Storage* storage = nullptr;  // must outlive the game; with none, nothing is kept
};

inline constexpr const char* world_setting = "world";
// The built-in world that the player last chose, or else the first. `storage` may be null.
std::string usual_world(Storage* storage);

struct WorldChange {
  std::optional<Rectangle> within;
};

// All that the player sees and changes, with no GPU: a world, a drive through it, the settings and
// the save, and the screens.
class Game {
 public:
  // Saved settings apply wherever `options` has not been given one.
  Game(World world, const Options& options, const Abilities& abilities);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  Requests frame(const Input& input, const Display& display, double dt_s);
  // What that frame shows.
  const Snapshot& moment() const { return moment_; }
  const Ui& ui() const { return ui_; }

  // These four are replaced by a change of world, so keep no reference across one.
  const World& world() const { return *world_; }
  Drive& drive() { return *drive_; }
  const Drive& drive() const { return *drive_; }
  Career& career() { return *career_; }
  const Career& career() const { return *career_; }
  Navigator& navigator() { return *navigator_; }
  // Starts a new drive at its spawn, under its own sky, and closes every screen.
  void change_world(World world);
  const std::shared_ptr<const World>& shared_world() const { return world_; }
  // Draws an edited world while the drive waits in the old one. Outside `within`, the land, water,
  // roads and woods are as they were last drawn.
  void show_world(std::shared_ptr<const World> world, const Rectangle& within);
  bool is_showing_edits() const { return edited_ != nullptr; }
  const World& shown_world() const { return edited_ ? *edited_ : *world_; }
  // Takes the drive into the world that is shown, under the same sky, and closes every screen.
  void drive_on(const Pose& car);
  // For the renderer: what has changed since it last asked, and a count that grows with each car.
  std::optional<WorldChange> take_world_change() { return std::exchange(world_change_, {}); }
  uint32_t cars_driven() const { return cars_in_earlier_drives_ + drive_->cars_driven(); }

  // Throws InputError during a mission, where a new car would be a free repair, or a replay.
  void change_car(Car car);
  // Opens the replay viewer, in a built-in world if it is not of this one. Throws InputError.
  void watch(Replay replay);

  // A screen that closes lasts until the frame ends.
  void open(std::unique_ptr<Screen> screen);
  void close();
  void close_all();
  Screen& screen() { return *screens_.back(); }
  const Screen& screen() const { return *screens_.back(); }
  bool is_in_menu() const { return screens_.size() > 1; }

  // Shown over any screen, in its turn, for as long as it takes to read. `text` may be any bytes.
  void notify(std::string_view text) { notices_.add(text); }
  std::string_view notice() const { return notices_.showing(); }

  // Changes an option for this run. Throws InputError.
  void set_option(std::string_view name, std::string_view value);
  // The same, as the player's own choice, which is saved.
  void choose(std::string_view name, std::string_view value);
  // Merges an exported save, and takes up its settings. Throws InputError.
  void import_save(std::string_view json);
  const Preferences& preferences() const { return preferences_; }
  const Abilities& abilities() const { return abilities_; }
  SaveKeeper& keeper() { return keeper_; }
  Storage& storage() { return abilities_.storage != nullptr ? *abilities_.storage : no_storage_; }

  Requests requests;
  FileErrands errands;                      // the host takes these
  size_t tier_in_use = 0;                   // for the settings to show
  std::shared_ptr<build::Project> project;  // from the first visit to build mode in this world

 private:
  Options current_options() const;
  void apply(const Options& options);
  void start_drive(std::shared_ptr<const World> world, const Outlook& outlook);
  void take_drive(std::unique_ptr<Drive> drive);
  void note_change_of_screen();
  void run_screen(double dt_s);

  Abilities abilities_;
  MemoryStorage no_storage_;
  SaveKeeper keeper_;
  Preferences preferences_;
  std::shared_ptr<const World> world_;
  std::shared_ptr<const World> edited_;
  std::optional<WorldChange> world_change_;
  uint32_t cars_in_earlier_drives_ = 0;
  std::unique_ptr<Drive> drive_;
  std::unique_ptr<Career> career_;
  std::unique_ptr<Navigator> navigator_;
  Snapshot moment_;
  Ui ui_;
  Notices notices_;
  std::vector<std::unique_ptr<Screen>> screens_;
  std::vector<std::unique_ptr<Screen>> closed_;
  bool screen_changed_ = false;
  float arrival_ = 1;           // of the top screen, as it eases in
  std::vector<Shape> parting_;  // what the screen before it last drew
  uint32_t parting_edition_ = 0;
};

}  // namespace lowbeam
