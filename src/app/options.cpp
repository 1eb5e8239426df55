#include "app/options.hpp"

#include <cstdlib>
#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"
#include "import/kit_models.hpp"
#include "render/tiers.hpp"

namespace lowbeam {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view expected, std::string_view found) {
  throw InputError("{}: expected {}, found \"{}\"", name, expected, found.substr(0, 40));
}

bool parse_switch(std::string_view name, std::string_view text) {
  return parse_choice(name, text,
                      std::array<std::string_view, 6>{"off", "on", "0", "1", "false", "true"}) %
             2 ==
         1;
}

std::optional<size_t> parse_tier(std::string_view text) {
  std::array<std::string_view, tiers.size() + 1> names;
  std::ranges::transform(tiers, names.begin(), &Tier::name);
  names.back() = "auto";
  const size_t choice = parse_choice("quality", text, names);
  return choice < tiers.size() ? std::optional(choice) : std::nullopt;
}

// Three presets, and then the order of `each_assist`.
constexpr std::array<std::string_view, 7> assist_names{
    "arcade", "simulation", "none", "abs", "traction", "stability", "counter-steer"};

// A preset, or a list of those that are on.
Assists parse_assists(std::string_view text) {
  constexpr std::array presets{arcade_assists, simulation_assists,
                               Assists{false, false, false, false}};
  if (text.empty()) parse_choice("assists", text, assist_names);
  Assists assists = presets.back();
  for (const auto part : std::views::split(text, ',')) {
    const size_t choice =
        parse_choice("assists", std::string_view(part.begin(), part.end()), assist_names);
    if (choice < presets.size()) {
      assists = presets[choice];
    } else {
      assists.*each_assist[choice - presets.size()] = true;
    }
  }
  return assists;
}

// Returns false for a name that is not one of them.
bool set_preference(Preferences& preferences, std::string_view name, std::string_view value) {
  const auto number = [&](double low, double high) {
    return static_cast<float>(parse_number(name, value, low, high));
  };
  const auto volume = std::ranges::find(volume_options, name);
  if (volume != volume_options.end()) {
    preferences.volumes.shares[volume - volume_options.begin()] = number(0, 1);
  } else if (name == "quality") {
    preferences.tier = parse_tier(value);
  } else if (name == "occlusion") {
    preferences.occlusion = parse_switch(name, value);
  } else if (name == "brightness") {
    preferences.brightness = number(0.5, 2.5);
  } else if (name == "text-size") {
    preferences.text_scale = text_scales[parse_choice(name, value, text_size_names)];
  } else if (name == "units") {
    preferences.miles = parse_choice(name, value, unit_names) == 1;
  } else if (name == "stick-dead-zone") {
    preferences.bindings.stick_dead_zone = number(0, 0.5);
  } else if (name == "trigger-dead-zone") {
    preferences.bindings.trigger_dead_zone = number(0, 0.5);
  } else {
    return preferences.bindings.set(name, value);
  }
  return true;
}

Vec3 parse_place(std::string_view name, std::string_view text) {
  constexpr double farthest_m = 100'000;
  const auto commas = std::ranges::count(text, ',');
  if (commas < 1 || commas > 2) refuse(name, "X,Z or X,Z,HEIGHT, in metres", text);
  Vec3 numbers{0};
  int count = 0;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view number(part.begin(), part.end());
    numbers[count++] = static_cast<float>(parse_number(name, number, -farthest_m, farthest_m));
  }
  return {numbers.x, numbers.z, numbers.y};
}

// The height is above the land there.
RoadPlace nearest_place(const Ground& ground, Vec3 point) {
  const RoadGraph& roads = ground.roads();
  point.y += ground.hill_height(on_map(point));
  const RoadSample nearest = std::ranges::min(roads.samples(), {}, [&](const RoadSample& sample) {
    // Height counts for more, or a street would win over the deck beside it.
    return length((at_height(sample.position, sample.height_m) - point) * Vec3{1, 8, 1});
  });
  return {nearest.road, nearest.along_m};
}

}  // namespace

size_t parse_choice(std::string_view name, std::string_view text,
                    std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, lower_case(text));
  if (found == choices.end()) refuse(name, "one of " + comma_separated(choices), text);
  return static_cast<size_t>(found - choices.begin());
}

double parse_number(std::string_view name, std::string_view text, double low, double high) {
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  const bool in_range = value >= low && value <= high;
  if (text.empty() || *end != 0 || !in_range) {
    refuse(name, std::format("a number from {:g} to {:g}", low, high), text);
  }
  return value;
}

uint32_t parse_whole_number(std::string_view name, std::string_view text, uint32_t low,
                            uint32_t high) {
  uint32_t value = 0;
  if (!read_within(text, value, low, high)) {
    refuse(name, std::format("a whole number from {} to {}", low, high), text);
  }
  return value;
}

Int2 parse_size(std::string_view text) {
  Int2 size;
  const size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos || !read_within(text.substr(0, cross), size.x, 16, 8192) ||
      !read_within(text.substr(cross + 1), size.y, 16, 8192)) {
    refuse("size", "WIDTHxHEIGHT, each from 16 to 8192", text);
  }
  return size;
}

void Options::set(std::string_view name, std::string_view value) {
  if (name == "seed") {
    seed = parse_whole_number(name, value, 0, UINT32_MAX);
  } else if (name == "spawn") {
    spawn = parse_place(name, value);
  } else if (name == "traffic") {
    traffic = parse_whole_number(name, value, 0, max_traffic_cars);
  } else if (name == "gloom") {
    gloom = static_cast<float>(parse_number(name, value, 0, 1));
  } else if (name == "rain") {
    rain = static_cast<float>(parse_number(name, value, 0, 1));
  } else if (name == "time") {
    hour = read_time(value);
    if (!hour) refuse(name, time_form, value);
  } else if (name == "time-scale") {
    clock_rate = static_cast<float>(parse_number(name, value, 0, max_clock_rate));
  } else if (name == "weather") {
    forecast = static_cast<Forecast>(parse_choice(name, value, forecast_names));
  } else if (name == "flashes") {
    flashes = parse_switch(name, value);
  } else if (name == "camera") {
    camera.view = static_cast<View>(parse_choice(name, value, view_names));
  } else if (name == "steady-camera") {
    camera.steady = parse_switch(name, value);
  } else if (name == "assists") {
    assists = parse_assists(value);
  } else if (name == "gears") {
    manual_gears = parse_choice(name, value, gearbox_names) == 1;
  } else if (name == "paint") {
    paint = read_paint(value);
    if (!paint) refuse(name, paint_form(), value);
  } else if (name == "car") {
    car = built_in_car(value);
  } else if (name == "high-beam") {
    high_beam = parse_switch(name, value);
  } else if (name == "autopilot") {
    autopilot = parse_switch(name, value);
  } else if (name == "title") {
    title = parse_switch(name, value);
  } else if (!set_preference(preferences, name, value)) {
    throw InputError("there is no option \"{}\"", name);
  }
  given.emplace_back(name);
}

bool is_kept_in_saves(std::string_view name) {
  constexpr std::array<std::string_view, 10> names{
      "quality",       "brightness", "text-size", "units", "camera",
      "steady-camera", "flashes",    "assists",   "gears", "car"};
  return std::ranges::count(names, name) > 0 || name.ends_with("volume") ||
         name.ends_with("-dead-zone") || name.starts_with("key-") || name.starts_with("pad-");
}

std::string list_assists(const Assists& assists) {
  std::string list = "none";
  for (size_t i = 0; i < each_assist.size(); ++i) {
    if (assists.*each_assist[i]) list.append(",").append(assist_names[3 + i]);
  }
  return list;
}

Outlook Options::outlook_in(const World& world) const {
  return {hour.value_or(world.file.sky.hour), clock_rate, rain.value_or(world.file.sky.rain),
          forecast};
}

std::string list_built_in_worlds() {
  return "The built-in worlds are: " +
         comma_separated(built_in_worlds() | std::views::transform(&EmbeddedFile::name));
}

World open_world(std::string_view json, std::string_view source, const Options& options,
                 const ReadBeside& read_beside) {
  return naming_errors(source, [&] {
    WorldFile file = parse_world_file(json);
    if (read_beside) load_kit_models(file.city, read_beside);
    file.traffic.cars = options.traffic.value_or(file.traffic.cars);
    file.seed = options.seed.value_or(file.seed);
    if (options.replayed) options.replayed->apply_to(file);
    World world = build_world(std::move(file));
    if (options.spawn && !options.replayed)
      world.file.spawn = nearest_place(world.ground, *options.spawn);
    return world;
  });
}

}  // namespace lowbeam
