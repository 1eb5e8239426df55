#include "world/mission_file.hpp"

#include <format>

#include "core/text.hpp"
#include "world/file_parts.hpp"
#include "world/mission_kinds.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_briefing_bytes = 160;
constexpr Vec2 shortcut_lengths_m{30, 200};
constexpr float max_ramp_m = 2.5f;

// [x, z], or [x, z, height above the ground]. A tunnel may be a whole mountain below that.
Vec3 read_spot(const JsonValue& value, Vec2 world_size_m) {
  const std::vector<JsonValue> numbers = value.items(2, 3);
  const Vec2 half_m = world_size_m / 2.0f;
  return {numbers[0].number(-half_m.x, half_m.x),
          numbers.size() == 3 ? numbers[2].number(-max_height_m, max_height_m) : 0,
          numbers[1].number(-half_m.y, half_m.y)};
}

void write_spots(JsonWriter& json, std::string_view key, std::span<const Vec3> spots) {
  json.key(key).list(spots, [&](Vec3 spot) {
    if (spot.y == 0) {
      json.value(on_map(spot));
    } else {
      json.value(Vec3{spot.x, spot.z, spot.y});
    }
  });
}

std::array<float, 3> read_medals(const JsonValue& value, MissionKind kind) {
  const std::vector<JsonValue> marks = value.items(3, 3);
  const std::array medals{marks[0].number(1, 1e6f), marks[1].number(1, 1e6f),
                          marks[2].number(1, 1e6f)};
  const bool is_timed = rules_of(kind).measure == Measure::Seconds;
  if (is_timed ? !std::ranges::is_sorted(medals, std::greater{})
               : !std::ranges::is_sorted(medals)) {
    value.refuse(std::format("expected bronze, silver and gold, each {} than the one before",
                             is_timed ? "no more seconds" : "no less"));
  }
  return medals;
}

void read_weather(const JsonValue& value, MissionSpec& mission) {
  if (const auto time = value.find("time")) {
    const std::string text = time->text(max_name_bytes);
    const std::optional<float> hour = read_time(text);
    if (!hour) time->refuse(std::format(R"(expected {}, found "{}")", time_form, text));
    mission.hour = *hour;
  }
  value.read("rain", mission.rain, 0, 1);
  value.read("gloom", mission.gloom, 0, 1);
  value.read("traffic", mission.traffic, 0, 1);
}

MissionSpec read_mission(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"id", "kind", "title", "briefing", "route", "car", "laps", "rivals", "skill",
                    "time", "rain", "gloom", "traffic", "medals", "needs", "prize"});
  MissionSpec mission{.id = lower_case(value["id"].text(max_name_bytes)),
                      .kind = static_cast<MissionKind>(value["kind"].choice(mission_kind_names))};
  if (mission.id.empty()) value["id"].refuse("expected a name, found none");
  mission.title = value.find("title") ? value["title"].text(max_name_bytes) : mission.id;
  if (const auto briefing = value.find("briefing"))
    mission.briefing = briefing->text(max_briefing_bytes);
  for (const JsonValue& item : value["route"].items(2, max_waypoints)) {
    mission.route.push_back(read_spot(item, world_size_m));
  }
  if (mission.kind == MissionKind::Taxi && mission.route.size() % 2 == 0) {
    value["route"].refuse("a taxi needs its start, and then two places for each fare");
  }
  if (const auto car = value.find("car")) mission.car = lower_case(car->text(max_name_bytes));
  if (const auto laps = value.find("laps")) mission.laps = laps->whole_number(1, max_laps);
  if (const auto rivals = value.find("rivals"))
    mission.rivals = rivals->whole_number(1, max_rivals);
  if (const auto skill = value.find("skill"))
    mission.skill = static_cast<Skill>(skill->choice(skill_names));
  read_weather(value, mission);
  if (const auto medals = value.find("medals")) mission.medals = read_medals(*medals, mission.kind);
  if (const auto needs = value.find("needs")) mission.needs = needs->whole_number(0, max_missions);
  if (const auto prize = value.find("prize"))
    mission.prize = lower_case(prize->text(max_name_bytes));
  return mission;
}

void write_mission(JsonWriter& json, const MissionSpec& mission) {
  const MissionSpec usual;
  const int minutes = static_cast<int>(std::round(mission.hour * 60)) % (24 * 60);
  json.put("id", mission.id);
  json.put("kind", name_of(mission.kind));
  json.put("title", mission.title);
  json.put_unless("briefing", mission.briefing, "");
  write_spots(json, "route", mission.route);
  json.put_unless("car", mission.car, usual.car);
  json.put_unless("laps", mission.laps, usual.laps);
  json.put_unless("rivals", mission.rivals, usual.rivals);
  if (mission.skill != usual.skill)
    json.put("skill", skill_names[static_cast<size_t>(mission.skill)]);
  json.put("time", std::format("{:02}:{:02}", minutes / 60, minutes % 60));
  json.put_unless("rain", mission.rain, usual.rain);
  json.put_unless("gloom", mission.gloom, usual.gloom);
  json.put_unless("traffic", mission.traffic, usual.traffic);
  if (mission.medals != usual.medals) {
    json.put("medals", Vec3{mission.medals[0], mission.medals[1], mission.medals[2]});
  }
  json.put_unless("needs", mission.needs, usual.needs);
  json.put_unless("prize", mission.prize, usual.prize);
}

ShortcutSpec read_shortcut(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"from", "to", "ramp_m"});
  ShortcutSpec shortcut{read_point(value["from"], world_size_m),
                        read_point(value["to"], world_size_m)};
  value.read("ramp_m", shortcut.ramp_m, 0, max_ramp_m);
  const float length_m = distance(shortcut.from, shortcut.to);
  if (length_m < shortcut_lengths_m.x || length_m > shortcut_lengths_m.y) {
    value.refuse(std::format("{:.0f} m long, but must be {} to {} m", length_m,
                             shortcut_lengths_m.x, shortcut_lengths_m.y));
  }
  return shortcut;
}

}  // namespace

Pastimes read_pastimes(const JsonValue& root, Vec2 world_size_m) {
  Pastimes pastimes;
  for (const JsonValue& item : optional_items(root, "missions", max_missions)) {
    MissionSpec mission = read_mission(item, world_size_m);
    if (std::ranges::find(pastimes.missions, mission.id, &MissionSpec::id) !=
        pastimes.missions.end()) {
      item["id"].refuse(std::format("another mission is already \"{}\"", mission.id));
    }
    pastimes.missions.push_back(std::move(mission));
  }
  for (const JsonValue& item : optional_items(root, "collectibles", max_collectibles)) {
    pastimes.collectibles.push_back(read_spot(item, world_size_m));
  }
  for (const JsonValue& item : optional_items(root, "shortcuts", max_shortcuts)) {
    pastimes.shortcuts.push_back(read_shortcut(item, world_size_m));
  }
  return pastimes;
}

void write_pastimes(JsonWriter& json, const Pastimes& pastimes) {
  json.put_objects("missions", pastimes.missions,
                   [&](const MissionSpec& mission) { write_mission(json, mission); });
  json.put_objects("shortcuts", pastimes.shortcuts, [&](const ShortcutSpec& shortcut) {
    json.put("from", shortcut.from);
    json.put("to", shortcut.to);
    json.put_unless("ramp_m", shortcut.ramp_m, 0);
  });
  if (!pastimes.collectibles.empty()) write_spots(json, "collectibles", pastimes.collectibles);
}

}  // namespace lowbeam
