#include "world/sun.hpp"

namespace lowbeam {

// The Astronomical Almanac's low-precision formulas. A world has no longitude, so the sun's place
// among the stars is taken at Greenwich's time, which is wrong by at most 0.2 degrees.
Vec3 sun_direction(const SkySpec& sky, double days) {
  const double since_epoch = days - 0.5;
  const auto angle = [&](double at_epoch_deg, double deg_a_day) {
    return static_cast<float>(std::fmod(at_epoch_deg + deg_a_day * since_epoch, 360.0)) * degree;
  };
  const float mean_longitude = angle(280.460, 0.9856474);
  const float anomaly = angle(357.528, 0.9856003);
  const float longitude =
      mean_longitude + (1.915f * exact::sin(anomaly) + 0.02f * exact::sin(2 * anomaly)) * degree;
  constexpr float obliquity = 23.437f * degree;
  const float right_ascension =
      exact::atan2(exact::cos(obliquity) * exact::sin(longitude), exact::cos(longitude));
  const float declination = exact::asin(exact::sin(obliquity) * exact::sin(longitude));
  const float hour_angle = angle(0, 360) + mean_longitude - right_ascension;

  // On the equator, with north at -z; then tipped to the latitude and turned to the map.
  const float from_axis = exact::cos(declination);
  const Vec3 at_equator{-from_axis * exact::sin(hour_angle), from_axis * exact::cos(hour_angle),
                        -exact::sin(declination)};
  return turn_about(up_axis, -sky.north_deg * degree) *
         turn_about(left_axis, sky.latitude_deg * degree) * at_equator;
}

}  // namespace lowbeam
