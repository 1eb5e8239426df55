#include "mesh/car/workshop.hpp"

// The nose and the tail: lamps, grilles and bumpers.
namespace lowbeam::coachwork {
namespace {

using namespace measures;

constexpr float lens_depth_m = 0.008f;

// Cuts one lamp's parts, which all lie within its housing.
class Lamp {
 public:
  Lamp(Workshop& shop, const Outline& outline, Panel panel)
      : shop_(&shop),
        outline_(&outline),
        housing_(shop.inside(outline)),
        mesh_(&shop.piece(panel)) {
    if (outline.elevation == Elevation::Plan) {
      housing_ = housing_ & Region{blank_y > 0.7f * shop.loft.body_high.y};
    }
  }

  // A part that keeps `margin_m` from the housing's edge.
  void part(const Region& region, Skin skin, float margin_m = 0.011f) const {
    shop_->body.cut(region & housing_.grown(shop_->is_fine ? -margin_m : 0),
                    {skin, shop_->is_fine ? lens_depth_m : 0}, *mesh_);
  }

  void ring(Vec2 share, float radius_m, Skin middle, Skin rim) const {
    const Region disc = shop_->circle(outline_->elevation, outline_->at(share), radius_m);
    part(disc.grown(-0.28f * radius_m), middle, 0.003f);
    part(disc, rim, 0.003f);
  }

  // From 0 at the inner end, or at the foot, to 1.
  Measure along() const { return share(shop_->sheet(outline_->elevation).across, 0); }
  Measure up() const { return share(shop_->sheet(outline_->elevation).up, 1); }
  Vec2 size_m() const { return outline_->high() - outline_->low(); }
  // The housing moved down, which leaves a band along its top.
  Region lowered(float drop_m) const {
    Region region = housing_;
    for (Measure& limit : region.limits) {
      limit = limit + drop_m * (limit.of_position.y - limit.of_blank.x * 0.2f);
    }
    return region;
  }

  void finish(Skin skin) const {
    shop_->body.cut(housing_, shop_->sunk(skin, lens_depth_m, skins::gloss), *mesh_);
  }

 private:
  Measure share(const Measure& measure, int axis) const {
    return 1 / size_m()[axis] * (measure - outline_->low()[axis]);
  }

  Workshop* shop_;
  const Outline* outline_;
  Region housing_;
  Mesh* mesh_;
};

void cut_headlamp(Workshop& shop) {
  const Lamp lamp(shop, shop.style->front.lamp, Panel::LeftHeadlamp);
  const bool is_on_top = shop.style->front.lamp.elevation == Elevation::Plan;
  lamp.part({is_on_top ? lamp.up() < 0.2f : lamp.along() > 0.76f}, skins::indicator);
  if (!shop.is_fine) {
    lamp.finish(skins::headlamp);
    return;
  }

  const HeadLamps kind = shop.trim->head_lamps;
  const float height_m = is_on_top ? 0.2f : lamp.size_m().y;
  const float radius_m = height_m * (kind == HeadLamps::Round ? 0.36f : 0.22f);
  const float level = kind == HeadLamps::Brow ? 0.34f : 0.44f;
  for (const Vec2 share : is_on_top ? Knots{{0.36f, 0.74f}, {0.68f, 0.58f}}
                                    : Knots{{0.25f, level - 0.03f}, {0.5f, level + 0.03f}}) {
    lamp.ring(share, radius_m, skins::headlamp, skins::chrome);
  }
  if (kind == HeadLamps::Ring) lamp.part({}, skins::gloss, 0.021f);
  if (kind == HeadLamps::Brow) lamp.part(lamp.lowered(0.028f), skins::gloss, 0.005f);
  if (kind != HeadLamps::Round) lamp.part({}, skins::headlamp, 0.009f);
  lamp.finish(skins::gloss);
}

void cut_tail_lamp(Workshop& shop) {
  const Outline& outline = shop.style->rear.lamp;
  const Lamp lamp(shop, outline, Panel::LeftTailLamp);
  const bool is_upright = lamp.size_m().y > lamp.size_m().x;
  const Skin dark_lens = skin_of(CarFinish::Gloss, {0.03f, 0.001f, 0.001f});
  if (!shop.is_fine) {
    lamp.part({is_upright ? lamp.up() < 0.25f : lamp.along() > 0.7f}, skins::indicator);
    lamp.part({lamp.up() < 0.6f}, skins::brake_lamp);
    lamp.finish(skins::tail_lamp);
    return;
  }
  switch (shop.trim->tail_lamps) {
    case TailLamps::Bar: {
      const float top_y = outline.high().y;
      const Region middle =
          shop.inside({Elevation::Tail,
                       0,
                       {{-1, top_y - 0.06f}, {0.6f, top_y - 0.06f}, {0.6f, top_y}, {-1, top_y}}});
      lamp.part({y > top_y - 0.042f, y < top_y - 0.016f}, skins::tail_lamp, 0);
      lamp.part({y < top_y - 0.062f}, skins::brake_lamp, 0.018f);
      lamp.finish(skins::gloss);
      shop.body.cut(middle & Region{y > top_y - 0.042f, y < top_y - 0.016f}, {skins::tail_lamp},
                    shop.piece(Panel::Shell));
      shop.body.cut(middle, {skins::gloss}, shop.piece(Panel::Shell));
      return;
    }
    case TailLamps::Ring:
      if (is_upright) {
        lamp.part({lamp.up() > 0.4f, lamp.up() < 0.56f}, skins::reversing_lamp, 0.03f);
      }
      lamp.part({}, skins::brake_lamp, 0.048f);
      lamp.part({}, dark_lens, 0.032f);
      lamp.part({}, skins::tail_lamp, 0.014f);
      break;
    case TailLamps::Round:
      for (const float along : {0.24f, 0.55f}) {
        lamp.ring({along, 0.53f}, lamp.size_m().y * 0.44f, skins::brake_lamp, skins::tail_lamp);
      }
      break;
    case TailLamps::Blades:
      for (const float from : {0.1f, 0.32f, 0.54f}) {
        const Measure along = lamp.along() - 0.04f * lamp.up();
        lamp.part({along > from, along < from + 0.05f}, skins::tail_lamp);
        lamp.part({along > from, along < from + 0.15f}, skins::brake_lamp);
      }
      break;
  }
  lamp.finish(skins::gloss);
}

Facing bumper_facing(const Workshop& shop) {
  const bool is_working = !shop.style->rear.intake.exists();
  if (is_working && shop.trim->cladding) return {skins::plastic};
  if (shop.style->hold == Hold::Bed) return {skins::chrome};
  return Workshop::painted_panel();
}

}  // namespace

void cut_front(Workshop& shop) {
  const Face& face = shop.style->front;
  const Trim& trim = *shop.trim;
  Mesh& bumper = shop.piece(Panel::FrontBumper);
  cut_headlamp(shop);

  const Region grille = shop.inside(face.grille);
  shop.body.cut(grille, shop.barred(trim.bars, trim.chrome ? skins::chrome : skins::steel), bumper);
  shop.body.cut(shop.inside(face.intake),
                shop.barred(trim.bars == Bars::Mesh ? Bars::Mesh : Bars::Slats, skins::dark_metal),
                bumper);
  if (shop.is_fine) {
    shop.body.cut(grille.grown(0.016f), {trim.chrome ? skins::chrome : skins::gloss}, bumper);
    shop.body.cut(shop.inside(face.vent), shop.barred(Bars::Slats, skins::dark_metal), bumper);
    shop.body.cut({z > shop.loft.axle_z, blank_y < 0.04f},
                  shop.sunk(skins::plastic, -0.018f, skins::plastic), bumper);
  }
  shop.body.cut(shop.bumper(1), bumper_facing(shop), bumper);
}

void cut_rear(Workshop& shop) {
  const Face& face = shop.style->rear;
  Mesh& bumper = shop.piece(Panel::RearBumper);
  cut_tail_lamp(shop);

  shop.body.cut(shop.inside(face.intake), shop.sunk(skins::plastic, 0.012f), bumper);
  if (shop.is_fine) {
    const Region strip = shop.inside(face.vent);
    shop.body.cut(strip & Region{blank_x < face.vent.at({0.45f, 0}).x}, {skins::reversing_lamp},
                  bumper);
    shop.body.cut(strip, {skin_of(CarFinish::Gloss, {0.3f, 0.004f, 0.003f})}, bumper);
    const bool is_in_bumper = face.plate_y < face.bumper_y;
    const Skin lining = is_in_bumper ? skins::plastic : skins::paint;
    const Facing recess = shop.style->hold == Hold::Engine
                              ? shop.barred(Bars::Mesh, skins::dark_metal)
                              : shop.sunk(lining, 0.018f, skins::shaded(lining, 0.5f));
    shop.body.cut(shop.inside(face.grille), recess,
                  is_in_bumper ? bumper : shop.piece(Panel::Boot));
  }
  shop.body.cut(shop.bumper(-1), bumper_facing(shop), bumper);
}

}  // namespace lowbeam::coachwork
