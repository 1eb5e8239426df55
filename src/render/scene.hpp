#pragma once

#include "render/car.hpp"
#include "render/city/buildings.hpp"
#include "render/city/built.hpp"
#include "render/city/streets.hpp"
#include "render/countryside.hpp"
#include "render/land/landscape.hpp"
#include "render/markers.hpp"
#include "render/people.hpp"
#include "render/rain.hpp"
#include "render/sites.hpp"
#include "render/sun_shadows.hpp"
#include "render/traces.hpp"
#include "render/traffic.hpp"

namespace lowbeam {

// Decides what a moment shows: it fills the stage's batches and the uniforms.
class Scene {
 public:
  // One that `is_edited` is ready for whatever may be built in it.
  Scene(gpu::Device& device, const World& world, const CarModel& car, const Tier& tier,
        int cascade_px, Stage& stage, Signwriter& signwriter, bool is_edited);

  // Keeps what an edit has not touched. It returns false, and a new Scene is needed, for the forest
  // and for a world of another kind or with other districts.
  bool set_world(const World& world, const std::optional<Rectangle>& changed, Stage& stage,
                 Signwriter& signwriter);

  Plan gather(const Snapshot& moment, Int2 size_px, Uniforms& uniforms);
  // Builds a little of what lies just out of the sight of the last `gather`, as that does. Returns
  // whether there is more.
  bool work_ahead();
  // For when the maps that the last plan asked for were not drawn after all.
  void forget_maps();
  // Each is null where the world has no use for it.
  const gpu::Texture* land_map() const;
  const gpu::Texture* quads() const { return pool_ ? &pool_->texture() : nullptr; }
  const gpu::Texture* overview() const { return landscape_ ? &landscape_->overview() : nullptr; }
  const gpu::Texture& lamp_field() const { return lamp_field_->texture(); }
  void set_occlusion(bool on) { sight_.occludes = on; }
  CullCount cull_count() const { return buildings_ ? buildings_->count() : CullCount{}; }

 private:
  // Makes the parts that are made again after every edit.
  void settle(Stage& stage, Signwriter& signwriter);
  void look(const Camera& camera, Int2 size_px, FrameUniforms& frame);

  gpu::Device* device_;
  const World* world_;
  std::vector<DistrictSpec> districts_;  // whose names the streets have lettered
  std::unique_ptr<QuadPool> pool_;
  CarDrawer car_;
  TraceDrawer traces_;
  MarkerDrawer markers_;
  std::unique_ptr<SiteDrawer> sites_;
  std::unique_ptr<TrafficDrawer> traffic_;
  std::unique_ptr<PeopleDrawer> people_;
  std::unique_ptr<Countryside> countryside_;  // a world has this or streets
  std::unique_ptr<StreetDrawer> streets_;
  std::unique_ptr<Landscape> landscape_;
  std::unique_ptr<LampField> lamp_field_;
  std::unique_ptr<BuildingDrawer> buildings_;
  std::unique_ptr<BuiltDrawer> built_;
  SunShadows sun_shadows_;
  Rain rain_;
  Batch* sky_;
  Sight sight_;
  Stage::Mark unsettled_;
};

}  // namespace lowbeam
