#pragma once

#include <vector>

#include "world/city/furniture_kinds.hpp"
#include "world/city/square.hpp"
#include "world/world.hpp"

// Everything that stands in a city's streets, parks and harbour. It is a pure function of the world
// and the square, and the larger the square, the more of the small things are left out.
namespace lowbeam {

inline constexpr int last_level_with_posts = 1;  // lamp posts and trees
inline constexpr float solid_deck_m = 4;         // a lower deck is an embankment
inline constexpr Vec3 container_half_m{1.22f, 1.3f, 6.1f};

struct Furnishing {
  Furniture kind = Furniture::Bin;
  Pose pose;
  Vec3 colour{1};
  Vec3 stretch{1};
  uint32_t junction = no_junction;  // a signal head's
  uint32_t arm = 0;
};

struct Slab {
  Pose pose;
  Vec3 half_m{0.5f};
};

enum class Stuff : uint8_t { Concrete, NightLight, Light, Containers };

struct Block {
  Slab slab;
  Stuff stuff = Stuff::Concrete;
  Vec3 colour{0.27f};
  float glow = 0;

  bool is_solid() const { return stuff == Stuff::Concrete || stuff == Stuff::Containers; }
};

struct Cable {
  Vec3 from{0};
  Vec3 to{0};
  float sag_m = 0;
  float radius_m = 0.012f;
  Vec3 colour{0.015f};
  float glow = 0;
  Vec3 lanterns{0};  // the colour of those that hang from it
};

// The name of a district, read from the +z of `pose`.
struct Signpost {
  Pose pose;
  uint32_t district = 0;
};
inline constexpr Vec2 signpost_half_m{3.2f, 1};

// A stretch of footpath in a park.
struct Footpath {
  Vec2 from{0};
  Vec2 to{0};
};
inline constexpr float path_half_m = 1.5f;

struct Furnished {
  std::vector<Furnishing> things;
  std::vector<Block> blocks;
  std::vector<Cable> cables;
  std::vector<Lamp> lamps;
  std::vector<Signpost> signposts;
  std::vector<Footpath> paths;
};

Furnished furnish(const World& world, const Square& square);

// Its light, if it has any.
void add_lamps_of(const Furnishing& thing, std::vector<Lamp>& lamps);

// Names one of a tile's things by its place among them.
inline uint32_t prop_id(Int2 tile, size_t index) {
  return static_cast<uint32_t>(tile.x & 1023) << 22 | static_cast<uint32_t>(tile.y & 1023) << 12 |
         static_cast<uint32_t>(index);
}

// No square above this level has it.
int last_level_of(Furniture kind);

// Those of its things and blocks that a car cannot move.
std::vector<Slab> solids_of(const Furnished& furnished);

// Outside every district, that of the plainest, or in a world with none, the nearest to its own.
DistrictStyle style_at(const World& world, Vec2 spot);

inline bool is_fast(const RoadProfile& profile) { return profile.kind >= RoadClass::Expressway; }

// Whether an arm with no signal meets a greater road.
bool must_give_way(const RoadGraph& roads, const Junction& junction, const Arm& arm);

}  // namespace lowbeam
