#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "app/preferences.hpp"
#include "game/camera_rig.hpp"
#include "game/replay.hpp"
#include "world/world.hpp"

namespace lowbeam {

inline constexpr std::array<std::string_view, 2> gearbox_names{"automatic", "manual"};
inline constexpr std::array<std::string_view, 2> unit_names{"metric", "imperial"};
inline constexpr std::array<std::string_view, 3> text_size_names{"normal", "large", "largest"};
inline constexpr std::array text_scales{1.0f, 1.15f, 1.3f};
inline constexpr std::array each_assist{&Assists::anti_lock, &Assists::traction,
                                        &Assists::stability, &Assists::counter_steer};

// What a player can ask for, by flag or in the page's query. Unset ones come from the world or
// device.
struct Options {
  std::optional<uint32_t> seed;
  std::optional<Vec3> spawn;  // the drive starts on the road nearest to this
  std::optional<uint32_t> traffic;
  std::optional<WorldChoice> replayed;  // overrules those three
  std::optional<float> gloom;
  std::optional<float> hour;
  float clock_rate = 1;
  std::optional<float> rain;
  Forecast forecast = Forecast::Steady;
  bool flashes = true;
  CameraChoice camera;
  Assists assists;
  bool manual_gears = false;
  bool high_beam = false;
  bool autopilot = false;
  bool title = false;  // whether to start there, rather than at the wheel
  Preferences preferences;
  Car car = built_in_car();
  std::optional<Vec3> paint;
  std::vector<std::string> given;  // the names that have been set, which a save does not overrule

  // `name` is a flag without its dashes. Throws InputError.
  void set(std::string_view name, std::string_view value);
  Outlook outlook_in(const World& world) const;
};

// Whether an option is the player's taste, rather than a fact of one drive.
bool is_kept_in_saves(std::string_view name);
// As the option takes them.
std::string list_assists(const Assists& assists);

// Each throws an InputError that names the option.
size_t parse_choice(std::string_view name, std::string_view text,
                    std::span<const std::string_view> choices);
double parse_number(std::string_view name, std::string_view text, double low, double high);
uint32_t parse_whole_number(std::string_view name, std::string_view text, uint32_t low,
                            uint32_t high);
Int2 parse_size(std::string_view text);

// A sentence, for messages.
std::string list_built_in_worlds();

// Builds a world from its file's text and the models that it names. Errors begin with `source`.
World open_world(std::string_view json, std::string_view source, const Options& options,
                 const ReadBeside& read_beside = {});

}  // namespace lowbeam
