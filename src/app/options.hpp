#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "audio/sound_scene.hpp"
#include "game/camera_rig.hpp"
#include "game/car.hpp"
#include "world/world.hpp"

namespace lowbeam {

// What a player can ask for, by flag or in the page's query. Unset ones come from the world or
// device.
struct Options {
  std::optional<uint32_t> seed;
  std::optional<Vec3> spawn;  // the drive starts on the road nearest to this
  std::optional<uint32_t> traffic;
  std::optional<float> gloom;
  std::optional<size_t> tier;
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
  bool occlusion = true;
  Volumes volumes;
  Car car = built_in_car();
  std::optional<Vec3> paint;

  // `name` is a flag without its dashes. Throws InputError.
  void set(std::string_view name, std::string_view value);
  Outlook outlook_in(const World& world) const;
};

// Each throws an InputError that names the option.
size_t parse_choice(std::string_view name, std::string_view text,
                    std::span<const std::string_view> choices);
double parse_number(std::string_view name, std::string_view text, double low, double high);
uint32_t parse_whole_number(std::string_view name, std::string_view text, uint32_t low,
                            uint32_t high);
Int2 parse_size(std::string_view text);

// A sentence, for messages.
std::string list_built_in_worlds();

// Builds a world from its file's text. Errors begin with `source`.
World open_world(std::string_view json, std::string_view source, const Options& options);

}  // namespace lowbeam
