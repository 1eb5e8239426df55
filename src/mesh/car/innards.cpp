#include "mesh/car/workshop.hpp"

// What shows through the glass, and where a panel is open or gone.
namespace lowbeam::coachwork {
namespace {

using skins::alloy;
using skins::primer;

// In strips along the car, so that a dent can bend it.
void add_block(Mesh& mesh, Vec3 low, Vec3 high, Skin skin, float strip_m = 0.3f) {
  const int strips = static_cast<int>(std::ceil((high.z - low.z) / strip_m));
  const Vec3 half_m = (high - low) / Vec3{2, 2, 2 * strips};
  for (int i = 0; i < strips; ++i) {
    add_box(mesh, {low + half_m * Vec3{1, 1, 2 * i + 1}}, half_m, skin);
  }
}

float well_x(const Loft& loft) { return loft.body_high.x - loft.usual.tyre_width_m - 0.17f; }
float floor_y(const Loft& loft) { return loft.style->body.sill(0) + 0.07f; }

void add_wheel_wells(Workshop& shop) {
  const Loft& loft = shop.loft;
  const int sides = shop.is_fine ? 12 : 4;
  const float squareness = 1 - shop.style->body.arch_roundness;
  for (const float end : {1.0f, -1.0f}) {
    add_grid(shop.piece(Panel::Shell), sides, 2, [&](int column, int row) {
      const Vec2 out = direction_of(mix(1.9f, -1.9f, ratio(column, sides)));
      const Vec2 reach = out * (loft.arch_m * (shop.is_fine ? 1.02f : 1.12f) *
                                (1 + squareness * std::abs(out.x * out.y)));
      Vec3 point{well_x(loft), loft.usual.wheel_radius_m, end * loft.axle_z};
      if (row > 0) point += Vec3{0, reach.y, reach.x};
      point.y = std::max(point.y, loft.style->body.sill(point.z));
      if (row == 2) point.x = loft.on_side(point.y, point.z).x - 0.035f;
      return Vertex{point, left_axis, {}, skins::shadow};
    });
  }
}

// A flat underside that follows the sills.
void add_floor(Workshop& shop) {
  const Loft& loft = shop.loft;
  const float inner_z = loft.axle_z - loft.arch_m;
  const float outer_z = loft.axle_z + loft.arch_m;
  const std::array stations{loft.tail_z() + 0.3f, -outer_z, -inner_z, inner_z, outer_z,
                            loft.nose_z() - 0.3f};
  const int rows = shop.is_fine ? 4 : 1;
  for (size_t i = 0; i + 1 < stations.size(); ++i) {
    const float edge_x = i % 2 == 1 ? well_x(loft) : loft.body_high.x * (i == 2 ? 0.93f : 0.75f);
    add_grid(shop.piece(Panel::Shell), rows, rows, [&](int column, int row) {
      const float z = mix(stations[i], stations[i + 1], ratio(row, rows));
      return Vertex{{edge_x * ratio(column, rows), loft.style->body.sill(z) + 0.02f, z},
                    -up_axis,
                    {},
                    skins::shadow};
    });
  }
}

void add_engine(Mesh& mesh, Vec3 top) {
  const Skin cover = skins::shaded(skin_of(CarFinish::Gloss, {0.35f, 0.015f, 0.01f}), 0.8f);
  add_pillow(mesh, {top - up_axis * 0.26f}, {0.27f, 0.2f, 0.33f}, skins::steel, 8);
  add_pillow(mesh, {top - up_axis * 0.06f}, {0.1f, 0.055f, 0.26f}, alloy, 8);
  for (const float side : {-1.0f, 1.0f}) {
    add_pillow(mesh, {top + Vec3{0.22f * side, -0.1f, 0}, turn_about(forward_axis, -0.5f * side)},
               {0.075f, 0.05f, 0.3f}, cover, 8);
    for (const float z : {-0.18f, -0.06f, 0.06f, 0.18f}) {
      add_pillow(mesh, {top + Vec3{0.1f * side, -0.035f, z}}, {0.09f, 0.025f, 0.028f}, alloy, 6);
    }
  }
}

void add_spare_wheel(Mesh& mesh, Vec3 foot) {
  const std::array<Vec2, 6> profile{
      {{0.27f, 0}, {0.28f, 0.1f}, {0.24f, 0.14f}, {0.18f, 0.12f}, {0.16f, 0.07f}, {0, 0.09f}}};
  add_lathe(mesh, {foot}, std::span(profile).first(4), 14, skins::rubber);
  add_lathe(mesh, {foot}, std::span(profile).last(3), 14, alloy);
}

// The inner wings and the bulkheads round a bay, up to just under the deck.
void add_bay(Workshop& shop, float rear_z, float front_z, float base_y) {
  const Loft& loft = shop.loft;
  const float wall_x = well_x(loft) - 0.01f;
  const auto rim = [&](float x, float z) { return Vec3{x, loft.deck_y(x, z) - 0.035f, z}; };
  constexpr int rows = 6;
  Mesh& mesh = shop.piece(Panel::Shell);
  const uint32_t first = mesh.next_index();
  add_grid(mesh, 3, rows, [&](int column, int row) {
    const float z = mix(front_z, rear_z, ratio(row, rows));
    const float ledge_x = loft.on_side(loft.belt_y, z).x - 0.12f;
    const std::array<Vec3, 4> section{
        {{0, base_y, z}, {wall_x, base_y, z}, rim(wall_x, z), rim(ledge_x, z)}};
    return Vertex{section[column], up_axis, {}, primer};
  });
  smooth_normals(mesh, first);
  for (const float z : {rear_z, front_z}) {
    add_block(mesh, {0, base_y, z - 0.015f}, rim(wall_x + 0.2f, z + 0.015f), skins::plastic);
  }
}

void add_front_bay(Workshop& shop) {
  const Loft& loft = shop.loft;
  Mesh& mesh = shop.piece(Panel::Shell);
  const float rear_z = loft.cowl_z(0.6f);
  const float front_z = loft.on_end(1, {0.8f, shop.style->front.bumper_y}).z - 0.1f;
  add_bay(shop, rear_z, front_z, floor_y(loft) + 0.03f);
  const float beam_y = shop.style->front.plate_y;
  add_pillow(shop.one_sided, {{0, beam_y, front_z + 0.06f}}, {0.58f, 0.05f, 0.05f}, alloy);
  add_block(mesh, {0, floor_y(loft), front_z},
            {0.4f, loft.deck_y(0, front_z) - 0.12f, front_z + 0.04f},
            skin_of(CarFinish::Grille, Vec3{0.2f}));
  const Vec3 tower{well_x(loft) - 0.03f, loft.deck_y(0.5f, loft.axle_z) - 0.16f,
                   loft.axle_z - 0.05f};
  add_pillow(mesh, {tower}, {0.11f, 0.11f, 0.12f}, primer, 8);
  add_pillow(mesh, {tower + up_axis * 0.1f}, {0.04f, 0.02f, 0.04f}, alloy, 6);
  const float z = mix(rear_z, front_z, 0.52f);
  if (shop.style->hold == Hold::Engine) {
    add_spare_wheel(shop.one_sided, {0, floor_y(loft) + 0.16f, z});
    return;
  }
  const Vec3 top{0, loft.deck_y(0, z + 0.3f) - 0.07f, z};
  add_engine(shop.one_sided, top);
  add_box(shop.one_sided, {top + Vec3{0.42f, -0.13f, 0.2f}}, {0.07f, 0.08f, 0.11f}, skins::plastic);
  add_pillow(shop.one_sided, {top + Vec3{-0.41f, -0.11f, 0.22f}}, {0.06f, 0.07f, 0.09f},
             skins::shaded(skin_of(CarFinish::Matte, {0.6f, 0.58f, 0.45f}), 0.7f), 8);
}

void add_bed(Workshop& shop) {
  const Loft& loft = shop.loft;
  const Vec3 low{0, shop.style->boot.low().y + 0.06f, loft.tail_z() + 0.17f};
  const Vec3 high{shop.style->boot.high().x, loft.belt_y, loft.house_low.z - 0.1f};
  const Skin liner = skin_of(CarFinish::Matte, Vec3{0.035f});
  const float strip_m = shop.is_fine ? 0.45f : 9;
  Mesh& mesh = shop.piece(Panel::Shell);
  add_block(mesh, low - up_axis * 0.05f, {high.x, low.y, high.z}, liner, strip_m);
  add_block(mesh, {high.x, low.y, low.z}, high + left_axis * 0.02f, liner, strip_m);
  add_block(mesh, {0, low.y, high.z}, high + Vec3{0, 0.02f, 0.02f}, liner);
  add_block(shop.piece(Panel::Boot), low - forward_axis * 0.03f, {high.x, high.y, low.z}, liner);
  if (!shop.is_fine) return;
  add_pillow(mesh, {{high.x - 0.1f, low.y + 0.02f, -loft.axle_z}}, {0.17f, 0.13f, 0.53f}, liner);
  for (const float x : {0.07f, 0.21f, 0.35f}) {
    add_block(mesh, {x - 0.03f, low.y, low.z}, {x + 0.03f, low.y + 0.015f, high.z}, liner, strip_m);
  }
}

void add_rear_bay(Workshop& shop, float front_z) {
  const Loft& loft = shop.loft;
  const float rear_z = loft.on_end(-1, {0.8f, shop.style->rear.bumper_y}).z + 0.12f;
  const float base_y = shop.style->body.sill(rear_z) + 0.12f;
  add_pillow(shop.one_sided, {{0, base_y + 0.08f, rear_z - 0.05f}}, {0.68f, 0.05f, 0.06f}, alloy);
  if (shop.trim->pipes > 0) {
    add_pillow(shop.piece(Panel::Shell), {exhaust_of(loft) + Vec3{-0.1f, 0.04f, 0.37f}},
               {0.16f, 0.075f, 0.13f}, skins::steel, 8);
  }
  if (shop.style->hold == Hold::Bed) return;
  add_bay(shop, rear_z, front_z, base_y);
  const float z = mix(rear_z, front_z, 0.5f);
  if (shop.style->hold == Hold::Engine) {
    add_engine(shop.one_sided, {0, loft.belt_y + 0.12f, z});
  } else {
    add_spare_wheel(shop.one_sided, {0, base_y, z});
  }
}

// `driver` is at the hips, and leans as the seat does.
void add_driver(Mesh& mesh, const Pose& driver, const Pose& wheel) {
  const Skin jacket = skins::shaded(skin_of(CarFinish::Matte, {0.03f, 0.04f, 0.06f}), 0.6f);
  const Skin helmet = skins::shaded(skin_of(CarFinish::Gloss, Vec3{0.6f}), 0.55f);
  add_pillow(mesh, driver.to_world(Pose{{0, 0.27f, 0.07f}}), {0.2f, 0.27f, 0.1f}, jacket);
  const Vec3 head = driver.to_world({0, 0.63f, 0.13f});
  const std::array<Vec2, 6> dome{{{0.085f, -0.1f},
                                  {0.112f, -0.04f},
                                  {0.112f, 0.02f},
                                  {0.09f, 0.075f},
                                  {0.05f, 0.105f},
                                  {0, 0.115f}}};
  add_lathe(mesh, {head}, dome, 12, helmet);
  add_pillow(mesh, {head + forward_axis * 0.05f}, {0.092f, 0.036f, 0.068f}, skins::gloss, 8);
  for (const float side : {-1.0f, 1.0f}) {
    const Vec3 shoulder = driver.to_world({0.19f * side, 0.44f, 0.08f});
    const Vec3 hand = wheel.position + left_axis * (0.16f * side);
    add_pillow(mesh, {(shoulder + hand) / 2.0f, facing(hand - shoulder)},
               {0.042f, 0.048f, distance(shoulder, hand) / 2}, jacket, 8);
    add_pillow(mesh, {driver.position + Vec3{0.11f * side, 0.1f, 0.4f}}, {0.075f, 0.07f, 0.38f},
               jacket, 8);
  }
}

// Returns the z of the back of the last seat.
float add_cabin(Workshop& shop) {
  const Loft& loft = shop.loft;
  const Style& style = *shop.style;
  Mesh& mesh = shop.piece(Panel::Shell);
  const float head_y = std::min(loft.roof_y(0.4f, style.seat_z) - 0.2f, loft.belt_y + 0.34f);
  const Quat recline = turn_about(left_axis, -0.28f);
  Vec3 hip{0.37f, std::max(head_y - 0.66f, floor_y(loft) + 0.06f), style.seat_z};
  const Pose driver{hip, recline};
  for (int row = 0; row < style.seat_rows; ++row) {
    hip.z = style.seat_z - 0.78f * static_cast<float>(row);
    const Pose seat{hip, recline};
    add_pillow(mesh, {hip + Vec3{0, -0.04f, 0.2f}}, {0.25f, 0.08f, 0.27f}, skins::leather, 8);
    add_pillow(mesh, seat.to_world(Pose{{0, 0.27f, -0.08f}}), {0.24f, 0.3f, 0.07f}, skins::leather);
    add_pillow(mesh, seat.to_world(Pose{{0, 0.63f, -0.06f}}), {0.11f, 0.075f, 0.05f},
               skins::leather, 8);
  }
  const float dash_z = style.seat_z + 0.82f;
  add_pillow(shop.one_sided, {{0, loft.belt_y - 0.1f, dash_z + 0.06f}}, {0.76f, 0.15f, 0.17f},
             skins::cloth);
  add_block(mesh, {0, floor_y(loft), hip.z}, {0.09f, hip.y + 0.12f, dash_z}, skins::cloth, 0.6f);
  add_block(mesh, {0, floor_y(loft) - 0.03f, hip.z - 0.3f},
            {well_x(loft), floor_y(loft), dash_z + 0.2f}, skins::cloth, 0.6f);

  const Pose wheel{{hip.x, loft.belt_y - 0.05f, dash_z - 0.24f}, turn_about(left_axis, -1.2f)};
  const std::array<Vec2, 5> rim{
      {{0.165f, -0.016f}, {0.182f, 0}, {0.165f, 0.016f}, {0.148f, 0}, {0.165f, -0.016f}}};
  add_lathe(shop.one_sided, wheel, rim, 14, skins::plastic);
  add_pillow(shop.one_sided, wheel, {0.155f, 0.025f, 0.045f}, skins::plastic, 8);

  add_driver(shop.one_sided, driver, wheel);
  return hip.z - 0.34f;
}

void add_door_card(Workshop& shop) {
  const Outline& door = shop.style->door;
  const float z = door.at({0.5f, 0}).x;
  const float top_y = shop.loft.deck_y(1, z) - 0.04f;
  const float y = (door.low().y + top_y) / 2;
  add_pillow(shop.piece(Panel::LeftDoor), {shop.loft.on_side(y, z) - left_axis * 0.115f},
             {0.05f, top_y - y, (door.high().x - door.low().x) * 0.44f}, skins::cloth, 16);
}

}  // namespace

void add_innards(Workshop& shop) {
  add_wheel_wells(shop);
  add_floor(shop);
  if (shop.style->hold == Hold::Bed) add_bed(shop);
  if (!shop.is_fine) return;
  add_front_bay(shop);
  add_rear_bay(shop, add_cabin(shop));
  add_door_card(shop);
}

}  // namespace lowbeam::coachwork
