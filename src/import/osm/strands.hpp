#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/osm/notes.hpp"
#include "import/osm/osm_map.hpp"
#include "world/world_file.hpp"

// A map's roads on their way to being a world's.
namespace lowbeam::osm {

// Road of one profile, from one knot to the next. A knot is a junction, a loose end or a change of
// profile, and goes by the index of a node of the map.
struct Strand {
  uint32_t from = 0;
  uint32_t to = 0;
  std::vector<Vec2> points;
  std::vector<Passage> passages;  // from each point to the next
  RoadProfile profile;
  bool is_roundabout = false;
  int64_t way = 0;  // the id of one that it came from

  float length_m() const;
  // Unit, from one of its ends to a point some metres along it.
  Vec2 heading_from(bool its_end) const;
  // Turns a two-way strand end for end.
  void reverse();
};
using Strands = std::vector<Strand>;

// One end of a strand.
struct Tip {
  uint32_t strand = 0;
  bool is_end = false;

  size_t index() const { return size_t{2} * strand + (is_end ? 1 : 0); }
  Tip other() const { return {strand, !is_end}; }
  bool operator==(const Tip&) const = default;
};

// Renumbers the knots from zero, and lists the tips at each.
std::vector<std::vector<Tip>> gather_tips(Strands& strands);
// Whether a car that comes to a knot by one tip can leave by the other, and back if it came so.
bool flows_through(const Strands& strands, Tip in, Tip out);
// The same in all that drivers and the drawing go by. `in` and `out` meet at a knot.
bool is_same_road(const Strands& strands, Tip in, Tip out);
// Follows `partners`, which pairs tips by their indices, from loose ends first and then round
// rings. Each run lists the tips by which it enters its strands, with the flow if they are one-way.
std::vector<std::vector<Tip>> runs_of(const Strands& strands,
                                      std::span<const std::optional<Tip>> partners);

// The steps, in order. `points` holds each node's place on the map.
Strands cut_into_strands(const Map& map, std::span<const Vec2> points, Notes& skipped);
void join_at_plain_knots(Strands& strands);
void merge_close_junctions(Strands& strands, Notes& skipped);
void carry_profiles_round_corners(Strands& strands);
void close_one_way_ends(Strands& strands, Notes& assumed);
std::vector<RoadSpec> lay_out(Strands strands);

}  // namespace lowbeam::osm
