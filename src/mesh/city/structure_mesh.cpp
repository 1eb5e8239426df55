#include "core/random.hpp"
#include "mesh/city/rims.hpp"
#include "mesh/city/street_mesh.hpp"
#include "mesh/city/workshop.hpp"

namespace lowbeam {
namespace {

Vec3 livery(uint32_t hash) {
  constexpr std::array<Vec3, 8> colours{{{0.36f, 0.05f, 0.03f},
                                         {0.02f, 0.1f, 0.32f},
                                         {0.55f, 0.17f, 0.02f},
                                         {0.03f, 0.19f, 0.12f},
                                         {0.42f, 0.42f, 0.4f},
                                         {0.03f, 0.26f, 0.36f},
                                         {0.2f, 0.05f, 0.035f},
                                         {0.4f, 0.04f, 0.18f}}};
  return mix(colours[hash % colours.size()] * 0.6f, Vec3{0.08f}, 0.25f);
}

// Far off, a whole stack is one box.
void add_stack(Workshop& shop, const Block& stack, bool is_near) {
  const auto& [pose, half_m] = stack.slab;
  const int tiers = is_near ? static_cast<int>(std::round(half_m.y / container_half_m.y)) : 1;
  const float tier_half_m = ratio(half_m.y, tiers);
  const uint32_t seed = hash_cell(1, Int2{on_map(pose.position)});
  for (int tier = 0; tier < tiers; ++tier) {
    const float down_m = tier_half_m * static_cast<float>(2 * tier + 1);
    shop.box({pose.to_world(up_axis * (half_m.y - down_m)), pose.rotation},
             {half_m.x, tier_half_m - 0.02f, half_m.z},
             {Fabric::Ribs, livery(hash_pair(seed, tier))});
  }
}

// Paper lanterns, hung along a cable.
void add_lanterns(Workshop& shop, const Cable& cable) {
  const int count = static_cast<int>(distance(cable.from, cable.to) / 1.5f);
  for (int i = 1; i < count; ++i) {
    const float t = ratio(i, count);
    const Vec3 hook = mix(cable.from, cable.to, t) - up_axis * (4 * cable.sag_m * t * (1 - t));
    const Vec3 colour =
        i % 3 == 1 ? mix(cable.lanterns, Vec3{1, 0.6f, 0.25f}, 0.7f) : cable.lanterns;
    shop.turn({hook},
              {{0.06f, -0.48f}, {0.16f, -0.41f}, {0.2f, -0.27f}, {0.16f, -0.13f}, {0.06f, -0.06f}},
              7, {Fabric::Paper, colour, 3});
    shop.rod(hook - up_axis * 0.54f, hook, Vec2{0.06f}, 3, {Fabric::Paint, Vec3{0.012f}});
  }
}

void add_path(Quads& quads, const Footpath& path) {
  const Vec2 aside = left_of(normalize(path.to - path.from)) * path_half_m;
  const auto at = [](Vec2 spot) { return Corner{at_height(spot, land_sheet_m / 2), spot}; };
  add_quad_facing(
      quads, up_axis,
      {at(path.from - aside), at(path.from + aside), at(path.to + aside), at(path.to - aside)},
      {.fabric = Fabric::Yard,
       .colour = {0.15f, 0.125f, 0.1f},
       .sunk = 2,
       .pattern = {0.5f, 0.5f, 0.5f, -8192}});
}

}  // namespace

void add_structures(StreetMesh& mesh, const Furnished& furnished, const Square& square) {
  Workshop shop{std::move(mesh.quads)};
  for (const Block& block : furnished.blocks) {
    if (block.stuff == Stuff::Containers) {
      add_stack(shop, block, square.level <= 1);
    } else {
      constexpr std::array fabrics{Fabric::Concrete, Fabric::Lamp, Fabric::Burning};
      shop.box(block.slab.pose, block.slab.half_m,
               {fabrics[static_cast<size_t>(block.stuff)], block.colour, block.glow});
    }
    if (block.is_solid()) mesh.shelters.push_back(block.slab);
  }
  for (const Furnishing& thing : furnished.things) {
    const auto& [half_m, mass_kg] = kind_of(thing.kind);
    if (thing.kind == Furniture::Shelter) {
      mesh.shelters.push_back({thing.pose.to_world(Pose{{0, 2.5f, 0.55f}}), {2, 0.03f, 0.78f}});
    } else if (mass_kg == 0 && half_m.y > 0 && square.level == 0) {
      // Within the thing itself, which it would otherwise shade.
      mesh.shelters.push_back({thing.pose.to_world(Pose{up_axis * (half_m.y * 0.85f)}),
                               half_m * Vec3{0.7f, 0.85f, 0.7f}});
    }
  }
  for (const Cable& cable : furnished.cables) {
    add_wire(shop.quads, cable.from, cable.to, cable.radius_m, cable.sag_m,
             {Fabric::Wire, cable.colour, cable.glow});
    if (cable.lanterns != Vec3{0}) add_lanterns(shop, cable);
  }
  for (const Footpath& path : furnished.paths) add_path(shop.quads, path);
  mesh.quads = std::move(shop.quads);
}

}  // namespace lowbeam
