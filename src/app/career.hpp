#pragma once

#include "app/save_keeper.hpp"
#include "game/drive.hpp"
#include "game/unlocks.hpp"

namespace lowbeam {

// What a run added to the save.
struct Winnings {
  Medal medal = Medal::None;
  bool is_best = false;
  bool was_helped = false;  // by the autopilot, so that it earned bronze at most
  std::string prize;        // a built-in car's name or a paint's, if one was unlocked
  uint32_t missions_opened = 0;
};

// Joins one drive's missions and collectibles to the player's save. Both must outlive it.
class Career {
 public:
  Career(Drive& drive, SaveKeeper& keeper) : drive_(&drive), keeper_(&keeper) {}

  std::span<const MissionSpec> missions() const { return drive_->simulation().missions(); }
  const WorldProgress& progress() const { return keeper_->progress_in(world_name()); }
  Medal medal_of(const MissionSpec& mission) const;
  // In the mission's own measure.
  std::optional<float> best_of(const MissionSpec& mission) const;
  // The first that is open and not yet won.
  std::optional<uint32_t> next_mission() const;
  size_t collectible_count() const;
  const Prizes& prizes();

  bool is_in_mission() const { return drive_->simulation().mission() != nullptr; }
  // Throws InputError for a route that cannot be driven.
  void start(uint32_t mission);
  // The player gets their own car back.
  void leave();
  // Saves the run that has just ended, if it was won.
  Winnings finish();

  // After each frame of driving. Returns whether a collectible was found in it.
  bool follow();
  // Puts markers in the world for the missions that are open.
  void mark_starts();

 private:
  const std::string& world_name() const { return drive_->simulation().world().file.name; }
  uint32_t count_open() const;

  Drive* drive_;
  SaveKeeper* keeper_;
  std::optional<Prizes> prizes_;
  std::optional<Car> own_car_;  // while another is lent
  bool was_helped_ = false;
  std::optional<uint32_t> wins_when_marked_;
  size_t finds_hidden_ = 0;
};

// The paint that the player last gave a car, or else its own.
Vec3 saved_paint(const SaveKeeper& keeper, const Car& car);
// A paint with no name is not kept.
void save_paint(SaveKeeper& keeper, const Car& car);

}  // namespace lowbeam
