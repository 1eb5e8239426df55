#include "render/scene.hpp"

#include "render/atmosphere.hpp"
#include "render/headlights.hpp"
#include "render/lamp_grid.hpp"
#include "snapshot/lens.hpp"
#include "world/city/built.hpp"

namespace lowbeam {
namespace {

// Any land may be built on by the next edit.
bool needs_built(const World& world) { return world.has_land() || !world.built->entries().empty(); }

}  // namespace

Scene::Scene(gpu::Device& device, const World& world, const CarModel& car, const Tier& tier,
             int cascade_px, Stage& stage, Signwriter& signwriter, bool is_edited)
    : device_(&device),
      world_(&world),
      districts_(world.file.city.districts),
      pool_(world.has_city() || needs_built(world) ? std::make_unique<QuadPool>(device, tier)
                                                   : nullptr),
      car_(stage, signwriter, car),
      traces_(stage),
      markers_(stage, car),
      traffic_(world.file.traffic.cars > 0 ? std::make_unique<TrafficDrawer>(stage) : nullptr),
      sun_shadows_(tier, cascade_px, flora_of(world)),
      sky_(&stage.add_batch(Layer::Sky, Stage::triangle, Seen::ByEyeAndMirror)),
      sight_{.tier = &tier,
             .glows = &stage.add_batch(Layer::Glow, Stage::quad, Seen::ByEyeAndMirror),
             .contact_shadows = &stage.add_batch(Layer::Contact, stage.add_grid(4))} {
  if (flora_of(world) == Flora::Forest) {
    countryside_ = std::make_unique<Countryside>(device, world, tier, stage);
  } else {
    streets_ = std::make_unique<StreetDrawer>(*pool_, world, tier, stage, signwriter);
  }
  if (world.has_land()) {
    landscape_ = std::make_unique<Landscape>(device, world, tier, stage);
    sight_.proxies_in_beams = &stage.add_batch(Layer::Proxy, Stage::box, Seen::ByBeams);
    sight_.proxies_in_sun = &stage.add_batch(Layer::Proxy, Stage::box, Seen::BySun);
    sight_.proxies_in_rain = &stage.add_batch(Layer::Proxy, Stage::box, Seen::ByRain);
  }
  if (needs_built(world) || (is_edited && pool_)) {
    built_ = std::make_unique<BuiltDrawer>(world, tier, *pool_, stage, signwriter);
  }
  unsettled_ = stage.mark();
  settle(stage, signwriter);
}

void Scene::settle(Stage& stage, Signwriter& signwriter) {
  const World& world = *world_;
  sites_ = std::make_unique<SiteDrawer>(stage, signwriter, world.sites);
  people_ =
      world.file.traffic.people_per_km > 0 ? std::make_unique<PeopleDrawer>(stage, world) : nullptr;
  if (!lamp_field_) lamp_field_ = std::make_unique<LampField>(*device_, world);
  if (world.has_city()) {
    buildings_ = std::make_unique<BuildingDrawer>(world, stage, signwriter, *lamp_field_);
  }
  if (built_) {
    lamp_field_->add_source(
        [&world](Int2 tile, std::vector<Lamp>& lamps) { add_built_lamps(world, tile, lamps); });
  }
  if (streets_) {
    lamp_field_->add_source(
        [&world](Int2 tile, std::vector<Lamp>& lamps) { add_street_lamps(world, tile, lamps); });
  }
}

bool Scene::set_world(const World& world, const std::optional<Rectangle>& changed, Stage& stage,
                      Signwriter& signwriter) {
  if (!streets_ || world.has_land() != (landscape_ != nullptr) ||
      world.file.city.districts != districts_ || (world.file.traffic.cars > 0 && !traffic_) ||
      (needs_built(world) && !built_)) {
    return false;
  }
  world_ = &world;
  sight_.moment = nullptr;  // the sight points into parts that are about to be replaced
  if (landscape_) landscape_->set_world(world, changed);
  streets_->set_world(world, changed);
  const std::optional<MapBox> rebuilt = built_ ? built_->set_world(world, changed) : std::nullopt;
  // A district's lots, and so its signs, may shift a long way from an edit.
  if (rebuilt && landscape_ && !world.has_city()) {
    lamp_field_->set_world(world, *rebuilt);
  } else {
    lamp_field_.reset();
  }
  stage.rewind(unsettled_);
  settle(stage, signwriter);
  forget_maps();
  return true;
}

const gpu::Texture* Scene::land_map() const {
  if (landscape_) return &landscape_->land_map();
  return countryside_ ? &countryside_->land_map() : nullptr;
}

void Scene::look(const Camera& camera, Int2 size_px, FrameUniforms& frame) {
  // From the air nothing is near, and depth is needed far off.
  const float near_m = 0.35f + 0.01f * sight_.altitude_m;
  const Vec2 tangents = tangents_of(camera, ratio(size_px.x, size_px.y));
  const float tangent = tangents.y;
  sight_.eye = camera.pose.position;
  sight_.view = Frustum(camera.pose, tangents, frame.fog.z);
  sight_.fog_end_m = frame.fog.y;
  sight_.detail = std::clamp(ratio(size_px.y, 1300 * tangent), 0.3f, 1.0f);

  frame.view_projection = sight_.view.projection(sight_.eye, near_m);
  frame.eye = {sight_.eye, 0};
  frame.ray_right = {camera.pose.left() * -tangents.x, 0};
  frame.ray_up = {camera.pose.up() * tangents.y, 0};
  frame.ray_forward = {camera.pose.forward(), 0};
  frame.screen = {1.0f / Vec2{size_px}, ratio(2 * tangent, size_px.y), 0};
}

void Scene::forget_maps() {
  sun_shadows_.forget();
  rain_.forget();
}

bool Scene::work_ahead() {
  if (sight_.moment == nullptr) return false;
  const bool has_streets_left = streets_ && streets_->work_ahead(sight_);
  return lamp_field_->work_ahead(sight_) || has_streets_left;
}

Plan Scene::gather(const Snapshot& moment, Int2 size_px, Uniforms& uniforms) {
  FrameUniforms& frame = uniforms.frame;
  sight_.moment = &moment;
  sight_.lamps.clear();
  sight_.hazes.clear();
  if (landscape_) sight_.altitude_m = altitude_of(*world_, moment.camera.pose.position);
  set_atmosphere(*world_, sight_, uniforms);
  frame.fog.w = sight_.tier->woods_m;
  frame.road = {world_->file.road_style.shoulder_m(), world_->file.road_style.asphalt_width_m / 2,
                0, far_woodedness(world_->file.woods)};
  look(moment.camera, size_px, frame);
  aim_headlights(car_.shape(), sight_, uniforms);

  Plan plan{.beams = sight_.headlamps() > 0};
  sun_shadows_.plan(sight_, uniforms, plan);
  rain_.plan(sight_, *world_, uniforms, plan);

  if (buildings_) buildings_->gather(sight_, frame);
  if (built_) built_->gather(sight_);
  car_.gather(sight_, uniforms);
  traces_.gather(sight_, car_.shape());
  markers_.gather(sight_);
  sites_->gather(sight_);
  if (streets_) streets_->gather(sight_, buildings_ ? buildings_->vantage() : built_->vantage());
  if (countryside_) countryside_->gather(sight_, frame);
  if (landscape_) landscape_->gather(sight_, frame);
  if (traffic_) traffic_->gather(sight_);
  if (people_) people_->gather(sight_);
  sky_->add({Vec4{0}});

  lamp_field_->update(sight_, frame);
  bin_lamps(sight_, uniforms);
  choose_hazes(sight_, frame.air.z, frame);
  return plan;
}

}  // namespace lowbeam
