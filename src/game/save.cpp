#include "game/save.hpp"

#include <tuple>

#include <nlohmann/json.hpp>

#include "core/json_reader.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_entries = 10'000;
constexpr size_t max_text_bytes = 100'000;

Best read_best(const JsonValue& entry) {
  entry.allow_keys({"id", "medal", "points", "steps", "ghost"});
  const std::optional<JsonValue> ghost = entry.find("ghost");
  return {entry["medal"].whole_number(0, 3), entry["points"].whole_number(0, UINT32_MAX),
          entry["steps"].whole_number(0, UINT32_MAX), ghost ? ghost->text(max_json_bytes) : ""};
}

WorldProgress read_progress(const JsonValue& entry) {
  entry.allow_keys({"world", "missions", "found"});
  WorldProgress progress;
  for (const JsonValue& mission : entry["missions"].items(0, max_entries)) {
    progress.bests[mission["id"].text(max_text_bytes)] = read_best(mission);
  }
  for (const JsonValue& found : entry["found"].items(0, max_entries)) {
    progress.found.insert(found.whole_number(0, UINT32_MAX));
  }
  return progress;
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
  for (const JsonValue& setting : file["settings"].items(0, max_entries)) {
    const std::vector<JsonValue> pair = setting.items(1, 2);
    save.settings[pair[0].text(max_text_bytes)] =
        pair.size() > 1 ? pair[1].text(max_text_bytes) : "";
  }
  for (const JsonValue& world : file["worlds"].items(0, max_entries)) {
    save.worlds[world["world"].text(max_text_bytes)] = read_progress(world);
  }
  return save;
}

// Users' names are values and never keys, which the reader would match in any letter case.
std::string write_save(const Save& save) {
  using Json = nlohmann::ordered_json;
  Json settings = Json::array();
  for (const auto& [name, value] : save.settings) {
    settings.push_back(value.empty() ? Json::array({name}) : Json::array({name, value}));
  }
  Json worlds = Json::array();
  for (const auto& [world, progress] : save.worlds) {
    Json missions = Json::array();
    for (const auto& [id, best] : progress.bests) {
      missions.push_back({{"id", id},
                          {"medal", best.medal},
                          {"points", best.points},
                          {"steps", best.steps},
                          {"ghost", best.ghost.empty() ? Json() : Json(best.ghost)}});
    }
    worlds.push_back({{"world", world}, {"missions", missions}, {"found", progress.found}});
  }
  const Json file{
      {"lowbeam_save", save_format_version}, {"settings", settings}, {"worlds", worlds}};
  return file.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lowbeam
