#pragma once

#include "game/build/orbit_camera.hpp"
#include "game/build/plan.hpp"
#include "ui/ui.hpp"

namespace lowbeam::build {

// Draws over the picture what a tool would do, and what only a builder needs to see.
class Preview {
 public:
  // The map's border, the start and the checkpoints.
  void draw_marks(Ui& ui, const Viewport& view, const World& world);
  // Hills are hard to read from above without these.
  void draw_contours(Ui& ui, const OrbitCamera& camera, const std::shared_ptr<const World>& world);
  // What is refused is red, but also striped and crossed out, with the reason beside it.
  void draw_plan(Ui& ui, const Viewport& view, const World& world, const Plan& plan, Vec3 colour);

 private:
  struct Pen {
    Vec3 colour;
    bool is_dashed = false;
  };

  void draw_figure(Canvas& canvas, const Viewport& view, const Figure& figure, const Pen& pen);
  void draw_area(Canvas& canvas, const Viewport& view, const Figure& figure, const Pen& pen);
  void draw_ribbon(Canvas& canvas, const Viewport& view, const Figure& figure, const Pen& pen);
  // Fills `line_`, and returns false if any point is behind the eye.
  bool project(const Viewport& view, std::span<const Vec3> points, float lift_m = 0,
               size_t stride = 1);
  void stroke(Canvas& canvas, const Pen& pen, bool closed) const;

  std::vector<Vec2> line_;
  Figure contours_;
  std::weak_ptr<const World> contoured_;
  Vec3 contoured_square_{0};  // its middle on the map, and its reach
};

// On a pill above `point`, and within the screen.
void draw_tag(Ui& ui, Vec2 point, std::string_view text, bool is_refusal, float opacity = 1);

}  // namespace lowbeam::build
