#include "import/heights/georeference.hpp"

#include <cmath>
#include <numbers>

namespace lowbeam {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr double equator_radius_m = 6'378'137;
constexpr double flattening = 1 / 298.257223563;
constexpr double eccentricity_squared = flattening * (2 - flattening);

double central_meridian(int zone) { return std::abs(zone) * 6.0 - 183; }

// Krüger's series to the second power of the third flattening, which is good to a centimetre.
glm::dvec2 to_utm(LatLon place, int zone) {
  constexpr double n = flattening / (2 - flattening);
  constexpr double radius_m = 0.9996 * equator_radius_m / (1 + n) * (1 + n * n / 4);
  constexpr double alpha_1 = n / 2 - 2 * n * n / 3;
  constexpr double alpha_2 = 13 * n * n / 48;
  const double eccentricity = std::sqrt(eccentricity_squared);
  const double sine = std::sin(place.latitude * radians_per_degree);
  const double turn = (place.longitude - central_meridian(zone)) * radians_per_degree;
  const double t = std::sinh(std::atanh(sine) - eccentricity * std::atanh(eccentricity * sine));
  const double xi = std::atan2(t, std::cos(turn));
  const double eta = std::atanh(std::sin(turn) / std::hypot(1, t));
  const auto term = [&](double k) {
    return glm::dvec2{std::cos(k * xi) * std::sinh(k * eta), std::sin(k * xi) * std::cosh(k * eta)};
  };
  return glm::dvec2{500'000, zone < 0 ? 10'000'000 : 0} +
         radius_m * (glm::dvec2{eta, xi} + alpha_1 * term(2) + alpha_2 * term(4));
}

// Eastward and northward.
glm::dvec2 metres_per_degree(double latitude) {
  const double w = 1 - eccentricity_squared * std::pow(std::sin(latitude * radians_per_degree), 2);
  return glm::dvec2{std::cos(latitude * radians_per_degree), (1 - eccentricity_squared) / w} *
         (equator_radius_m * radians_per_degree / std::sqrt(w));
}

}  // namespace

std::optional<MapProjection> MapProjection::from_epsg(int code) {
  const auto within = [code](int low, int high) { return code >= low && code <= high; };
  if (code == 3857) return MapProjection{Kind::WebMercator};
  // On WGS 84, ETRS89 and NAD83.
  if (within(32601, 32660) || within(25828, 25838) || within(26901, 26923)) {
    return MapProjection{Kind::Utm, code % 100};
  }
  // On WGS 84, GDA94 and GDA2020.
  if (within(32701, 32760) || within(28348, 28358) || within(7846, 7859)) {
    return MapProjection{Kind::Utm, -(code % 100)};
  }
  return std::nullopt;
}

glm::dvec2 MapProjection::project(LatLon place) const {
  if (kind == Kind::Utm) return to_utm(place, zone);
  if (kind == Kind::Geographic) return {place.longitude, place.latitude};
  return equator_radius_m * glm::dvec2{place.longitude * radians_per_degree,
                                       std::atanh(std::sin(place.latitude * radians_per_degree))};
}

glm::dvec2 Georeference::sample_at(LatLon place) const {
  // Some files count longitude from 0 to 360.
  if (projection.kind == MapProjection::Kind::Geographic && place.longitude < first.x - 180) {
    place.longitude += 360;
  }
  return (projection.project(place) - first) / step;
}

// By Newton's method on each axis, since every projection here keeps north nearly up.
LatLon Georeference::place_of(glm::dvec2 sample) const {
  constexpr double nudge = 1e-5;
  const glm::dvec2 wanted = first + sample * step;
  LatLon place{0,
               projection.kind == MapProjection::Kind::Utm ? central_meridian(projection.zone) : 0};
  for (int i = 0; i < 30; ++i) {
    const glm::dvec2 here = projection.project(place);
    const glm::dvec2 slope{
        projection.project({place.latitude, place.longitude + nudge}).x - here.x,
        projection.project({place.latitude + nudge, place.longitude}).y - here.y};
    const glm::dvec2 move = (wanted - here) / slope * nudge;
    place = {std::clamp(place.latitude + move.y, -89.0, 89.0), place.longitude + move.x};
  }
  place.longitude = std::remainder(place.longitude, 360);
  return place;
}

Vec2 Georeference::cell_m_at(glm::dvec2 sample) const {
  const double latitude = place_of(sample).latitude;
  const glm::dvec2 size = glm::abs(step);
  if (projection.kind == MapProjection::Kind::Utm) return size;
  if (projection.kind == MapProjection::Kind::Geographic) return size * metres_per_degree(latitude);
  return size * metres_per_degree(latitude) *
         glm::dvec2{1, std::cos(latitude * radians_per_degree)} /
         (equator_radius_m * radians_per_degree);
}

}  // namespace lowbeam
