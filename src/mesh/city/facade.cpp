#include "mesh/city/facade.hpp"

namespace lowbeam {
namespace {

using enum PanelKind;
using Finish::Boards, Finish::Brick, Finish::Concrete, Finish::Paint, Finish::Shingles;

// Each district has the ways of building of its own age.
using Looks = std::array<Facade, 5>;

constexpr Looks downtown{
    {{Offices, Paint, {0.05f, 0.075f, 0.1f}, {2.2f, 3.8f}, {0.92f, 0.7f}, 0.2f, 6},
     {Offices, Paint, {0.03f, 0.033f, 0.045f}, {1.8f, 3.8f}, {0.88f, 0.78f}, 0.14f, 6},
     {Offices, Concrete, {0.36f, 0.35f, 0.36f}, {2.6f, 3.7f}, {0.96f, 0.45f}, 0.22f, 6},
     {Offices, Concrete, {0.27f, 0.24f, 0.22f}, {2.4f, 3.7f}, {0.55f, 0.8f}, 0.18f, 6},
     {Offices, Paint, {0.06f, 0.11f, 0.11f}, {3.0f, 4.0f}, {0.94f, 0.62f}, 0.25f, 6}}};

constexpr Looks neon{
    {{Homes, Concrete, {0.2f, 0.17f, 0.23f}, {2.7f, 3.1f}, {0.5f, 0.42f}, 0.24f},
     {Homes, Shingles, {0.27f, 0.2f, 0.22f}, {2.9f, 3.1f}, {0.62f, 0.4f}, 0.2f},
     {Homes, Brick, {0.16f, 0.11f, 0.13f}, {2.5f, 3.2f}, {0.44f, 0.48f}, 0.24f},
     {Homes, Concrete, {0.15f, 0.21f, 0.22f}, {3.1f, 3.0f}, {0.8f, 0.38f}, 0.17f},
     {Homes, Concrete, {0.32f, 0.29f, 0.27f}, {2.6f, 3.0f}, {0.46f, 0.42f}, 0.26f}}};

constexpr Looks old_town{
    {{ArchedHomes, Brick, {0.25f, 0.095f, 0.06f}, {2.5f, 3.3f}, {0.4f, 0.56f}, 0.26f, 4.2f},
     {Homes, Concrete, {0.5f, 0.33f, 0.15f}, {2.6f, 3.2f}, {0.37f, 0.52f}, 0.28f, 4.2f},
     {Homes, Concrete, {0.46f, 0.22f, 0.16f}, {2.5f, 3.2f}, {0.38f, 0.52f}, 0.28f, 4.2f},
     {ArchedHomes, Concrete, {0.48f, 0.43f, 0.33f}, {2.7f, 3.4f}, {0.38f, 0.56f}, 0.24f, 4.2f},
     {Homes, Concrete, {0.24f, 0.32f, 0.29f}, {2.4f, 3.1f}, {0.38f, 0.5f}, 0.28f, 4.2f}}};

constexpr Looks tenements{
    {{Homes, Brick, {0.17f, 0.085f, 0.06f}, {2.9f, 3.0f}, {0.38f, 0.5f}, 0.27f, 4.3f},
     {Homes, Brick, {0.24f, 0.17f, 0.1f}, {3.0f, 3.0f}, {0.4f, 0.5f}, 0.27f, 4.3f},
     {Homes, Concrete, {0.25f, 0.26f, 0.23f}, {3.2f, 2.9f}, {0.56f, 0.44f}, 0.3f, 4.3f},
     {Homes, Brick, {0.11f, 0.075f, 0.07f}, {2.8f, 3.0f}, {0.38f, 0.52f}, 0.25f, 4.3f},
     {Homes, Concrete, {0.31f, 0.27f, 0.2f}, {3.1f, 2.9f}, {0.5f, 0.44f}, 0.3f, 4.3f}}};

constexpr Looks industrial{
    {{Works, Boards, {0.17f, 0.18f, 0.18f}, {5.0f, 5.0f}, {0.8f, 0.22f}, 0.3f, 5.2f},
     {Works, Brick, {0.15f, 0.075f, 0.05f}, {4.4f, 5.0f}, {0.58f, 0.55f}, 0.25f, 5.2f},
     {Works, Boards, {0.22f, 0.11f, 0.055f}, {5.5f, 5.5f}, {0.7f, 0.2f}, 0.3f, 5.2f},
     {Works, Concrete, {0.24f, 0.23f, 0.2f}, {5.0f, 4.6f}, {0.72f, 0.42f}, 0.2f, 5.2f},
     {Works, Boards, {0.1f, 0.15f, 0.11f}, {6.0f, 6.0f}, {0.85f, 0.16f}, 0.35f, 5.2f}}};

constexpr Looks harbour{
    {{Works, Boards, {0.06f, 0.15f, 0.3f}, {6, 5}, {0.8f, 0.16f}, 0.4f, 5.6f},
     {Works, Boards, {0.42f, 0.44f, 0.44f}, {6, 5}, {0.6f, 0.18f}, 0.4f, 5.6f},
     {Works, Boards, {0.3f, 0.07f, 0.045f}, {6, 5}, {0.8f, 0.16f}, 0.3f, 5.6f},
     {Works, Boards, {0.07f, 0.23f, 0.24f}, {7, 5}, {0.5f, 0.2f}, 0.4f, 5.6f},
     {Works, Boards, {0.36f, 0.33f, 0.24f}, {6, 5}, {0.9f, 0.14f}, 0.3f, 5.6f}}};

constexpr std::array<const Looks*, district_style_names.size()> looks{
    &downtown, &neon, &old_town, &tenements, &industrial, &harbour};

constexpr std::array<const Facade*, landmark_names.size()> landmark_looks{
    downtown.data(), &downtown[2], &downtown[1], &old_town[3], &industrial[1]};

}  // namespace

Facade facade_of(const Building& building) {
  if (building.landmark != Landmark::None) {
    return *landmark_looks[static_cast<size_t>(building.landmark) - 1];
  }
  Random random{hash_pair(building.seed, 1)};
  Facade facade = one_of(*looks[static_cast<size_t>(building.style)], random);
  facade.colour *= random.between(0.75f, 1.2f);
  facade.cell_m.x *= random.between(0.92f, 1.12f);
  facade.lit_share *= random.between(0.45f, 1.3f);
  return facade;
}

Wall::Wall(const Building& building, const Facade& facade, const Mass& mass, Face face)
    : out(mass.footprint.forward),
      on_street(building.is_on_street(face)),
      seed(hash_pair(hash_pair(building.seed, static_cast<int>(face)),
                     static_cast<int>(mass.top_m))) {
  Vec2 half_m = mass.footprint.half_m;
  for (int turn = 0; turn < static_cast<int>(face); ++turn) {
    out = left_of(out);
    half_m = {half_m.y, half_m.x};
  }
  has_ground_floor =
      mass.bottom_m == building.base_m && mass.top_m - mass.bottom_m > facade.ground_floor_m;
  const float bottom_m = mass.bottom_m + (has_ground_floor ? facade.ground_floor_m : 0);
  origin = at_height(mass.footprint.centre + out * half_m.y - left_of(out) * half_m.x, bottom_m);
  size_m = {2 * half_m.x, mass.top_m - bottom_m};
  depth_m = 2 * half_m.y;
  const Vec2 glazed_m{size_m.x, std::max(size_m.y - parapet_m, 0.1f)};
  cells = glm::max(Int2{glazed_m / facade.cell_m + 0.5f}, 1);
  cell_m = glazed_m / Vec2{cells};
}

}  // namespace lowbeam
