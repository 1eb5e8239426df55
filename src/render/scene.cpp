#include "render/scene.hpp"

#include "render/atmosphere.hpp"
#include "render/headlights.hpp"
#include "render/lamp_grid.hpp"

namespace lowbeam {

Scene::Scene(gpu::Device& device, const World& world, const CarModel& car, const Tier& tier,
             int cascade_px, Stage& stage, Signwriter& signwriter)
    : world_(&world),
      pool_(world.has_city() ? std::make_unique<QuadPool>(device) : nullptr),
      car_(stage, signwriter, car),
      traces_(stage),
      markers_(stage, car),
      sites_(stage, signwriter, world.sites),
      traffic_(world.file.traffic.cars > 0 ? std::make_unique<TrafficDrawer>(stage) : nullptr),
      people_(world.file.traffic.people_per_km > 0 ? std::make_unique<PeopleDrawer>(stage, world)
                                                   : nullptr),
      lamp_field_(device, world.has_city()),
      buildings_(world.has_city()
                     ? std::make_unique<BuildingDrawer>(world, stage, signwriter, lamp_field_)
                     : nullptr),
      sun_shadows_(tier, cascade_px, world.has_city()),
      sky_(&stage.add_batch(Layer::Sky, Stage::triangle, Seen::ByEyeAndMirror)),
      sight_{.tier = &tier,
             .glows = &stage.add_batch(Layer::Glow, Stage::quad, Seen::ByEyeAndMirror),
             .contact_shadows = &stage.add_batch(Layer::Contact, stage.add_grid(4))} {
  if (world.has_city()) {
    streets_ = std::make_unique<StreetDrawer>(*pool_, world, tier, stage, signwriter);
    lamp_field_.add_source(
        [&world](Int2 tile, std::vector<Lamp>& lamps) { add_street_lamps(world, tile, lamps); });
  } else {
    countryside_ = std::make_unique<Countryside>(device, world, tier, stage);
  }
}

void Scene::look(const Camera& camera, Int2 size_px, FrameUniforms& frame) {
  constexpr float near_m = 0.35f;
  constexpr float narrowest_aspect = 1.05f;  // an upright screen sees more sky, not less road
  const float aspect = ratio(size_px.x, size_px.y);
  const float tangent = exact::tan(camera.fov_rad / 2) * std::max(1.0f, narrowest_aspect / aspect);
  const Vec2 tangents{tangent * aspect, tangent};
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

Plan Scene::gather(const Snapshot& moment, Int2 size_px, Uniforms& uniforms) {
  FrameUniforms& frame = uniforms.frame;
  sight_.moment = &moment;
  sight_.lamps.clear();
  sight_.hazes.clear();
  set_atmosphere(world_->file, sight_, uniforms);
  frame.fog.w = sight_.tier->woods_m;
  frame.road = {world_->file.road_style.shoulder_m(), world_->file.road_style.asphalt_width_m / 2,
                0, far_woodedness(world_->file.woods)};
  look(moment.camera, size_px, frame);
  aim_headlights(car_.shape(), sight_, uniforms);

  Plan plan{.beams = sight_.headlamps() > 0};
  sun_shadows_.plan(sight_, uniforms, plan);
  rain_.plan(sight_, *world_, uniforms, plan);

  if (buildings_) buildings_->gather(sight_, frame);
  car_.gather(sight_, uniforms);
  traces_.gather(sight_, car_.shape());
  markers_.gather(sight_);
  sites_.gather(sight_);
  if (streets_) streets_->gather(sight_);
  if (countryside_) countryside_->gather(sight_, frame);
  if (traffic_) traffic_->gather(sight_);
  if (people_) people_->gather(sight_);
  sky_->add({Vec4{0}});

  lamp_field_.update(sight_, frame);
  bin_lamps(sight_, uniforms);
  choose_hazes(sight_, frame.air.z, frame);
  return plan;
}

}  // namespace lowbeam
