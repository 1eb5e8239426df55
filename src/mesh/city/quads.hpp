#pragma once

#include <array>
#include <vector>

#include "mesh/mesh.hpp"

// The streets and all that stands in them are loose quads, which shaders read from a texture.
namespace lowbeam {

// What a quad is made of. quads.wgsl has the same list.
enum class Fabric : uint8_t {
  // The ground, which gets wet and mirrors things.
  Lanes,     // u runs out across them and v back from the junction that they lead to
  Tarmac,    // a junction; uv is in its own frame
  Pavement,  // u runs back from the kerb
  Yard,
  Lawn,  // or gravel of its own colour, where `pattern.x` is 1
  Water,
  // All the rest.
  Paint,
  Steel,
  Concrete,
  Tiles,
  Ribs,
  Stripes,
  Bark,
  Paper,    // round a bulb
  Lamp,     // shines from dusk
  Burning,  // shines all day
  Shelves,  // a vending machine's window, in a unit square of uv
  Stone,
  Wire,  // turned to face the eye; its normal runs along it and u is its signed radius
  // Listed buildings and their gardens. built_quads.wgsl has these.
  Walling,
  Shopfront,
  Pantiles,
  Slates,
  Sheeting,
  Decking,
  Render,
  DryStone,
  Cloth,
  Hedge,
  // Screens that are partly seen through.
  Pickets,
  Rails,
  Railings,
  Flowers,
};

struct Finishing {
  Fabric fabric = Fabric::Paint;
  Vec3 colour{0.5f};
  float glow = 0;
  bool tinted = false;  // by its instance
  // From 0 to 3. Where two surfaces lie in one plane, the one that is sunk less shows.
  uint32_t sunk = 0;
  Vec4 pattern{0};  // as each fabric's shader reads it
};

struct Corner {
  Vec3 position{0};
  Vec2 uv{0};
  float openness = 1;  // to the sky and the rain
};

// Eight texels. Small whole numbers are packed into floats, which hold 24 bits exactly.
struct Quad {
  std::array<Vec4, 4> corners{};  // w: the normal
  std::array<Vec2, 4> uvs{};
  Vec4 style{0};  // the colour; the fabric, glow and flags; each corner's openness
  Vec4 pattern{0};

  Vec3 corner(size_t index) const { return corners[index]; }
  Fabric fabric() const { return static_cast<Fabric>(static_cast<uint32_t>(style.y) & 255); }
};

using Quads = std::vector<Quad>;

// Anticlockwise from outside. Two neighbouring corners may be the same, for a triangle.
void add_quad(Quads& quads, const std::array<Corner, 4>& corners, const Finishing& finishing);
// The same, whichever way round the corners are given.
void add_quad_facing(Quads& quads, Vec3 outward, std::array<Corner, 4> corners,
                     const Finishing& finishing);
// Hangs `sag_m` below the straight line at its middle.
void add_wire(Quads& quads, Vec3 from, Vec3 to, float radius_m, float sag_m,
              const Finishing& finishing);

// For the functions of mesh.hpp, whose result `quads_of` takes.
Skin skin_of(const Finishing& finishing);
Quads quads_of(const Mesh& mesh);

}  // namespace lowbeam
