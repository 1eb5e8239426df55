#pragma once

#include <optional>
#include <string_view>

#include "mesh/mesh.hpp"
#include "snapshot/panel.hpp"

// A car's frame has its origin on the ground, midway between the axles, with the car at rest.
namespace lowbeam {

enum class BodyStyle : uint8_t { Hatchback, Saloon, Coupe, Supercar, Pickup, Van };
inline constexpr std::array<std::string_view, 6> body_style_names{"hatchback", "saloon", "coupe",
                                                                  "supercar",  "pickup", "van"};

struct BodySpec {
  BodyStyle style = BodyStyle::Coupe;
  float length_m = 0;
  float width_m = 0;  // without the mirrors
  float height_m = 0;
  float wheelbase_m = 0;
  float wheel_radius_m = 0;
  float tyre_width_m = 0;
  uint32_t trim = 0;  // chooses among lamps, grilles, rims and the like
};

// The sizes of an ordinary car of a style.
constexpr BodySpec usual_body(BodyStyle style) {
  constexpr std::array<BodySpec, body_style_names.size()> bodies{
      {{BodyStyle::Hatchback, 4.1f, 1.77f, 1.46f, 2.58f, 0.31f, 0.205f},
       {BodyStyle::Saloon, 4.78f, 1.84f, 1.44f, 2.84f, 0.335f, 0.235f},
       {BodyStyle::Coupe, 4.58f, 1.9f, 1.31f, 2.72f, 0.345f, 0.27f},
       {BodyStyle::Supercar, 4.52f, 1.98f, 1.15f, 2.68f, 0.35f, 0.3f},
       {BodyStyle::Pickup, 5.6f, 2.02f, 1.9f, 3.5f, 0.405f, 0.275f},
       {BodyStyle::Van, 5.05f, 1.97f, 2.0f, 3.1f, 0.345f, 0.225f}}};
  return bodies[static_cast<size_t>(style)];
}

// A panel's bounds at rest, and how it hangs once it is loose.
struct PanelShape {
  Vec3 centre{0};
  Vec3 half_m{0};  // zero where a body has no such piece
  Vec3 hinge{0};
  Vec3 hinge_axis{1, 0, 0};  // a positive turn opens it, or lets it droop

  bool exists() const { return half_m != Vec3{0}; }
};

// What the simulation and the lamps need to know of a body. Points are those on the left.
struct CarShape {
  float wheelbase_m = 0;
  float track_m = 0;
  float wheel_radius_m = 0;
  float tyre_width_m = 0;
  Vec3 headlamp{0};
  Vec3 tail_lamp{0};
  Vec3 reversing_lamp{0};
  Vec3 rear_plate{0};
  Vec3 front_plate{0};
  std::array<Vec3, 12> hull{};
  Vec3 bonnet_eye{0, 1.22f, 0.72f};  // above the foot of the windscreen, clear of the body
  Vec3 exhaust{0};
  std::array<PanelShape, panel_count> panels{};  // both sides
  Panel rear_plate_panel = Panel::RearBumper;

  const PanelShape& panel(Panel which) const { return panels[index_of(which)]; }

  // Wheels are numbered front left, front right, rear left, rear right.
  Vec3 hub(size_t wheel) const {
    return {wheel % 2 == 0 ? track_m / 2 : -track_m / 2, wheel_radius_m,
            wheel < 2 ? wheelbase_m / 2 : -wheelbase_m / 2};
  }
};

enum class CarFinish : uint8_t {
  Paint,  // the car's colour, times the vertex's
  Glass,
  Gloss,
  Matte,
  Metal,
  Headlamp,
  TailLamp,
  BrakeLamp,
  ReversingLamp,
  Indicator,
  Textured,  // the model's texture, times the vertex's colour
  Grille,    // bars over darkness, 32 to a unit of u and of v
  Tread,     // grooves, in the same way
  Letter,
};

// A piece follows the body, or one wheel: its hub, which steers, or the wheel itself, which spins.
enum class Mount : uint8_t { Body, Hub, Wheel };

struct CarPiece {
  std::string_view name;
  Mesh mesh;  // in its mount's frame
  Mount mount = Mount::Body;
  size_t wheel = 0;
  Panel panel = Panel::Shell;
  std::optional<Panel> moves_with;  // where it breaks with `panel` but is fixed to another
  Mesh coarse;  // stands in for it in reflections, if any of the model's pieces has one
};

struct CarTexture {
  int side_px = 0;            // a power of two, or zero for none
  std::vector<uint8_t> rgba;  // sRGB, top row first; uv (0, 0) is its top left
};

struct CarModel {
  CarShape shape;
  std::vector<CarPiece> pieces;
  Mesh proxy;  // its outline in few triangles, for shadows and for rain to land on
  CarTexture texture;
  bool has_plates = true;
};

CarShape shape_of(const BodySpec& body);
CarModel make_car(const BodySpec& body);
// In one piece, with about 2,500, 400 or 60 triangles for a `detail` of 0, 1 or 2. A skin's detail
// is 0 on the body, and one more than its number on a wheel.
Mesh make_traffic_car(const BodySpec& body, int detail);

inline constexpr size_t max_car_pieces = 48;

}  // namespace lowbeam
