#include "app/cli/staged_screens.hpp"

#include "app/build/build_screens.hpp"
#include "app/screens/screens.hpp"
#include "core/error.hpp"

namespace lowbeam {
namespace {

constexpr auto names = std::to_array<std::string_view>(
    {"title",   "driving",   "rewind",   "pause",    "map",     "garage",   "worlds",
     "weather", "settings",  "controls", "photo",    "replay",  "missions", "briefing",
     "lesson",  "countdown", "race",     "delivery", "results", "build"});

uint32_t first_of_kind(const Game& game, MissionKind kind) {
  const std::span missions = game.career().missions();
  const auto found = std::ranges::find(missions, kind, &MissionSpec::kind);
  if (found == missions.end()) throw InputError("--screen: this world has no {}", name_of(kind));
  return static_cast<uint32_t>(found - missions.begin());
}

// Returns whether it is one of a mission's.
bool stage_mission(Game& game, std::string_view name, double seconds) {
  Drive& drive = game.drive();
  const bool is_lesson = name == "lesson";
  if (!is_lesson && name != "delivery" && name != "countdown" && name != "race" &&
      name != "results")
    return false;
  const MissionKind kind = name == "delivery" ? MissionKind::Delivery : MissionKind::Sprint;
  game.career().start(first_of_kind(game, is_lesson ? MissionKind::Lesson : kind));
  drive.on_autopilot = true;
  if (name != "countdown")
    drive.skip(is_lesson ? 0 : ratio(countdown_steps, steps_per_second) + seconds);
  while (name == "results" && !drive.simulation().state().mission.is_over()) drive.skip(0.25);
  return true;
}

std::unique_ptr<Screen> menu_named(Game& game, std::string_view name) {
  if (name == "title") return title_screen();
  if (name == "pause") return pause_screen();
  if (name == "map") return map_screen();
  if (name == "garage") return garage_screen(game);
  if (name == "worlds") return worlds_screen(game);
  if (name == "weather") return sky_screen();
  if (name == "settings") return settings_screen();
  if (name == "controls") return settings_screen(controls_tab);
  if (name == "photo") return photo_screen(game);
  if (name == "build") return build::build_screen();
  if (name == "missions") return missions_screen(game);
  if (name == "briefing") return briefing_screen(first_of_kind(game, MissionKind::Sprint));
  return nullptr;
}

}  // namespace

std::span<const std::string_view> staged_screen_names() { return names; }

Input stage_screen(Game& game, std::string_view name, double seconds, Hands hands,
                   const Display& display) {
  Input input;
  input.hands = hands;
  Drive& drive = game.drive();
  if (!stage_mission(game, name, seconds)) drive.skip(seconds);
  drive.on_autopilot = false;
  game.frame(input, display, 0);
  if (name == "map" || name == "driving") {
    const RoadSample far =
        std::ranges::max(game.world().roads().samples(), {}, [&](const RoadSample& sample) {
          return -std::abs(distance(sample.position, on_map(drive.snapshot().car.pose.position)) -
                           900);
        });
    game.navigator().destination = at_height(far.position, far.height_m);
  }
  if (name == "replay") {
    game.watch(drive.replay());
    drive.seek(seconds * 0.6);
  }
  if (name == "rewind") input.set(game.preferences().bindings.button(Action::Rewind, false), true);
  input.hands = hands;
  if (std::unique_ptr<Screen> menu = menu_named(game, name)) game.open(std::move(menu));
  const int frames = name == "results" || name == "replay" ? 150 : 30;
  for (int frame = 0; frame < frames; ++frame) game.frame(input, display, measured_frame_s);
  return input;
}

}  // namespace lowbeam
