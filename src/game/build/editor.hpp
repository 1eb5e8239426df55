#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "game/build/plan.hpp"
#include "world/city/lot_cache.hpp"

namespace lowbeam::build {

// A world as it is edited, and its history. Each step keeps a whole file, which is cheap since
// files share what is large, so undoing cannot go wrong.
class Editor {
 public:
  static constexpr size_t usual_budget_bytes = size_t{48} << 20;
  static constexpr size_t max_steps = 500;

  // The oldest steps are forgotten once they cost more than the budget.
  explicit Editor(std::shared_ptr<const World> world, size_t budget_bytes = usual_budget_bytes);

  // Another after every change.
  const std::shared_ptr<const World>& world() const { return world_; }
  // What to draw for it. Most edits give plain country its land, which is drawn another way and
  // takes long to get ready, so a small world is shown with land from the start.
  const std::shared_ptr<const World>& shown() const { return shown_; }

  // What worlds are called from the next edit on. The world as it was opened keeps its own name.
  std::string name;

  // Builds the world that a plan would make, to find the faults that show only then.
  std::optional<Objection> try_out(const Plan& plan) const;
  // Changes nothing if there is an objection. With `continues`, it is undone with the step before.
  std::optional<Objection> commit(const Plan& plan, bool continues = false);

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  void undo() { travel(done_, undone_); }
  void redo() { travel(undone_, done_); }
  // Undoes the last step for good.
  void retract();
  size_t history_bytes() const;

  // The part of the map that has changed since this was last called. It may be empty, or endless.
  MapBox take_changes() { return std::exchange(changes_, {}); }

 private:
  struct Step {
    WorldFile file;
    MapBox extent;
    size_t bytes = 0;
  };
  struct Outcome {
    std::shared_ptr<const World> world;
    std::shared_ptr<const World> shown;
    MapBox extent;
    std::optional<Objection> objection;
  };

  Outcome outcome_of(const Plan& plan) const;
  void travel(std::deque<Step>& from, std::deque<Step>& to);

  std::shared_ptr<const World> world_;
  std::shared_ptr<const World> shown_;
  size_t budget_bytes_;
  std::deque<Step> done_;
  std::deque<Step> undone_;
  MapBox changes_;
  mutable LotCache lots_;
};

// Level grass with one short road, over water that a little digging reaches.
WorldFile blank_land();

}  // namespace lowbeam::build
