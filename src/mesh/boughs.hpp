#pragma once

#include "mesh/plants.hpp"

// The parts that trees and plants are made of.
namespace lowbeam {

inline constexpr float golden_angle = 2.39996f;

// A drooping card with a fold along its spine, so that it shows from the side and from below.
struct Frond {
  Leaf leaf;
  Vec3 root;
  float yaw;
  float length_m;
  float width_m;
  float rise;   // its slope at the root
  float droop;  // how far its tip falls from that slope, in lengths
  float fold;   // how far its edges hang, in half widths
  Vec3 colour;
  float root_sway = 0;
  float tip_sway = 0.3f;
  int segments = 2;
};

void add_frond(Mesh& mesh, const Frond& frond);
// Crossed cards that spray out from `root`.
void add_spray(Mesh& mesh, Leaf leaf, Vec3 root, Vec3 reach, int cards, Vec3 colour, float sway);
// A tapering branch that curls up or down.
void add_limb(Mesh& mesh, Vec3 root, Vec3 reach, float curl_m, float radius_m, Skin skin);

}  // namespace lowbeam
