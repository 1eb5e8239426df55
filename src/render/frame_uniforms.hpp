#pragma once

#include <array>

#include "core/math.hpp"
#include "gpu/device.hpp"
#include "mesh/car_model.hpp"
#include "snapshot/snapshot.hpp"

// The uniform blocks, laid out as the shaders declare them. Positions are relative to the eye.
namespace lowbeam {

inline constexpr size_t max_hazes = 16;
inline constexpr size_t max_lamps = 256;  // number 0 is unused, so that a byte can name one or none
inline constexpr int lamp_grid_side = 32;
inline constexpr size_t lamps_per_cell = 16;

inline constexpr size_t max_cascades = 4;
inline constexpr int cover_px = 512;
inline constexpr uint32_t spray_drops = 64;  // the first drops are thrown up by the tyres
inline constexpr uint32_t drop_vec4s = 3;

// Indices of `Uniforms::projections`. The first two are the headlamps'.
inline constexpr size_t first_cascade_map = 2;
inline constexpr size_t car_shadow_map = first_cascade_map + max_cascades;
inline constexpr size_t cover_map = car_shadow_map + 1;
inline constexpr size_t depth_map_count = cover_map + 1;

struct BeamUniforms {
  Vec4 origin;   // between the lamps; w: half the gap between them
  Vec4 left;     // w: the cone's width, relative to the fill's
  Vec4 up;       // w: the fill's intensity, relative to one lamp's
  Vec4 forward;  // w: 1 / the tangent of the cone's half angle
  Vec4 colour;   // one lamp's candela; w: 1 / range squared
  Vec4 pattern;  // the horizon's height in the cone; the share kept above it; the band's gain; the
                 // share that the air shows
  Vec4 depth;    // a shadow map's depth is x + y * forward.w / distance ahead
  Vec4 lamps;    // the left and right lamps' shares of their light; how far each has drooped
};

struct HazeUniforms {
  Vec4 centre;  // w: 1 / radius
  Vec4 colour;
};

struct FrameUniforms {
  Mat4 view_projection;
  std::array<Mat4, max_cascades> cascades;
  Mat4 car_shadow;
  Mat4 cover;
  Vec4 cascade_reach;
  Vec4 cascade_texel;
  Vec4 eye;  // in the world
  Vec4 ray_right;
  Vec4 ray_up;
  Vec4 ray_forward;
  Vec4 screen;   // a pixel's width and height in uv; its angle; how much brighter glows are
  Vec4 fog;      // where it starts, where walls are lost, where lamps are lost, and where tiles end
  Vec4 horizon;  // w: how high things rise that the fog may hide
  Vec4 zenith;   // w: how clearly the stars show
  Vec4 sun;      // w: how clearly it and the moon show
  Vec4 sun_glow;
  Vec4 moon_glow;
  Vec4 cloud;      // the colour of its lit side; w: how much of the sky it covers
  Vec4 lightning;  // its direction on the map, and its brightness; w: whether signs flicker
  Vec4 key_direction;
  Vec4 key_colour;  // w: how many cascades shadow it
  Vec4 weather;     // rain; soak; how far into dusk it is; daylight
  Vec4 rain_box;    // its centre; w: seconds
  Vec4 spray;       // the car's velocity; w: how much its tyres throw up
  Vec4 mirror;      // the plane that the reflection is in, or zero
  Vec4 floor;       // in a city, the road under the car: its rise along x and z; its height; 1
  Vec4 sky_light;   // w: how brightly street lamps burn
  Vec4 ground_light;
  Vec4 wind;       // its direction on the map; the metres it has blown; its strength
  Vec4 road;       // the shoulder's width; half the asphalt's; how much to widen grass blades; how
                   // wooded the far land is
  Vec4 grass;      // the lattice's centre; blades to a cell; the distance to which all of them grow
  Vec4 air;        // half a texel of one slice, in uv; the fog's scattering and the mist's, a metre
  Vec4 lamp_grid;  // its low corner; cells a metre; the number of hazes
  Vec4 lamp_field;   // how strongly its lamps burn; seconds; the hour; 1 in a city, 0.5 on hills
  Vec4 street_glow;  // the mean light in a city's streets; w: scales the range of its pieces
  Vec4 land;         // the overview's low corner; 1 / its side; 1 in a world with land
  Vec4 detail;  // how far the finest terrain reaches; the eye's altitude; where trees become cards,
                // and where those end
  Vec4 sea;     // its level; seconds; how soft the hills' shade is, in metres; how far the car is
                // into a tunnel
  Vec4 climate;  // the tree line; how parched the grass is
  Vec4 car;
  Vec4 car_footprint;  // its heading on the map; half its width and length
  BeamUniforms beams;
  std::array<HazeUniforms, max_hazes> hazes;
};

struct LampUniforms {
  Vec4 position;
  Vec4 colour;
  Vec4 direction;
};

inline constexpr size_t max_drawn_cars = 6;  // the player's, then the rivals'

struct CarUniforms {
  struct Piece {
    Vec4 position;  // w: how sound its lamps or its glass are, or -1 if it is gone
    Vec4 rotation;
  };
  struct Dent {
    Vec4 centre;  // w: its radius
    Vec4 push;
  };
  Vec4 lamps;   // the glow of the head, tail, brake and reversing lamps
  Vec4 counts;  // of its dents, of textures, and (in the first) of all cars' dents
  std::array<Piece, max_car_pieces> pieces;
  std::array<Dent, max_dents> dents;
};

using LampCell = std::array<uint8_t, lamps_per_cell>;

// Everything that changes each frame, apart from instances, so that it goes up in one write.
struct Uniforms {
  struct alignas(gpu::uniform_alignment) Projection {
    Mat4 matrix;
  };
  alignas(gpu::uniform_alignment) FrameUniforms frame;
  alignas(gpu::uniform_alignment) std::array<CarUniforms, max_drawn_cars> cars;
  alignas(gpu::uniform_alignment) FrameUniforms mirrored_frame;
  alignas(gpu::uniform_alignment) Vec4 grade;  // exposure by channel; w: saturation
  std::array<Projection, depth_map_count> projections;
  alignas(gpu::uniform_alignment) std::array<LampUniforms, max_lamps> lamps;
  alignas(gpu::uniform_alignment)
      std::array<LampCell, size_t{lamp_grid_side} * lamp_grid_side> lamp_cells;
};

static_assert(sizeof(Uniforms::cars) <= gpu::max_uniform_bytes);
static_assert(sizeof(Uniforms::lamps) <= gpu::max_uniform_bytes);
static_assert(sizeof(Uniforms::lamp_cells) <= gpu::max_uniform_bytes);

inline Vec4 to_vec4(Quat q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace lowbeam
