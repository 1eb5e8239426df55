#pragma once

#include "mesh/car/curve.hpp"
#include "mesh/car_model.hpp"

// The drawings of each body style. All are of the left half of its `usual_body`, in metres.
namespace lowbeam::coachwork {

// What an outline is drawn on. The ends are unrolled, so that a lamp can wrap round a corner.
enum class Elevation : uint8_t {
  Nose,  // round from the middle of the nose, and up
  Tail,  // the same from the tail
  Side,  // z and y
  Plan,  // x and z of the blank, which the loft bends to follow the nose and the windows
  Back,  // x and y
};

// Convex. One that crosses the middle of the car starts at a negative x.
struct Outline {
  Elevation elevation = Elevation::Side;
  float radius_m = 0;  // of its corners
  Knots corners;

  bool exists() const { return !corners.empty(); }
  Vec2 low() const;
  Vec2 high() const;
  Vec2 at(Vec2 share) const { return mix(low(), high(), share); }
};

// Everything below the windows.
struct BodyLines {
  float edge_radius_m = 0;
  // Along the car. The deck's first and last knots are at the tail and the nose.
  Curve deck;
  Curve sill;
  Curve plan;  // the share of the full width
  // From sill to deck, 0 to 1: the share of the width, and how far each end is set back.
  Curve flank;
  Curve nose;
  Curve tail;
  // Pairs are front, rear.
  Vec2 sweep_m{0};     // how far the corners are set back
  Vec2 wing_m{0};      // how far the deck rises over the wheels
  float camber_m = 0;  // and falls to its edges
  float bulge_m = 0;   // of the bonnet
  float flare_m = 0;
  float arch_gap_m = 0;
  float arch_roundness = 1;
};

// The glasshouse, whose top is windscreen and roof in one sweep. Its front end is under the deck.
struct HouseLines {
  Curve roof;
  Curve half_width;      // at the deck
  float tumblehome = 0;  // how far the sides lean in, for each metre up
  float lean = 0;        // and the rear end
  Vec2 bow_m{0};         // how far its front and rear corners are drawn in
  float header_z = 0;    // the top of the windscreen
  Outline daylight;      // all the side windows, which the roof's edge trims further
  Outline rear_window;
  Vec2 pillars_z{0};  // at the deck: behind the front door, and one more, or zero
};

struct Face {
  Outline lamp;
  Outline grille;  // at the tail, the recess of the plate
  Outline intake;  // at the tail, the diffuser
  Outline vent;
  float bumper_y = 0;  // its top
  float plate_y = 0;
};

enum class Hold : uint8_t { Boot, Hatch, Engine, Bed };

struct Style {
  BodyLines body;
  HouseLines house;
  Face front;
  Face rear;
  Outline bonnet;
  Outline boot;      // from behind
  float boot_z = 0;  // its front edge
  Hold hold = Hold::Boot;
  Outline door;
  Outline rear_door;
  Outline side_vent;
  float seat_z = 0;
  int seat_rows = 1;

  bool boot_lifts_window() const { return hold == Hold::Hatch || hold == Hold::Engine; }
};

enum class HeadLamps : uint8_t { Brow, Ring, Round };
enum class TailLamps : uint8_t { Bar, Ring, Round, Blades };
enum class Bars : uint8_t { Slats, Upright, Mesh };
enum class Rim : uint8_t { TwinFive, Five, Six, Wire, Turbine, Steel };
enum class Spoiler : uint8_t { None, Lip, Wing, Roof };

struct Trim {
  HeadLamps head_lamps = HeadLamps::Brow;
  TailLamps tail_lamps = TailLamps::Bar;
  Bars bars = Bars::Slats;
  Rim rim = Rim::TwinFive;
  Vec3 rim_colour{0.62f, 0.62f, 0.64f};
  float rim_share = 0.74f;  // of the tyre's radius
  Spoiler spoiler = Spoiler::None;
  int pipes = 1;  // on each side
  bool chrome = false;
  bool stripes = false;
  bool black_roof = false;
  bool cladding = false;  // of bare plastic, round the arches and the bumpers
  bool rails = false;     // on the roof, or a hoop over a bed
  bool scoop = false;
  bool panelled = false;  // no glass behind the front doors
};

const Style& style_of(BodyStyle style);
const Trim& trim_of(const BodySpec& body);

}  // namespace lowbeam::coachwork
