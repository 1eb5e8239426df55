#include "app/career.hpp"

#include "game/mission_status.hpp"
#include "world/mission_spec.hpp"

namespace lowbeam {
namespace {

// Recorded for a run that the autopilot helped with, so that any of the player's own beats it.
constexpr uint32_t helped_steps = 3600 * steps_per_second;

}  // namespace

Medal Career::medal_of(const MissionSpec& mission) const {
  const auto best = progress().bests.find(mission.id);
  return best == progress().bests.end() ? Medal::None : static_cast<Medal>(best->second.medal);
}

std::optional<float> Career::best_of(const MissionSpec& mission) const {
  const auto best = progress().bests.find(mission.id);
  if (best == progress().bests.end() || best->second.steps == helped_steps) return std::nullopt;
  return rules_of(mission.kind).measure == Measure::Seconds
             ? ratio(best->second.steps, steps_per_second)
             : static_cast<float>(best->second.points);
}

std::optional<uint32_t> Career::next_mission() const {
  for (uint32_t i = 0; i < missions().size(); ++i) {
    if (medal_of(missions()[i]) == Medal::None && is_open(missions()[i], progress())) return i;
  }
  return std::nullopt;
}

size_t Career::collectible_count() const {
  return drive_->simulation().world().file.pastimes->collectibles.size();
}

const Prizes& Career::prizes() { return prizes_ ? *prizes_ : prizes_.emplace(); }

uint32_t Career::count_open() const {
  return static_cast<uint32_t>(std::ranges::count_if(
      missions(), [this](const MissionSpec& mission) { return is_open(mission, progress()); }));
}

void Career::start(uint32_t mission) {
  Car own = own_car_.value_or(drive_->car());
  drive_->start_mission(mission);
  drive_->repaint(own.source == drive_->car().source ? own.paint
                                                     : saved_paint(*keeper_, drive_->car()));
  own_car_ = std::move(own);
  const auto best = progress().bests.find(missions()[mission].id);
  drive_->set_ghost(best == progress().bests.end() ? "" : best->second.ghost);
  drive_->on_autopilot = was_helped_ = false;
}

void Career::leave() {
  if (is_in_mission()) {
    drive_->leave_mission();
    drive_->on_autopilot = false;
  }
  if (own_car_ && own_car_->source != drive_->car().source) drive_->change_car(*own_car_);
  own_car_.reset();
}

Winnings Career::finish() {
  const MissionStatus status = status_of(drive_->simulation());
  if (status.phase != Phase::Won) return {};
  const MissionSpec& mission = status.mission->spec;
  Winnings winnings{was_helped_ ? Medal::Bronze : status.medal, false, was_helped_};
  Best run{static_cast<uint32_t>(winnings.medal), 0, helped_steps};
  if (!was_helped_) {
    run.points =
        status.measure == Measure::Seconds ? 0 : static_cast<uint32_t>(std::lround(status.result));
    run.steps = drive_->simulation().state().mission.steps;
    run.ghost = drive_->ghost_of_run();
  }
  const bool had_best = best_of(mission).has_value();
  const bool was_locked =
      !mission.prize.empty() && !prizes().is_unlocked(mission.prize, keeper_->save());
  const uint32_t were_open = count_open();
  winnings.is_best = keeper_->finish(world_name(), mission.id, run) && had_best;
  if (was_locked && prizes().is_unlocked(mission.prize, keeper_->save()))
    winnings.prize = mission.prize;
  winnings.missions_opened = count_open() - were_open;
  return winnings;
}

bool Career::follow() {
  if (drive_->is_playing()) return false;
  const MissionState& mission = drive_->simulation().state().mission;
  was_helped_ = was_helped_ || (drive_->on_autopilot && mission.is_on() && !mission.is_over());
  bool found = false;
  for (const Event& event : drive_->snapshot().events) {
    if (event.kind != EventKind::Find || progress().found.contains(event.collectible)) continue;
    keeper_->find(world_name(), event.collectible);
    found = true;
  }
  // An import or another tab may have found some too.
  if (progress().found.size() != finds_hidden_) {
    finds_hidden_ = progress().found.size();
    for (const uint32_t index : progress().found) {
      if (index < max_collectibles) drive_->found_before.add(index);
    }
  }
  return found;
}

void Career::mark_starts() {
  const uint32_t wins = count_wins(progress());
  if (wins_when_marked_ == wins) return;
  wins_when_marked_ = wins;
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < missions().size(); ++i) {
    const MissionSpec& mission = missions()[i];
    if (is_open(mission, progress()) && mission.kind != MissionKind::Lesson) open.push_back(i);
  }
  drive_->mission_show.offer(drive_->simulation(), open);
}

Vec3 saved_paint(const SaveKeeper& keeper, const Car& car) {
  return read_paint(keeper.setting("paint-" + car.source)).value_or(car.paint);
}

void save_paint(SaveKeeper& keeper, const Car& car) {
  const auto paint = std::ranges::find(paints, car.paint, &Paint::colour);
  if (paint != paints.end()) keeper.set("paint-" + car.source, std::string(paint->name));
}

}  // namespace lowbeam
