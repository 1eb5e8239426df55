#include "mesh/car/workshop.hpp"

// What is bolted on outside.
namespace lowbeam::coachwork {
namespace {

// Sweeps a (z, y) section out from the middle of the car, through `root_at(share)`. It thins to
// `tip_scale` at its end.
void add_blade(Mesh& mesh, const Knots& section, float tip_scale, Skin skin,
               const std::function<Vec3(float)>& root_at) {
  constexpr int columns = 8;
  const uint32_t first = mesh.next_index();
  add_grid(mesh, columns, static_cast<int>(section.size()) - 1, [&](int column, int row) {
    const float share = ratio(columns - column, columns);
    const Vec2 point = section[row] * Vec2{1, mix(1.0f, tip_scale, ease(0.7f, 1, share))};
    return Vertex{root_at(share) + Vec3{0, point.y, point.x}, up_axis, {}, skin};
  });
  smooth_normals(mesh, first);
  for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
    if (vertex.position.x == 0) vertex.normal = normalize(vertex.normal * Vec3{0, 1, 1});
  }
}

// A thin upright plate with a convex (z, y) outline, anticlockwise from the left.
void add_fin(Mesh& mesh, Vec3 origin, const Knots& outline) {
  constexpr Vec3 half_m{0.009f, 0, 0};
  std::vector<Vec3> corners;
  for (const Vec2 point : outline) corners.emplace_back(0, point.y, point.x);
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3 a = corners[i];
    const Vec3 b = corners[(i + 1) % corners.size()];
    add_face(mesh, {origin}, std::array{a + half_m, a - half_m, b - half_m, b + half_m},
             skins::gloss);
  }
  add_face(mesh, {origin + half_m}, corners, skins::gloss);
  std::ranges::reverse(corners);
  add_face(mesh, {origin - half_m}, corners, skins::gloss);
}

void add_tube(Mesh& mesh, Vec3 from, Vec3 to, float radius_m, Skin skin) {
  const float length_m = distance(from, to);
  const std::array<Vec2, 4> outline{
      {{0, -radius_m}, {radius_m, 0}, {radius_m, length_m}, {0, length_m + radius_m}}};
  add_lathe(mesh, {from, facing(to - from) * turn_about(left_axis, pi / 2)}, outline, 8, skin);
}

void add_mirror(Workshop& shop) {
  const Loft& loft = shop.loft;
  const bool is_tall = loft.usual.height_m > 1.7f;
  const Vec3 half_m = is_tall ? Vec3{0.095f, 0.105f, 0.05f} : Vec3{0.1f, 0.056f, 0.05f};
  const float z = std::min(loft.cowl_z(0.75f), shop.style->door.high().x) - 0.17f;
  const Vec3 foot = loft.on_side(loft.deck_y(1, z) - 0.03f, z) - left_axis * 0.03f;
  const Pose head{foot + Vec3{0.125f, 0.055f + half_m.y, -0.03f}, turn_about(up_axis, 0.25f)};
  Mesh& mesh = shop.piece(Panel::LeftMirror);
  const Skin painted = shop.trim->black_roof ? skins::gloss : skins::paint;
  const Skin skin = shop.trim->cladding ? skins::plastic : painted;
  add_pillow(mesh, head, half_m, skin, shop.is_fine ? 16 : 4);
  if (!shop.is_fine) return;
  add_pillow(mesh, head.to_world(Pose{{0, 0, -0.042f}}), half_m * Vec3{0.88f, 0.84f, 0.22f},
             skins::steel);
  add_tube(mesh, foot, head.position - Vec3{0.03f, half_m.y * 0.7f, 0}, 0.018f, skins::plastic);
}

void add_handle(Workshop& shop, const Outline& door, Panel panel) {
  if (!door.exists()) return;
  const float z = door.low().x + 0.23f;
  const Vec3 seat = shop.loft.on_side(shop.loft.deck_y(1, z) - 0.16f, z);
  const Skin bright = shop.trim->chrome ? skins::chrome : skins::paint;
  add_pillow(shop.piece(panel), {seat + left_axis * 0.012f}, {0.014f, 0.015f, 0.095f},
             shop.trim->cladding ? skins::plastic : bright, 8);
  add_pillow(shop.piece(panel), {seat - up_axis * 0.008f}, {0.005f, 0.03f, 0.06f},
             skin_of(CarFinish::Paint, Vec3{0.25f}), 8);
}

// The rear edge of the deck, or of the roof where the car ends in a hatch.
Vec3 trailing_edge(const Loft& loft, float share) {
  if (loft.style->hold == Hold::Hatch) {
    return loft.house({share * (loft.house_high.x - 0.04f), 0, loft.house_low.z + 0.05f});
  }
  return loft.body({share * (loft.body_high.x - 0.1f), loft.body_high.y, loft.tail_z() + 0.03f});
}

void add_wing(Mesh& mesh, const Loft& loft, Skin skin) {
  const bool is_on_roof = loft.style->hold == Hold::Hatch;
  const Vec3 lift = is_on_roof ? Vec3{0, 0.025f, -0.09f} : Vec3{0, 0.15f, 0.1f};
  const Vec3 middle = trailing_edge(loft, 0) + lift;
  const float span_m = trailing_edge(loft, 1).x + (is_on_roof ? 0 : 0.03f);
  const auto root_at = [&](float share) {
    return middle + Vec3{share * span_m, -0.015f * square(share), 0.08f * square(share)};
  };
  const Knots aerofoil{{0.15f, -0.018f},  {0.09f, -0.04f}, {-0.04f, -0.02f}, {-0.135f, 0.03f},
                       {-0.135f, 0.045f}, {0, 0.012f},     {0.12f, 0},       {0.15f, -0.018f}};
  add_blade(mesh, aerofoil, 1, skin, root_at);
  add_fin(mesh, root_at(1),
          {{0.17f, -0.055f}, {-0.11f, -0.055f}, {-0.17f, 0.07f}, {-0.04f, 0.06f}, {0.17f, 0}});
  const Vec3 foot = trailing_edge(loft, 0.6f) + Vec3{0, -0.02f, 0.15f};
  const Vec3 reach = root_at(foot.x / span_m) - foot;
  add_fin(
      mesh, foot,
      {{0.08f, 0}, {-0.06f, 0}, {reach.z - 0.05f, reach.y}, {reach.z + 0.05f, reach.y - 0.01f}});
}

void add_spoiler(Workshop& shop) {
  Mesh& mesh = shop.piece(Panel::Boot);
  const auto edge = [&](float share) { return trailing_edge(shop.loft, share); };
  switch (shop.trim->spoiler) {
    case Spoiler::None:
      break;
    case Spoiler::Lip:
      add_blade(
          mesh,
          {{0.03f, -0.04f}, {-0.04f, 0.022f}, {-0.04f, 0.036f}, {0.03f, 0.022f}, {0.17f, -0.006f}},
          0.05f, skins::gloss, edge);
      break;
    case Spoiler::Wing:
      add_wing(mesh, shop.loft, shop.trim->black_roof ? skins::gloss : skins::paint);
      break;
    case Spoiler::Roof:
      add_blade(mesh,
                {{-0.04f, -0.07f},
                 {-0.17f, -0.032f},
                 {-0.175f, -0.016f},
                 {-0.05f, 0.002f},
                 {0.12f, 0.004f}},
                0.8f, skins::paint, edge);
      break;
  }
}

void add_rails(Workshop& shop) {
  const Loft& loft = shop.loft;
  Mesh& mesh = shop.piece(Panel::Shell);
  if (shop.style->hold == Hold::Bed) {
    const Vec3 foot{0.83f, loft.belt_y, loft.house_low.z - 0.16f};
    const Vec3 top{0.68f, loft.usual.height_m - 0.05f, foot.z + 0.03f};
    add_tube(mesh, foot, top, 0.036f, skins::gloss);
    add_tube(mesh, foot - forward_axis * 0.8f, top, 0.036f, skins::gloss);
    add_tube(mesh, top, top * Vec3{0, 1, 1}, 0.036f, skins::gloss);
    return;
  }
  constexpr int spans = 8;
  const auto at = [&](int i) {
    const float z =
        mix(loft.house_low.z + 0.35f, shop.style->house.header_z - 0.15f, ratio(i, spans));
    return loft.house({0.63f, i % spans == 0 ? -0.01f : 0.04f, z});
  };
  for (int i = 0; i < spans; ++i) add_tube(mesh, at(i), at(i + 1), 0.017f, skins::chrome);
}

void add_scoop(Workshop& shop) {
  const float z = shop.loft.axle_z + 0.05f;
  const Vec3 seat{0, shop.loft.deck_y(0, z), z};
  const Pose pose{seat, facing(Vec3{0, shop.loft.deck_y(0, z + 0.2f) + 0.015f, z + 0.2f} - seat)};
  add_pillow(shop.piece(Panel::Bonnet), pose, {0.24f, 0.04f, 0.27f}, skins::paint, 16);
  add_pillow(shop.piece(Panel::Bonnet), pose.to_world(Pose{{0, 0.008f, 0.215f}}),
             {0.19f, 0.022f, 0.06f}, skins::shadow);
}

void add_exhausts(Workshop& shop) {
  Mesh& mesh = shop.piece(Panel::Shell);
  for (int i = 0; i < shop.trim->pipes; ++i) {
    const Vec3 inward = Vec3{0.11f, 0, 0.02f} * static_cast<float>(i);
    const Pose pipe{exhaust_of(shop.loft) - inward, turn_about(left_axis, -pi / 2)};
    const std::array<Vec2, 4> tip{
        {{0.046f, -0.3f}, {0.048f, -0.01f}, {0.043f, 0}, {0.038f, -0.01f}}};
    add_lathe(mesh, pipe, tip, 14, skins::chrome);
    add_lathe(mesh, pipe, std::array<Vec2, 2>{{{0.039f, -0.01f}, {0, -0.015f}}}, 14, skins::shadow);
  }
  if (shop.trim->pipes == 0 || !shop.style->rear.intake.exists()) return;
  for (const float fin_x : {0.1f, 0.3f}) {
    const Vec3 root = shop.loft.on_end(-1, {fin_x, exhaust_of(shop.loft).y - 0.04f});
    add_box(shop.piece(Panel::RearBumper),
            {root + forward_axis * 0.08f, turn_about(left_axis, 0.2f)}, {0.007f, 0.05f, 0.12f},
            skins::plastic);
  }
}

void add_wipers(Workshop& shop) {
  const Loft& loft = shop.loft;
  const auto at = [&](float x, float back_m) {
    const float z = loft.cowl_z(x) - back_m;
    return Vec3{x, loft.roof_y(x, z) + 0.012f, z};
  };
  add_tube(shop.one_sided, at(0.5f, 0), at(0.02f, 0.09f), 0.007f, skins::plastic);
  add_tube(shop.one_sided, at(-0.05f, 0.01f), at(-0.52f, 0.08f), 0.007f, skins::plastic);
}

}  // namespace

Vec3 exhaust_of(const Loft& loft) {
  const bool has_diffuser = loft.style->rear.intake.exists();
  const float y = loft.style->body.sill(loft.tail_z()) + (has_diffuser ? 0.06f : -0.06f);
  return loft.on_end(-1, {0.66f, y}) + forward_axis * (has_diffuser ? -0.05f : 0.08f);
}

void add_fittings(Workshop& shop) {
  add_mirror(shop);
  if (!shop.is_fine) return;
  if (shop.style->hold != Hold::Engine) add_handle(shop, shop.style->door, Panel::LeftDoor);
  add_handle(shop, shop.style->rear_door, Panel::Shell);
  add_spoiler(shop);
  if (shop.trim->rails) add_rails(shop);
  if (shop.trim->scoop) add_scoop(shop);
  add_exhausts(shop);
  add_wipers(shop);
}

}  // namespace lowbeam::coachwork
