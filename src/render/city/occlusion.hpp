#pragma once

#include <vector>

#include "core/lanes.hpp"
#include "render/frustum.hpp"

namespace lowbeam {

// What occlusion made of a city's buildings.
struct CullCount {
  size_t in_view = 0;    // buildings in the view frustum
  size_t hidden = 0;     // of those
  size_t instances = 0;  // of walls, pieces and signs that are drawn

  float hidden_share() const { return in_view == 0 ? 0 : ratio(hidden, in_view); }
};

// A small depth buffer on the CPU, of boxes that stand upright. It looks level whatever the camera
// does, so a wall has one depth all the way up each column, and four columns are filled at once.
//
// It errs only toward showing things. It also holds for any eye within `slack_m` of its own, since
// each box is first shrunk by that much (Wonka's occluder shrinking), so it lasts several frames.
class Occlusion {
 public:
  static constexpr float slack_m = 0.75f;

  // Empties it. It then answers for whatever lies within `view`.
  void aim(const Frustum& view);
  // The box must be solid and opaque. Give one on the ground a bottom well under it.
  void draw(const Rectangle& footprint, float bottom_m, float top_m);

  // The height up to which a box is hidden: its bottom if none of it is, and infinity if all is.
  float hidden_to(const Rectangle& footprint, float bottom_m, float top_m) const;
  bool hides(const Rectangle& footprint, float bottom_m, float top_m) const {
    return hidden_to(footprint, bottom_m, top_m) > top_m;
  }
  bool hides(Vec3 centre, Vec3 half_m) const {
    return hides({.centre = on_map(centre), .half_m = on_map(half_m)}, centre.y - half_m.y,
                 centre.y + half_m.y);
  }

 private:
  static constexpr int columns = 384;
  static constexpr int rows = 56;

  struct Corners {
    Floats across;
    Floats ahead;
  };

  Vec2 turned(Vec2 on_the_map) const {
    return {dot(on_the_map, left_of(forward_)), dot(on_the_map, forward_)};
  }
  Corners corners_of(const Rectangle& footprint) const;
  float column_at(float tangent) const { return (tangent + half_width_) * columns_a_tangent_; }

  bool usable_ = false;  // not when the view is too steep to fit a level picture
  Vec3 eye_{0};
  Vec2 forward_{0, 1};
  float half_width_ = 1;  // as a tangent
  float columns_a_tangent_ = 1;
  float rows_a_level_ = 1;
  // Metres ahead, beyond which all is hidden. Each group of four columns is stored bottom to top.
  std::vector<Floats> depths_ = std::vector<Floats>(size_t{columns / lane_count} * rows);
};

}  // namespace lowbeam
