#pragma once

#include "mesh/car/loft.hpp"
#include "mesh/car/shell.hpp"
#include "mesh/car/skins.hpp"

namespace lowbeam::coachwork {

// A body while it is built: the left half of a style's usual car, as two shells and the pieces cut
// from them so far. What is cut first wins, so details come before the panels that they are in.
struct Workshop {
  // A coarse body has the same panels, but few triangles and nothing inside.
  Workshop(const BodySpec& spec, bool is_fine);

  Mesh& piece(Panel panel) { return pieces[index_of(panel)]; }
  Sheet sheet(Elevation elevation) const;
  Region inside(const Outline& outline) const;
  Region circle(Elevation elevation, Vec2 centre, float radius_m) const;
  // `end` is 1 for the front and -1 for the rear.
  Region bumper(float end) const;
  static Facing painted_panel() { return {.skin = skins::paint, .has_shut_line = true}; }
  // Sunk behind a wall, unless the body is coarse.
  Facing sunk(Skin skin, float depth_m, Skin wall = skins::shadow) const;
  // A sunken opening with bars across it.
  Facing barred(Bars bars, Skin skin) const;

  Loft loft;
  const Style* style;
  const Trim* trim;
  bool is_fine;
  Shell body;
  Shell house;
  std::array<Mesh, panel_count> pieces;  // of a pair, only the left is filled
  Mesh rear_side_glass;
  Mesh one_sided;  // what is fixed to the shell and has no twin
};

// The stages, in order.
void cut_openings(Workshop& shop);
void cut_front(Workshop& shop);
void cut_rear(Workshop& shop);
void cut_glasshouse(Workshop& shop);
void cut_panels(Workshop& shop);
void add_fittings(Workshop& shop);
void add_innards(Workshop& shop);

// The middle of the outermost tailpipe's mouth.
Vec3 exhaust_of(const Loft& loft);

// A box with no edges.
void add_pillow(Mesh& mesh, const Pose& pose, Vec3 half_m, Skin skin, int sides = 12);

}  // namespace lowbeam::coachwork
