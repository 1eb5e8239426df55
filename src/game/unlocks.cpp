#include "game/unlocks.hpp"

#include "world/world_file.hpp"

namespace lowbeam {

uint32_t count_wins(const WorldProgress& progress) {
  return static_cast<uint32_t>(std::ranges::count_if(
      progress.bests, [](const auto& best) { return best.second.medal > 0; }));
}

bool is_open(const MissionSpec& mission, const WorldProgress& progress) {
  return count_wins(progress) >= mission.needs;
}

bool Price::is_paid(const Save& save) const {
  if (mission_id.empty()) {
    size_t found = 0;
    for (const auto& entry : save.worlds) found += entry.second.found.size();
    return found >= finds;
  }
  const auto progress = save.worlds.find(world);
  if (progress == save.worlds.end()) return false;
  const auto best = progress->second.bests.find(mission_id);
  return best != progress->second.bests.end() && best->second.medal > 0;
}

Prizes::Prizes()
    : prices_{{"teal", {.finds = 10}}, {"violet", {.finds = 40}}, {"black", {.finds = 100}}} {
  for (const EmbeddedFile& file : built_in_worlds()) {
    const WorldFile world = parse_world_file(find_file(built_in_worlds(), file.name));
    for (const MissionSpec& mission : world.pastimes->missions) {
      if (!mission.prize.empty()) prices_[mission.prize] = {world.name, mission.id, mission.title};
    }
  }
}

Price Prizes::price_of(std::string_view name) const {
  const auto found = prices_.find(name);
  return found == prices_.end() ? Price{} : found->second;
}

}  // namespace lowbeam
