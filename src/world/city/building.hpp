#pragma once

#include <array>

#include "world/city/city_spec.hpp"

namespace lowbeam {

// In the footprint's frame: the front looks along `forward`, and the left along `left_of` that.
enum class Face : uint8_t { Front, Left, Back, Right };

struct Building {
  Rectangle footprint;  // its front stands on the back edge of a pavement
  float base_m = 0;     // of the ground at its front; the pavement is a kerb's height above
  float height_m = 0;   // from there to the top of its highest mass
  float plinth_m = 0;   // from there down to the lowest ground under it
  float bustle = 0;     // of its street, from 0 in a back lane to 1 on the busiest
  uint32_t seed = 0;
  uint8_t district = 0;  // indexes `CitySpec::districts`
  DistrictStyle style = DistrictStyle::Downtown;
  Landmark landmark = Landmark::None;
  uint8_t street_faces = 0;  // a bit for each `Face` that stands on a street

  bool is_on_street(Face face) const { return (street_faces >> static_cast<int>(face) & 1) != 0; }
};

// An upright box, turned as its building is. The heights are the world's.
struct Mass {
  Rectangle footprint;
  float bottom_m = 0;
  float top_m = 0;
};

struct Masses {
  std::array<Mass, 5> boxes{};
  size_t count = 0;

  const Mass* begin() const { return boxes.data(); }
  const Mass* end() const { return boxes.data() + count; }
};

// The solid body of a building, for walls, colliders, occluders and proxies alike. The first box
// stands on the ground and fills the footprint; the rest stand on or between others, within it.
Masses masses_of(const Building& building);

}  // namespace lowbeam
