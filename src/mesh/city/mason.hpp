#pragma once

#include "mesh/city/built_mesh.hpp"
#include "mesh/city/looks.hpp"
#include "world/city/yards.hpp"

// What the parts of `mesh_built` share.
namespace lowbeam {

// An upright plane. In its frame x runs to the right as seen from outside, y is the world's height,
// and z is outward.
struct Side {
  Side(Vec2 from, Vec2 to)
      : left(from), width_m(distance(from, to)), out(-left_of((to - from) / width_m)) {}

  Vec2 on_map(float x_m, float z_m) const { return left + left_of(out) * x_m + out * z_m; }
  Vec3 at(Vec3 local) const { return at_height(on_map(local.x, local.z), local.y); }

  Vec2 left;
  float width_m;
  Vec2 out;
};

// Which faces of a box can be seen, a bit for each.
namespace faces_of {
inline constexpr uint32_t front = 1;
inline constexpr uint32_t ends = 2;
inline constexpr uint32_t back = 4;
inline constexpr uint32_t top = 8;
inline constexpr uint32_t bottom = 16;
inline constexpr uint32_t post = front | ends | back;
inline constexpr uint32_t block = post | top;
inline constexpr uint32_t ledge = front | ends | top | bottom;
}  // namespace faces_of

// Anticlockwise from outside. Its u runs along its first edge, from `first_uv`, in metres.
void add_sheet(Quads& quads, const std::array<Vec3, 4>& corners, const Finishing& finishing,
               Vec2 first_uv = Vec2{0}, float openness = 1);
void add_box(Quads& quads, const Side& side, Vec3 low, Vec3 high, const Finishing& finishing,
             uint32_t faces);
// Openwork that stands on a line, and is seen from both sides.
void add_screen(Quads& quads, Vec3 from, Vec3 to, float height_m, Finishing finishing);

// The windows that a wall has, in a grid that starts at `foot_m`.
struct Bays {
  int count = 0;
  float width_m = 3;
  float margin_m = 0;  // before the first
  int storeys = 0;
  float storey_m = 3;
  float foot_m = 0;
  int door = -1;  // the bay that has one

  float middle_of(int bay) const { return margin_m + (static_cast<float>(bay) + 0.5f) * width_m; }
  float floor_of(int storey) const { return foot_m + static_cast<float>(storey) * storey_m; }
};

inline constexpr float plinth_storey_m = 3.1f;

// Builds one edifice.
struct Mason {
  const World& world;
  const Edifice& edifice;
  Look look;
  int level;  // of the square
  BuiltMesh& mesh;

  bool is_near() const { return level <= last_level_with_trimmings; }
  // As built.wgsl reads it.
  Finishing walling(Cladding cladding, Vec3 colour, Glazing glazing = Glazing::None,
                    const Bays& bays = {}) const;
  Finishing trim() const { return {Fabric::Render, look.stone}; }
  void add_lamp(Vec3 position, Vec3 colour, float candela, float halo_m = 0) const;
};

// A wall, and what stands before it.
struct Frontage {
  Side side;
  Bays bays;
  bool is_free = true;  // no neighbour is built against it
  bool on_street = false;
  float street_m = INFINITY;  // to the nearest asphalt, if that is near
};

void build_edifice(const Mason& mason);
void add_roof(const Mason& mason);
void add_shops(const Mason& mason, const Frontage& wall);
void add_trimmings(const Mason& mason, const Frontage& wall);
void add_entrance(const Mason& mason, const Frontage& wall);
void add_church_tower(const Mason& mason);
void add_lighthouse(const Mason& mason);
void add_garden(const Mason& mason, Vec2 doorstep);
void add_fence(Quads& quads, const FenceBay& bay, int level);
void add_flowers(Quads& quads, Vec3 from, Vec3 to, float height_m, uint32_t seed);

}  // namespace lowbeam
