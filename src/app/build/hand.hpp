#pragma once

#include "app/build/gestures.hpp"
#include "app/build/project.hpp"

namespace lowbeam::build {

// Turns strokes on the screen into uses of the chosen tool: plans to show, and edits.
class Hand {
 public:
  // Returns an objection to what the player has just tried to do.
  std::optional<Objection> follow(Project& project, const Stroke& stroke, const Viewport& view,
                                  float dt_s);
  // Gives up the stroke, and any road that is being set out. Returns whether there was either.
  bool let_go(Project& project);

  bool is_working() const { return is_working_; }
  // Of the world as it now is.
  const Plan& plan() const { return plan_; }

 private:
  std::optional<Objection> brush(Project& project, const Stroke& stroke, float dt_s);
  std::optional<Objection> release(Project& project, const Stroke& stroke);
  void aim(const Project& project, const Stroke& stroke, const Viewport& view);
  void trace(const Stroke& stroke, Vec2 spot);
  void replan(const Project& project, float dt_s);

  ToolUse use_;
  bool is_working_ = false;
  bool has_brushed_ = false;  // in this stroke
  // Picking goes by the land as it was when the hand came down, or a brush would creep up its own
  // hill.
  std::shared_ptr<const World> land_;
  std::optional<Vec2>
      anchor_;  // from which the next stretch of a road that is set out by points goes
  std::optional<Objection> stopped_;  // what last stopped the brush in this stroke

  // Until the mouse leaves, a preview would only refuse to repeat what has just been placed, and
  // hide it.
  std::optional<Vec2> placed_at_;

  Plan plan_;
  ToolUse planned_;
  std::shared_ptr<const World> planned_for_;
  float rested_s_ = 0;
};

}  // namespace lowbeam::build
