#pragma once

#include <cmath>
#include <numbers>

#include "core/math.hpp"
#include "import/ground_heights.hpp"

namespace lowbeam::osm {

// Between the globe and a map whose x is east and whose z is south. Lengths are true at its centre,
// and within 0.3% at 15 km from there, up to latitude 50.
class Projection {
 public:
  explicit Projection(LatLon centre) : centre_(centre) {
    // The WGS 84 ellipsoid's radii of curvature, across and along the meridian.
    constexpr double equator_m = 6'378'137;
    constexpr double eccentricity_squared = 6.69437999e-3;
    constexpr double per_degree = std::numbers::pi / 180;
    const double sine = exact::sin(static_cast<float>(centre.latitude * per_degree));
    const double squash = 1 - eccentricity_squared * sine * sine;
    const double across_m = equator_m / std::sqrt(squash);
    east_m_ = across_m * per_degree * std::sqrt(std::max(1 - sine * sine, 1e-6));
    north_m_ = across_m * per_degree * (1 - eccentricity_squared) / squash;
  }

  Vec2 point_of(LatLon place) const {
    return {std::remainder(place.longitude - centre_.longitude, 360) * east_m_,
            (centre_.latitude - place.latitude) * north_m_};
  }
  LatLon place_of(Vec2 point) const {
    return {centre_.latitude - point.y / north_m_,
            std::remainder(centre_.longitude + point.x / east_m_, 360)};
  }

 private:
  LatLon centre_;
  double east_m_;  // to a degree
  double north_m_;
};

// Short in a file, and finer than any map.
inline Vec2 to_centimetres(Vec2 point) { return glm::round(point * 100.0f) / 100.0f; }

}  // namespace lowbeam::osm
