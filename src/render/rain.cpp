#include "render/rain.hpp"

#include <glm/matrix.hpp>

#include "mesh/city/street_mesh.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr Mat4 flipped_across{Vec4{-1, 0, 0, 0}, Vec4{0, 1, 0, 0}, Vec4{0, 0, 1, 0},
                              Vec4{0, 0, 0, 1}};

// The place on the road that a point is on or beside, if there is one.
std::optional<RoadPlace> road_at(const RoadGraph& roads, Vec3 point) {
  std::optional<RoadPlace> place;
  float least = INFINITY;
  roads.for_each_near(on_map(point), roads.widest_m() + 6, [&](uint32_t i, float squared) {
    const RoadSample& sample = roads.samples()[i];
    const float rank = squared + square(4 * (sample.height_m - point.y));
    if (rank >= least || std::abs(sample.height_m - point.y) > 3) return;
    least = rank;
    place = {sample.road, sample.along_m + dot(on_map(point) - sample.position, sample.forward)};
  });
  return place;
}

// On land it lies in a wet road, or else in the sea.
void plan_mirror_on_land(Sight& sight, const World& world, FrameUniforms& frame) {
  const Vec3 car = sight.moment->car.pose.position;
  const Footing footing = footing_at(world.ground, car);
  Vec3 point = at_height(on_map(car), footing.height_m);
  Vec3 normal = footing.normal;
  const Vec2 rise = on_map(normal) / -normal.y;
  frame.floor = {rise, point.y - sight.eye.y + dot(rise, on_map(sight.eye - car)), 1};
  // The road's own plane does not jolt when the car mounts a kerb.
  if (const std::optional<RoadPlace> place = road_at(world.roads(), point)) {
    const RoadSample road = world.roads().at(*place);
    normal = normalize(at_height(-road.forward * road.grade - road.left() * road.bank, 1));
    point = at_height(road.position, road.height_m);
    frame.sea.w = 1 - openness_at(world.roads(), *place);
  }
  frame.mirror = Vec4{0};
  const std::optional<float> sea_m = world.file.water.level_m;
  if (sight.moment->weather.soak > 0 && sight.altitude_m == 0) {
    frame.mirror = {normal, dot(normal, sight.eye - point)};
  } else if (sea_m && sight.sees_water && sight.eye.y > *sea_m &&
             (sight.tier->ample_mirror || sight.dusk > 0.5f)) {
    frame.mirror = {up_axis, sight.eye.y - *sea_m};
  }
  sight.has_mirror = frame.mirror.y > 0;
}

void plan_mirror(Sight& sight, const World& world, FrameUniforms& frame) {
  const Vec3 car = sight.moment->car.pose.position;
  const bool is_wet = sight.moment->weather.soak > 0;
  const bool is_ample = sight.tier->ample_mirror;
  sight.has_mirror =
      sight.tier->mirror_px > 0 && (world.has_city() ? is_wet || is_ample : is_wet && is_ample);
  frame.mirror = Vec4{0};
  if (!sight.has_mirror && !world.has_city()) return;
  Footing footing = footing_at(world.ground, car);
  if (world.has_city()) {
    // The mirror must not jolt when the car mounts a kerb.
    const bool in_street = footing.level == Level::Ground && footing.height_m <= kerb_height_m;
    if (in_street) footing.normal = up_axis;
    const Vec2 rise = on_map(footing.normal) / -footing.normal.y;
    frame.floor = {rise, footing.height_m - sight.eye.y + dot(rise, on_map(sight.eye - car)), 1};
    if (in_street) footing.height_m = 0;
  }
  if (!sight.has_mirror) return;
  frame.mirror = {footing.normal,
                  dot(footing.normal, sight.eye - at_height(on_map(car), footing.height_m))};
}

}  // namespace

void Rain::plan_cover(Sight& sight, Uniforms& uniforms, Plan& plan) {
  const Vec3 centre = sight.eye + sight.view.pose().forward() * 25.0f;
  plan.cover = !cover_is_fresh_ || distance(centre, cover_.pose.position) > 8;
  cover_is_fresh_ = plan.cover;  // so that every other frame is skipped
  if (plan.cover) {
    cover_.aim(centre, -up_axis, cover_px);
    sight.roofs = &cover_;
  }
  // Casters draw their far sides. Flipping the map makes those their tops.
  uniforms.frame.cover = uniforms.projections[cover_map].matrix =
      flipped_across * cover_.projection(sight.eye);
}

void Rain::plan(Sight& sight, const World& world, Uniforms& uniforms, Plan& plan) {
  constexpr double repeat_s = 2048;  // every drop's fall and every ripple repeats within this
  const Snapshot& moment = *sight.moment;
  const Weather& weather = moment.weather;
  FrameUniforms& frame = uniforms.frame;
  sight.roofs = nullptr;
  (world.has_land() ? plan_mirror_on_land : plan_mirror)(sight, world, frame);
  plan.mirror = sight.has_mirror;
  if (weather.rain == 0 && weather.soak == 0) {
    forget();
    return;
  }
  plan_cover(sight, uniforms, plan);

  plan.drops = spray_drops +
               static_cast<uint32_t>(static_cast<float>(sight.tier->rain_drops) * weather.rain);
  frame.rain_box = {sight.view.pose().forward() * 9.0f + up_axis * 2.0f,
                    std::fmod(moment.time_s, repeat_s)};
  const bool on_its_wheels = moment.car.pose.up().y > 0.8f &&
                             moment.car.wheels[2].rise_m + moment.car.wheels[3].rise_m > -0.16f;
  frame.spray = {moment.car.velocity,
                 on_its_wheels ? weather.soak * ease(4, 24, length(moment.car.velocity)) : 0};
}

// It is also flipped across, which keeps triangles facing the way they did.
FrameUniforms mirrored(const FrameUniforms& frame, Int2 size_px) {
  const Vec4 normal{Vec3{frame.mirror}, 0};
  const Mat4 reflection = Mat4{1} - 2.0f * outerProduct(normal, frame.mirror);
  constexpr float city_glare = 4;  // a bulb is far brighter than it can be drawn, which shows here
  FrameUniforms image = frame;
  image.view_projection = flipped_across * frame.view_projection * reflection;
  // Depth is the height above the plane over the distance ahead, which grows along every ray and
  // clips away whatever lies below the road, such as the deck that carries it.
  const float longest_ray = length(frame.ray_forward + frame.ray_right + frame.ray_up);
  for (int column = 0; column < 4; ++column) {
    image.view_projection[column].z = frame.mirror[column] / (2 * longest_ray);
  }
  image.ray_right = reflection * -frame.ray_right;
  image.ray_up = reflection * frame.ray_up;
  image.ray_forward = reflection * frame.ray_forward;
  image.screen = {1.0f / Vec2{size_px},
                  frame.screen.z / frame.screen.y / static_cast<float>(size_px.y),
                  frame.floor.w * city_glare};
  return image;
}

}  // namespace lowbeam
