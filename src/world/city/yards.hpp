#pragma once

#include <vector>

#include "world/city/built.hpp"
#include "world/city/furniture.hpp"

// The small things that `Built` files, as they stand on the ground.
namespace lowbeam {

// One bay of a fence. Its ends are on the ground.
struct FenceBay {
  FenceKind kind = FenceKind::Pickets;
  Vec3 from{0};
  Vec3 to{0};
};

// Half its thickness and its height, by FenceKind.
inline constexpr std::array<Vec2, fence_kind_names.size()> fence_sections_m{
    {{0.05f, 1.05f}, {0.06f, 1.2f}, {0.2f, 0.85f}, {0.42f, 1.3f}}};
inline constexpr float gate_half_m = 0.8f;

// Of a listed fence or a house's garden; none for other entries. Any that would stand on a road, in
// water or in a building is left out.
std::vector<FenceBay> fence_of(const World& world, const Built::Entry& entry);

// Nothing, for an entry of another list or a lamp that the ground refuses.
std::optional<Furnishing> lamp_of(const World& world, const Built::Entry& entry);

// What is solid of all that is built, for the pieces whose middle is in a tile.
std::vector<Mass> built_solids_in(const World& world, Int2 tile);
// None of them reaches further than this from its middle.
inline constexpr float built_solid_reach_m = 16;

}  // namespace lowbeam
