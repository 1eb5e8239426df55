#include "game/save.hpp"

#include <tuple>

#include "core/json_reader.hpp"
#include "core/json_writer.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_entries = 10'000;
constexpr size_t max_text_bytes = 100'000;
constexpr size_t long_ghost_bytes = 32'768;  // about a quarter of an hour

std::vector<JsonValue> items_of(const JsonValue& parent, std::string_view key) {
  const std::optional<JsonValue> list = parent.find(key);
  return list ? list->items(0, max_entries) : std::vector<JsonValue>{};
}

Best read_best(const JsonValue& entry) {
  entry.allow_keys({"id", "medal", "points", "steps", "ghost"});
  const std::optional<JsonValue> ghost = entry.find("ghost");
  return {entry["medal"].whole_number(0, 3), entry["points"].whole_number(0, UINT32_MAX),
          entry["steps"].whole_number(0, UINT32_MAX), ghost ? ghost->text(max_json_bytes) : ""};
}

WorldProgress read_progress(const JsonValue& entry) {
  entry.allow_keys({"world", "missions", "found"});
  WorldProgress progress;
  for (const JsonValue& mission : items_of(entry, "missions")) {
    progress.bests[mission["id"].text(max_text_bytes)] = read_best(mission);
  }
  for (const JsonValue& found : items_of(entry, "found")) {
    progress.found.insert(found.whole_number(0, UINT32_MAX));
  }
  return progress;
}

void write_best(JsonWriter& json, const std::string& mission, const Best& best) {
  json.put("id", mission);
  json.put("medal", best.medal);
  json.put("points", best.points);
  json.put("steps", best.steps);
  json.put_unless("ghost", best.ghost, "");
}

void write_progress(JsonWriter& json, const std::string& world, const WorldProgress& progress) {
  json.put("world", world);
  json.put_objects("missions", progress.bests,
                   [&](const auto& entry) { write_best(json, entry.first, entry.second); });
  json.key("found").list(progress.found, [&](uint32_t collectible) { json.value(collectible); });
}

// Users' names are values and never keys, which the reader would match in any letter case.
std::string text_of(const Save& save) {
  JsonWriter json;
  const auto write_setting = [&](const auto& setting) {
    std::vector<std::string> pair{setting.first, setting.second};
    if (setting.second.empty()) pair.pop_back();
    json.value(pair);
  };
  const auto write_members = [&] {
    json.put("lowbeam_save", save_format_version);
    json.key("settings").list(save.settings, write_setting);
    json.put_objects("worlds", save.worlds,
                     [&](const auto& world) { write_progress(json, world.first, world.second); });
  };
  json.object(write_members, JsonWriter::Layout::Lines);
  return std::move(json).finish();
}

}  // namespace

// The ghost settles a tie, so that every copy keeps the same run.
bool Best::beats(const Best& other) const {
  return std::tie(medal, points, other.steps, ghost) >
         std::tie(other.medal, other.points, steps, other.ghost);
}

void Save::merge(const Save& other) {
  for (const auto& [name, value] : other.settings) settings[name] = value;
  for (const auto& [world, theirs] : other.worlds) {
    WorldProgress& ours = worlds[world];
    ours.found.insert(theirs.found.begin(), theirs.found.end());
    for (const auto& [mission, run] : theirs.bests) {
      const auto [best, is_new] = ours.bests.emplace(mission, run);
      if (!is_new && run.beats(best->second)) best->second = run;
    }
  }
}

Save parse_save(std::string_view json) {
  const JsonValue file = JsonValue::parse(json);
  if (!file.find("lowbeam_save")) throw InputError("this is not a Lowbeam save");
  if (file["lowbeam_save"].whole_number(1, UINT32_MAX) > save_format_version) {
    throw NewerSaveError("the save is from a newer Lowbeam than this one");
  }
  file.allow_keys({"lowbeam_save", "settings", "worlds"});
  Save save;
  for (const JsonValue& setting : items_of(file, "settings")) {
    const std::vector<JsonValue> pair = setting.items(1, 2);
    save.settings[pair[0].text(max_text_bytes)] =
        pair.size() > 1 ? pair[1].text(max_text_bytes) : "";
  }
  for (const JsonValue& world : items_of(file, "worlds")) {
    save.worlds[world["world"].text(max_text_bytes)] = read_progress(world);
  }
  return save;
}

// Ghosts are nearly all of a large save, and the least loss. The longest go first.
std::string write_save(const Save& save) {
  std::string text = text_of(save);
  for (size_t longest = long_ghost_bytes; text.size() > max_json_bytes; longest /= 2) {
    Save lighter = save;
    for (auto& [world, progress] : lighter.worlds) {
      for (auto& [mission, best] : progress.bests) {
        if (best.ghost.size() > longest) best.ghost.clear();
      }
    }
    text = text_of(lighter);
    if (longest == 0) break;
  }
  return text;
}

}  // namespace lowbeam
