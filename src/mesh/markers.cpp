#include "mesh/markers.hpp"

namespace lowbeam {
namespace {

using enum MarkerFinish;

constexpr float lift_m = 0.06f;   // off the road
constexpr float banner_m = 4.3f;  // the height of its middle, which clears a tunnel's roof

Skin skin(MarkerFinish finish, float opacity = 1, MarkerMount mount = MarkerMount::Fixed) {
  return {.colour = {255, 255, 255},
          .openness = to_byte(opacity),
          .finish = static_cast<uint8_t>(finish),
          .detail = static_cast<uint8_t>(mount)};
}

// Draws flat shapes on one plane of a marker. Nothing writes depth, so later shapes lie on top.
struct Pen {
  Mesh& mesh;
  Vec3 origin{0};
  Vec3 up = up_axis;  // the plane's y; its x is the marker's
  float spread = 0;   // of the half width, by which it stands to the left
  MarkerMount mount = MarkerMount::Fixed;

  void fill(std::span<const Vec2> corners, MarkerFinish finish, float opacity = 1) const {
    const uint32_t first = mesh.next_index();
    for (const Vec2 corner : corners) {
      mesh.vertices.push_back({origin + left_axis * corner.x + up * corner.y,
                               up_axis,
                               {spread, 0},
                               skin(finish, opacity, mount)});
    }
    for (uint32_t i = first + 2; i < mesh.next_index(); ++i)
      mesh.indices.insert(mesh.indices.end(), {first, i - 1, i});
  }
  void box(Vec2 low, Vec2 high, MarkerFinish finish, float opacity = 1) const {
    fill(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, finish, opacity);
  }
  void polygon(int sides, float radius_m, float turn, MarkerFinish finish,
               float opacity = 1) const {
    std::vector<Vec2> corners(sides);
    for (int i = 0; i < sides; ++i)
      corners[i] = direction_of(2 * pi * ratio(i, sides) + turn) * radius_m;
    fill(corners, finish, opacity);
  }
  // It points along `way` from `centre`.
  void chevron(Vec2 centre, Vec2 way, float half_m, float thick_m, MarkerFinish finish,
               float opacity = 1) const {
    const Vec2 tip = centre + way * (0.4f * half_m + thick_m / 2);
    for (const float side : {-1.0f, 1.0f}) {
      const Vec2 wing = tip + (left_of(way) * side - way * 0.8f) * half_m;
      fill(std::array{tip, wing, wing - way * thick_m, tip - way * thick_m}, finish, opacity);
    }
  }
  // From `from` to `to` of the half width, fading from one opacity at the bottom to another.
  void band(float from, float to, Vec2 heights_m, MarkerFinish finish,
            Vec2 opacities = Vec2{1}) const {
    add_grid(mesh, 1, 1, [&](int column, int row) {
      return Vertex{origin + up * heights_m[row],
                    up_axis,
                    {column == 0 ? from : to, 0},
                    skin(finish, opacities[row])};
    });
  }
  void chequers(int columns, Vec2 heights_m) const {
    const float middle_m = (heights_m.x + heights_m.y) / 2;
    for (int i = 0; i < columns; ++i) {
      band(2 * ratio(i, columns) - 1, 2 * ratio(i + 1, columns) - 1,
           i % 2 == 0 ? Vec2{heights_m.x, middle_m} : Vec2{middle_m, heights_m.y}, White);
    }
  }
};

Pen on_road(Mesh& mesh) { return {mesh, up_axis * lift_m, forward_axis}; }

// Each of `profile` is a radius beyond `spread` of the half width, a height and an opacity.
void add_round(Mesh& mesh, float spread, std::initializer_list<Vec3> profile, MarkerFinish finish,
               int sides = 40) {
  add_grid(mesh, sides, static_cast<int>(profile.size()) - 1, [&](int column, int row) {
    const Vec2 outward = direction_of(2 * pi * ratio(column, sides));
    const Vec3 point = profile.begin()[row];
    return Vertex{at_height(outward * point.x, point.y), at_height(outward, 0), outward * spread,
                  skin(finish, point.z)};
  });
}

// A frame over the road, with a curtain of light rising from the line under it.
Pen add_arch(Mesh& mesh) {
  const Pen upright{mesh};
  upright.band(-1, 1, {0, 0.7f}, Light, {0.2f, 0.05f});
  upright.band(-1, 1, {0.7f, 2.4f}, Light, {0.05f, 0});
  on_road(mesh).band(-1, 1, {-0.12f, 0.12f}, Light);
  upright.band(-1, 1, {banner_m - 0.5f, banner_m + 0.5f}, Shade, Vec2{0.8f});
  for (const float side : {-1.0f, 1.0f}) {
    upright.band(-1, 1, Vec2{-0.07f, 0.07f} + (banner_m + 0.5f * side), Light);
    const Pen post{.mesh = mesh, .spread = side};
    post.box({-0.3f, 0}, {0.3f, banner_m + 0.66f}, Shade, 0.8f);
    post.box({-0.16f, 0}, {0.16f, banner_m + 0.57f}, Light);
  }
  return {mesh, up_axis * banner_m};
}

// A ring on the road under a shaft of light, and a plate for its badge.
Pen add_pad(Mesh& mesh, int badge_sides, float turn) {
  add_round(mesh, 1, {{-0.62f, lift_m, 0.5f}, {0, lift_m, 0.5f}}, Shade);
  add_round(mesh, 1, {{-0.44f, lift_m, 1}, {-0.18f, lift_m, 1}}, Light);
  add_round(mesh, 1, {{-0.3f, lift_m, 0.22f}, {-0.3f, 0.6f, 0.06f}, {-0.3f, 1.8f, 0}}, Light);
  const Pen shaft{.mesh = mesh, .mount = MarkerMount::Badge};
  for (const float side : {-1.0f, 1.0f}) {
    constexpr std::array<Vec2, 4> rows{{{1, 0}, {3, 0.4f}, {20, 0.2f}, {70, 0}}};
    add_grid(mesh, 1, 3, [&](int column, int row) {
      return Vertex{{0.3f * side * static_cast<float>(column), banner_m + rows[row].x, 0},
                    up_axis,
                    Vec2{0},
                    skin(Light, column == 0 ? rows[row].y : 0, shaft.mount)};
    });
  }
  const Pen badge{.mesh = mesh, .origin = up_axis * (banner_m - 0.6f), .mount = MarkerMount::Badge};
  badge.polygon(badge_sides, 1.1f, turn, Shade, 0.8f);
  badge.polygon(badge_sides, 1, turn, Light);
  badge.polygon(badge_sides, 0.88f, turn, Shade);
  return badge;
}

void add_flag(const Pen& badge) {
  constexpr float cell_m = 0.22f;
  badge.box({0.42f, -0.58f}, {0.5f, 0.42f}, White);
  for (int i = 0; i < 12; ++i) {
    const Int2 cell{i % 4, i / 4};
    const Vec2 low = Vec2{-0.46f, -0.24f} + Vec2{cell} * cell_m;
    badge.box(low, low + cell_m, White, (cell.x + cell.y) % 2 == 0 ? 1 : 0.06f);
  }
}

void add_bulb(Mesh& mesh) {
  constexpr std::array<Vec2, 8> globe{{{0.17f, -0.34f},
                                       {0.2f, -0.2f},
                                       {0.36f, 0.02f},
                                       {0.43f, 0.22f},
                                       {0.4f, 0.42f},
                                       {0.28f, 0.58f},
                                       {0.13f, 0.65f},
                                       {0, 0.67f}}};
  add_lathe(mesh, {}, globe, 14, skin(Shade, 0.3f));
  add_lathe(mesh, {}, globe, 14, skin(Glass));
  for (Vertex& vertex : mesh.vertices) vertex.uv = Vec2{0};
  const Pen pen{mesh};
  for (const float side : {-1.0f, 1.0f}) {
    pen.fill(std::array{Vec2{0.03f * side, -0.3f}, Vec2{0.07f * side, -0.3f},
                        Vec2{0.19f * side, 0.22f}, Vec2{0.14f * side, 0.22f}},
             White);
    pen.chevron({0.09f * side, 0.26f}, {0, 1}, 0.1f, 0.07f, White);
  }
  add_round(mesh, 0, {{0, -0.68f, 1}, {0.18f, -0.6f, 1}, {0.19f, -0.34f, 1}}, Shade, 10);
  for (const float y : {-0.56f, -0.47f, -0.38f})
    add_round(mesh, 0, {{0.2f, y - 0.02f, 1}, {0.2f, y + 0.02f, 1}}, Light, 10);
}

void add_turn(Mesh& mesh, float leftward) {
  const Pen board{mesh, up_axis * 2.6f};
  board.box({-3.8f, -1.4f}, {3.8f, 1.4f}, Shade, 0.6f);
  for (const float x : {-2.3f, 0.0f, 2.3f})
    board.chevron({x, 0}, {leftward, 0}, 1.15f, 0.9f, Light);
}

}  // namespace

Mesh make_marker(MarkerKind kind) {
  Mesh mesh;
  switch (kind) {
    case MarkerKind::Start:
      add_flag(add_pad(mesh, 24, 0));
      break;
    case MarkerKind::Gate: {
      const Pen banner = add_arch(mesh);
      for (const float x : {-1.3f, 0.0f, 1.3f})
        banner.chevron({x, 0}, {0, -1}, 0.45f, 0.26f, Light);
      break;
    }
    case MarkerKind::Finish:
      add_arch(mesh).chequers(18, {-0.42f, 0.42f});
      on_road(mesh).chequers(12, {0.2f, 1.6f});
      break;
    case MarkerKind::Trap: {
      const Pen lens = add_arch(mesh);
      lens.polygon(20, 0.9f, 0, Light);
      lens.polygon(20, 0.74f, 0, Shade);
      lens.polygon(6, 0.42f, 0, White);
      break;
    }
    case MarkerKind::Beacon:
      add_pad(mesh, 4, 0).polygon(4, 0.45f, 0, White);
      break;
    case MarkerKind::Stop:
      add_pad(mesh, 8, pi / 8).polygon(3, 0.58f, pi, White);
      break;
    case MarkerKind::Arrow: {
      // Long, and tipped up at its point, since it is seen at a glancing angle.
      const Pen road{mesh, up_axis * 0.2f, {0, 0.14f, 2.2f}};
      road.chevron(Vec2{0}, {0, 1}, 0.95f, 0.95f, Shade, 0.35f);
      road.chevron(Vec2{0}, {0, 1}, 0.85f, 0.65f, Light, 0.85f);
      break;
    }
    case MarkerKind::TurnLeft:
    case MarkerKind::TurnRight:
      add_turn(mesh, kind == MarkerKind::TurnLeft ? 1 : -1);
      break;
    case MarkerKind::Quarry: {
      const Pen badge{.mesh = mesh, .origin = up_axis * 2.9f, .mount = MarkerMount::Badge};
      badge.polygon(3, 0.8f, pi, Shade, 0.8f);
      badge.polygon(3, 0.6f, pi, Light);
      break;
    }
    case MarkerKind::Collectible:
      add_bulb(mesh);
      break;
  }
  return mesh;
}

Mesh make_ghost(const CarModel& car) {
  const bool has_coarse = std::ranges::any_of(
      car.pieces, [](const CarPiece& piece) { return !piece.coarse.indices.empty(); });
  Mesh ghost;
  for (const CarPiece& piece : car.pieces) {
    Mesh mesh = has_coarse ? piece.coarse : piece.mesh;
    for (Vertex& vertex : mesh.vertices) {
      if (piece.mount != Mount::Body) vertex.position += car.shape.hub(piece.wheel);
      vertex.uv = Vec2{0};
      vertex.skin = skin(Glass, 0.28f);
    }
    append(ghost, mesh);
  }
  return ghost;
}

}  // namespace lowbeam
