#include "mesh/car/workshop.hpp"

// The sides and the top: arches, windows, doors and lids.
namespace lowbeam::coachwork {
namespace {

using namespace measures;

constexpr float seal_m = 0.017f;
constexpr float pillar_lean = 0.16f;

Region arch(const Workshop& shop, float hub_z) {
  const Loft& loft = shop.loft;
  const float top_y = loft.usual.wheel_radius_m + loft.arch_m;
  const float front_z = hub_z + loft.arch_m;
  const float rear_z = hub_z - loft.arch_m;
  return Sheet{z, y}.inside({{rear_z, -1}, {front_z, -1}, {front_z, top_y}, {rear_z, top_y}},
                            loft.arch_m * shop.style->body.arch_roundness,
                            shop.is_fine ? 0.2f : 0.55f) &
         Region{x > 0.6f};
}

void cut_arch_lips(Workshop& shop) {
  const bool is_clad = shop.trim->cladding;
  const Skin skin = is_clad ? skins::plastic : skins::paint;
  for (const float end : {1.0f, -1.0f}) {
    const Region lip = arch(shop, end * shop.loft.axle_z).grown(is_clad ? 0.06f : 0.022f);
    const Facing facing = shop.sunk(skin, is_clad ? -0.012f : -0.004f, skin);
    shop.body.cut(lip & shop.bumper(end), facing,
                  shop.piece(end > 0 ? Panel::FrontBumper : Panel::RearBumper));
    shop.body.cut(lip, facing, shop.piece(end > 0 ? Panel::LeftWing : Panel::Shell));
  }
}

Region boot_region(const Workshop& shop) {
  return shop.inside(shop.style->boot) & Region{z < shop.style->boot_z};
}

void cut_window(Workshop& shop, const Region& region, Panel panel, Panel frame) {
  shop.house.cut(region, {skins::glass}, shop.piece(panel));
  if (shop.is_fine) shop.house.cut(region.grown(seal_m), {skins::gloss}, shop.piece(frame));
}

void cut_side_windows(Workshop& shop) {
  const HouseLines& lines = shop.style->house;
  const Trim& trim = *shop.trim;
  Mesh& frame = shop.piece(Panel::Shell);
  const Measure along = z + pillar_lean * (1 - lines.lean) * (y - shop.loft.belt_y);
  const Measure upright = lines.tumblehome < 0.3f ? z : along;
  Region daylight = shop.inside(lines.daylight) & Region{blank_y < -0.078f};
  const Region ahead{upright > lines.pillars_z.x + 0.04f};
  if (trim.panelled) {
    shop.house.cut(daylight & Region{upright < lines.pillars_z.x - 0.1f},
                   shop.sunk(skins::paint, 0.012f, skins::paint), frame);
    daylight = daylight & ahead;
  }
  for (int i = 0; i < (shop.is_fine ? 2 : 1); ++i) {
    if (lines.pillars_z[i] == 0) continue;
    const Measure offset = upright - lines.pillars_z[i];
    const float half_m = i == 0 || lines.tumblehome < 0.3f ? 0.04f : 0.016f;
    shop.house.cut(daylight & Region{offset<half_m, offset> - half_m}, {skins::gloss}, frame);
  }
  shop.house.cut(daylight & ahead, {skins::glass}, shop.piece(Panel::LeftWindow));
  shop.house.cut(daylight, {skins::glass}, shop.rear_side_glass);
  if (shop.is_fine) {
    shop.house.cut(daylight.grown(seal_m), {trim.chrome ? skins::chrome : skins::gloss}, frame);
  }
}

void cut_bed(Workshop& shop) {
  const float cab_z = shop.loft.house_low.z;
  const Region bed{x < shop.style->boot.high().x, z<cab_z - 0.1f, z> shop.loft.tail_z() + 0.17f};
  shop.body.discard(bed & Region{y > shop.loft.belt_y - 0.1f});
  if (!shop.is_fine) return;
  const Region top{blank_y > shop.loft.body_high.y - 0.02f, z < cab_z - 0.03f};
  shop.body.cut(top & boot_region(shop), {skins::plastic}, shop.piece(Panel::Boot));
  shop.body.cut(top, {skins::plastic}, shop.piece(Panel::Shell));
  shop.body.cut({z<cab_z - 0.005f, z> cab_z - 0.03f}, {skins::shadow}, shop.piece(Panel::Shell));
}

}  // namespace

void cut_openings(Workshop& shop) {
  const Loft& loft = shop.loft;
  Mesh& frame = shop.piece(Panel::Shell);
  for (const float end : {1.0f, -1.0f}) shop.body.discard(arch(shop, end * loft.axle_z));
  if (shop.style->hold == Hold::Bed) cut_bed(shop);
  shop.house.discard({buried > 0.1f});
  const Region top{blank_y > loft.body_high.y - shop.style->body.edge_radius_m * 0.6f};
  if (!shop.is_fine) {
    shop.body.discard(top & Region{buried > 0.22f});
    return;
  }

  // What is left of the deck under the glass is the dashboard and the parcel shelf.
  const float dash_z = std::min(shop.style->seat_z + 0.82f, loft.cowl_z(0.6f) - 0.1f);
  const float shelf_z = shop.style->hold == Hold::Boot
                            ? shop.style->house.rear_window.at({0, 0.55f}).y
                            : loft.tail_z();
  shop.body.discard(top & Region{buried > 0.03f, z<dash_z, z> shelf_z});
  shop.body.cut(top & Region{buried > 0.012f}, {skins::cloth}, frame);
  shop.body.cut(
      top & Region{buried > -0.025f, z > dash_z, x < loft.style->house.half_width(dash_z) - 0.1f},
      {skins::plastic}, frame);
  cut_arch_lips(shop);
}

void cut_glasshouse(Workshop& shop) {
  const HouseLines& lines = shop.style->house;
  const bool lifts = shop.style->boot_lifts_window();
  const Panel surround = lifts ? Panel::Boot : Panel::Shell;
  cut_window(shop,
             shop.inside({Elevation::Plan,
                          0.06f,
                          {{-1, lines.header_z}, {0.675f, lines.header_z}, {0.675f, 3}, {-1, 3}}}),
             Panel::Windscreen, Panel::Shell);

  Region rear = shop.inside(lines.rear_window);
  const bool is_upright = lines.rear_window.elevation == Elevation::Back;
  if (is_upright) rear = rear & Region{blank_z < shop.loft.house_low.z + 0.1f};
  if (shop.is_fine) {
    const Measure up = shop.sheet(lines.rear_window.elevation).up;
    shop.house.cut(rear & Region{x<0.17f, up> lines.rear_window.high().y - 0.028f},
                   {skins::brake_lamp}, shop.piece(surround));
  }
  cut_window(shop, rear, Panel::RearWindow, surround);
  cut_side_windows(shop);

  const Facing roof{shop.trim->black_roof ? skins::gloss : skins::paint};
  if (lifts) {
    shop.house.cut(boot_region(shop), shop.trim->black_roof ? roof : Workshop::painted_panel(),
                   shop.piece(Panel::Boot));
  }
  if (shop.trim->panelled && shop.is_fine) {
    shop.house.cut(shop.inside(shop.style->rear_door) & Region{z < lines.pillars_z.x, x > 0.6f},
                   Workshop::painted_panel(), shop.piece(Panel::Shell));
  }
  shop.house.cut({}, roof, shop.piece(Panel::Shell));
}

void cut_panels(Workshop& shop) {
  const Style& style = *shop.style;
  Mesh& frame = shop.piece(Panel::Shell);
  const Region side{blank_x > 0.6f};
  if (shop.is_fine) {
    const float sill_m = shop.trim->cladding ? 0.075f : 0.04f;
    shop.body.cut({blank_y < sill_m}, shop.sunk(skins::plastic, -0.008f, skins::plastic), frame);
    shop.body.cut(shop.inside(style.side_vent) & side, shop.barred(Bars::Slats, skins::plastic),
                  style.side_vent.at({0, 0}).x > 0 ? shop.piece(Panel::LeftWing) : frame);
  }
  shop.body.cut(shop.inside(style.bonnet) & Region{blank_y > 0.5f * shop.loft.body_high.y},
                Workshop::painted_panel(), shop.piece(Panel::Bonnet));
  shop.body.cut(boot_region(shop), Workshop::painted_panel(), shop.piece(Panel::Boot));
  shop.body.cut(shop.inside(style.door) & side, Workshop::painted_panel(),
                shop.piece(Panel::LeftDoor));
  shop.body.cut(shop.inside(style.rear_door) & side, Workshop::painted_panel(), frame);
  if (shop.is_fine) {
    const Vec2 filler{-shop.loft.axle_z - 0.3f, shop.loft.deck_y(0.8f, -shop.loft.axle_z) - 0.19f};
    shop.body.cut(shop.circle(Elevation::Side, filler, 0.085f) & side, Workshop::painted_panel(),
                  frame);
  }
  shop.body.cut({z > style.door.high().x - 0.15f, blank_x > 0.55f}, {skins::paint},
                shop.piece(Panel::LeftWing));
  shop.body.cut({z > shop.loft.axle_z}, {skins::paint}, shop.piece(Panel::FrontBumper));
  shop.body.cut({}, {skins::paint}, frame);
}

}  // namespace lowbeam::coachwork
