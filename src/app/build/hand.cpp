#include "app/build/hand.hpp"

#include <utility>

#include "game/build/road_draft.hpp"

namespace lowbeam::build {
namespace {

constexpr float dab_s = 0.05f;
constexpr float longest_dab_s = 0.3f;
constexpr float linger_points = 16;
constexpr float try_out_after_s = 0.3f;

bool lays_road(Tool tool) { return tool == Tool::Road || tool == Tool::Bridge; }

}  // namespace

bool Hand::let_go(Project& project) {
  if (is_working_ && has_brushed_) project.editor.retract();
  has_brushed_ = false;
  const bool had_anchor = std::exchange(anchor_, std::nullopt).has_value();
  return std::exchange(is_working_, false) || had_anchor;
}

// A path grows under a dragged hand. Otherwise it is the hand's place, after any anchor.
void Hand::trace(const Stroke& stroke, Vec2 spot) {
  const Manner manner = guide_to(use_.tool).manner;
  std::vector<Vec2>& path = use_.path;
  const bool is_dragged = manner == Manner::Brush || (manner == Manner::Line && stroke.has_moved);
  if (is_working_ && is_dragged && !path.empty()) {
    if (distance(path.back(), spot) > use_.reach_m / 4) path.push_back(spot);
    return;
  }
  if (is_working_ && manner == Manner::Line) return;
  path.assign(1, spot);
}

std::optional<Objection> Hand::brush(Project& project, const Stroke& stroke, float dt_s) {
  use_.seconds = std::min(use_.seconds + dt_s, longest_dab_s);
  // The first dab waits a moment for a finger, which may be the first of two.
  const float due_s = stroke.by_finger && !has_brushed_ ? 2 * dab_s : dab_s;
  if (stroke.ended && !has_brushed_) use_.seconds = std::max(use_.seconds, 2 * dab_s);
  if (use_.seconds < due_s && (!stroke.ended || has_brushed_)) return std::nullopt;
  const std::shared_ptr<const World> world = project.editor.world();
  stopped_ = project.editor.commit(plan_use(*world, use_), has_brushed_);
  has_brushed_ = has_brushed_ || !stopped_;
  use_.seconds = 0;
  use_.path.assign(1, Vec2{use_.path.back()});
  return stroke.ended ? stopped_ : std::nullopt;
}

std::optional<Objection> Hand::release(Project& project, const Stroke& stroke) {
  const std::shared_ptr<const World> world = project.editor.world();
  ToolUse use = use_;
  const bool is_point = lays_road(use.tool) && !stroke.has_moved;
  const std::optional<Vec2> anchor = std::exchange(anchor_, std::nullopt);
  if (is_point && !anchor) {
    anchor_ = use.path.back();
    return std::nullopt;
  }
  if (is_point) use.path = {*anchor, use.path.back()};
  const Plan plan = plan_use(*world, use);
  std::optional<Objection> objection = project.editor.commit(plan);
  // Setting out goes on until it reaches a road, or the same point is chosen again.
  if (is_point && objection) {
    anchor_ = anchor;
  } else if (is_point && plan.apply && !road_under(*world, plan.end, use.reach_m)) {
    anchor_ = plan.end;
  }
  return objection;
}

// Some faults show only in a whole world, which is too slow to build in every frame. So it is built
// once, when the hand rests.
void Hand::replan(const Project& project, float dt_s) {
  const std::shared_ptr<const World>& world = project.editor.world();
  if (use_ != planned_ || world != planned_for_) {
    planned_ = use_;
    planned_for_ = world;
    rested_s_ = 0;
    ToolUse use = use_;
    use.seconds = 0;
    if (anchor_ && use.path.size() == 1) use.path.insert(use.path.begin(), *anchor_);
    if (anchor_ && use.path.empty()) use.path = {*anchor_};
    plan_ = use.path.empty() ? Plan{} : plan_use(*world, use);
    if (is_working_ && stopped_) plan_.objection = stopped_;
  }
  const bool was_resting = rested_s_ >= try_out_after_s;
  rested_s_ += dt_s;
  const bool shapes_land =
      lays_road(use_.tool) || use_.tool == Tool::Move || use_.tool == Tool::Flood;
  if (!was_resting && rested_s_ >= try_out_after_s && shapes_land && world->has_land()) {
    plan_.objection = project.editor.try_out(plan_);
  }
}

// Finds where on the map the hand is, and begins a stroke.
void Hand::aim(const Project& project, const Stroke& stroke, const Viewport& view) {
  const ToolBar& bar = project.bar;
  const Manner manner = guide_to(use_.tool).manner;
  if (!is_working_) land_ = project.editor.world();
  const auto pick = [&](Vec2 point) { return view.pick(*land_, point, use_.tool == Tool::Remove); };

  if (stroke.began && manner != Manner::None && !bar.covers(stroke.start)) {
    if (const std::optional<Vec3> start = pick(stroke.start)) {
      is_working_ = true;
      has_brushed_ = false;
      stopped_.reset();
      use_.path.assign(1, on_map(*start));
      use_.seconds = 0;
      use_.height_m = land_->ground.hill_height(on_map(*start));
    }
  }
  if (placed_at_ && distance(*placed_at_, stroke.at) > linger_points) placed_at_.reset();
  const bool hovers = !stroke.by_finger && !stroke.is_down && manner != Manner::None &&
                      !placed_at_ && !bar.covers(stroke.at);
  const std::optional<Vec3> spot = is_working_ || hovers ? pick(stroke.at) : std::nullopt;
  if (spot && (!is_working_ || stroke.began)) {
    use_.reach_m =
        std::max(1.0f, view.metres_per_point_at(*spot) * (stroke.by_finger ? 16.0f : 9.0f));
  }
  if (spot) {
    trace(stroke, on_map(*spot));
  } else if (!is_working_) {
    use_.path.clear();
  }
}

std::optional<Objection> Hand::follow(Project& project, const Stroke& stroke, const Viewport& view,
                                      float dt_s) {
  const ToolBar& bar = project.bar;
  if (bar.tool() != use_.tool) let_go(project);
  if (stroke.cancelled && is_working_) {
    const std::optional<Vec2> anchor = anchor_;
    let_go(project);
    anchor_ = anchor;
  }
  use_.tool = bar.tool();
  use_.settings = bar.settings();
  const Manner manner = guide_to(use_.tool).manner;
  aim(project, stroke, view);

  std::optional<Objection> objection;
  if (is_working_ && manner == Manner::Brush) {
    objection = brush(project, stroke, dt_s);
  } else if (is_working_ && stroke.ended) {
    objection = release(project, stroke);
    if (!objection && !anchor_) placed_at_ = stroke.at;
  }
  if (stroke.ended) {
    is_working_ = false;
    use_.path.clear();
  }
  replan(project, dt_s);
  return objection;
}

}  // namespace lowbeam::build
