#pragma once

#include "mesh/car/style.hpp"

namespace lowbeam::coachwork {

// The two smooth surfaces of a style at its usual size: each bends a box, its blank, into shape.
class Loft {
 public:
  explicit Loft(BodyStyle which);

  Vec3 body(Vec3 blank) const;
  Vec3 house(Vec3 blank) const;

  // The heights of the deck and of the glasshouse's top.
  float deck_y(float x, float z) const;
  float roof_y(float x, float z) const;
  // Negative outside.
  float depth_in_house(Vec3 point) const;
  // The point of the body at `place` of the Nose elevation if `end` is 1, or of the Tail if -1.
  Vec3 on_end(float end, Vec2 place) const;
  Vec3 on_side(float y, float z) const;
  // Where the windscreen meets the deck.
  float cowl_z(float x) const;

  float nose_z() const { return body_high.z; }
  float tail_z() const { return body_low.z; }

  const Style* style;
  BodySpec usual;
  float axle_z;
  float arch_m;  // from the hub to the arch
  float belt_y;
  Vec3 body_low;
  Vec3 body_high;
  Vec3 house_low;
  Vec3 house_high;

 private:
  float deck_at(float across, float z) const;
  float bow_at(float across, float z) const;
  Vec3 at_height_of(Vec3 blank, float y) const;
};

// Stretches a style's usual body to a car's own sizes. The arches only scale, so they stay round.
class Fit {
 public:
  Fit(const Loft& loft, const BodySpec& body);

  Vec3 operator()(Vec3 point) const {
    return {point.x * scale_.x, heights_.straight(point.y), lengths_.straight(point.z)};
  }
  Mesh operator()(Mesh mesh) const;

 private:
  Vec3 scale_;  // on the whole
  Curve heights_;
  Curve lengths_;
};

}  // namespace lowbeam::coachwork
