#include "game/trackside.hpp"

#include "world/footing.hpp"
#include "world/ways.hpp"

namespace lowbeam {
namespace {

// Only buildings and the land are asked. A trunk or a post that passes in front looks right.
bool can_see(const World& world, Vec3 eye, Vec3 target) {
  constexpr int looks = 7;
  for (int i = 1; i < looks; ++i) {
    const Vec3 point = mix(eye, target, ratio(i, looks));
    if (world.city.distance_to_building(on_map(point), 1) < 0) return false;
    if (footing_height(world.ground, point) > point.y) return false;
  }
  return true;
}

}  // namespace

// High and low, and left and right, by turns. It comes nearer until it can see the car.
void TracksideCameras::choose_stand(const World& world, const CarSnapshot& car) {
  constexpr std::array heights_m{0.7f, 3.6f, 1.4f, 2.3f, 0.9f};
  const RoadGraph& roads = world.roads();
  const Vec3 target = car.pose.position + up_axis;
  const Vec3 going = car.velocity + car.pose.forward();
  const RoadPlace place = nearest_lane(roads, car.pose.position, on_map(going)).place;
  const float onward = dot(roads.at(place).forward, on_map(going)) < 0 ? -1 : 1;
  const float side = cuts_ % 2 == 0 ? 1 : -1;
  const float height_m = heights_m[cuts_++ % heights_m.size()];
  const float aside_m = side * (roads.roads()[place.road].profile.half_width_m() - 0.3f);
  const float furthest_m = std::clamp(length(car.velocity) * 2.4f, 12.0f, 70.0f);
  has_stand_ = true;
  for (const float share : {1.0f, 0.6f, 0.3f}) {
    const RoadSample sample = roads.at({place.road, place.at_m + onward * furthest_m * share});
    stand_ = at_height(sample.position + sample.left() * aside_m, sample.height_m + height_m);
    first_distance_m_ = distance(stand_, target);
    if (first_distance_m_ > 5 && first_distance_m_ < 90 && can_see(world, stand_, target)) return;
  }
  stand_ = target + normalize(going) * 14.0f + car.pose.left() * (3 * side) + up_axis * 2.0f;
  first_distance_m_ = distance(stand_, target);
}

Camera TracksideCameras::follow(const World& world, const CarSnapshot& car) {
  constexpr float half_frame_m = 3.4f;
  const Vec3 target = car.pose.position + up_axis * 0.8f;
  const float away_m = distance(stand_, target);
  const bool is_leaving = dot(car.velocity, target - stand_) > 0;
  const float limit_m = is_leaving ? 16 + length(car.velocity) * 0.7f : first_distance_m_ + 10;
  if (!has_stand_ || away_m > limit_m || (away_m > 20 && !can_see(world, stand_, target))) {
    choose_stand(world, car);
  }
  const float fov_rad = 2 * exact::atan2(half_frame_m, distance(stand_, target));
  return {{stand_, facing(target - stand_)}, std::clamp(fov_rad, 14 * degree, 58 * degree)};
}

}  // namespace lowbeam
