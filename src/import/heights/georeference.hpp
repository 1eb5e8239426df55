#pragma once

#include <cstdint>
#include <optional>

#include <glm/ext/vector_double2.hpp>

#include "core/math.hpp"
#include "import/ground_heights.hpp"

namespace lowbeam {

// From latitude and longitude to a file's own eastings and northings.
struct MapProjection {
  enum class Kind : uint8_t { Geographic, WebMercator, Utm };

  Kind kind = Kind::Geographic;
  int zone = 0;  // UTM's, negative south of the equator

  // Empty for a code that is none of these. Datums are taken for WGS 84, which they are within
  // about two metres of.
  static std::optional<MapProjection> from_epsg(int code);
  glm::dvec2 project(LatLon place) const;
};

// Where a grid of samples lies on the Earth.
struct Georeference {
  MapProjection projection;
  glm::dvec2 first{0};  // the first sample's own place, not its cell's corner
  glm::dvec2 step{1, -1};

  // In samples from the first.
  glm::dvec2 sample_at(LatLon place) const;
  LatLon place_of(glm::dvec2 sample) const;
  // On the ground, eastward and southward.
  Vec2 cell_m_at(glm::dvec2 sample) const;
};

}  // namespace lowbeam
