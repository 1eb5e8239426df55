#pragma once

#include <memory>
#include <vector>

#include "core/surface.hpp"
#include "world/city/zones.hpp"
#include "world/road_graph.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// The land that a site takes. Settled before the ground has a height, since it shapes the ground.
struct Plot {
  Vec2 centre{0};
  float level_radius_m = 0;         // the ground is level this far from the centre
  std::vector<Rectangle> cleared;   // nothing is scattered here
  std::vector<Rectangle> concrete;  // forecourts and pavements
  float sprawl_m = 0;               // how far a long one reaches beyond its level ground
};

inline constexpr float no_water_m = -20'000;

// The sea, lake or river that a point belongs to. It reaches some way under its banks.
struct Water {
  float level_m = no_water_m;
  Vec2 flow_m_s{0};
};

struct GroundPoint {
  float height_m = 0;
  float water_m = no_water_m;  // as `Water::level_m`
  // Distances to each outline, negative inside.
  float asphalt_edge_m = far_from_edge_m;
  float concrete_edge_m = far_from_edge_m;
  float clearing_edge_m = far_from_edge_m;
  float water_edge_m = far_from_edge_m;  // to a quay, a river or a mapped shore; see `depth_m`
  float pavement_edge_m =
      far_from_edge_m;  // the back of a kerbed pavement; negative on its road too
  // In the frame of the nearest road, for its paint.
  float left_m = 0;
  float along_m = 0;
  float junction_m = far_from_junctions_m;
  float earthworks = 0;  // from 0 on untouched land to 1 where a road sets the height

  float depth_m() const { return water_m - height_m; }  // negative on dry land
};

class Land;

// The one source of the ground's height and surface, for wheels, bodies, placement and drawing.
// It has no edge. Roads and plots cut and fill the land; `footing_at` knows decks and tunnels too.
class Ground {
 public:
  // Gives `roads` their heights and levels.
  Ground(const WorldFile& file, RoadGraph roads, std::vector<Plot> plots);

  GroundPoint at(Vec2 point) const;
  float height(Vec2 point) const { return at(point).height_m; }
  // Without bumps, roads, kerbs or the drop at a quay, and much cheaper.
  float hill_height(Vec2 point) const;
  Vec3 normal(Vec2 point, float height_there_m) const;
  Surface surface(const GroundPoint& point) const;
  Water water_at(Vec2 point) const;
  // The share of trees that the woods' patches keep there.
  float woods_share(Vec2 point) const;
  // False for the two plain cases, which are cheaper to draw: a flat city, and country roads on
  // dry, described hills.
  bool has_land() const { return has_land_; }

  const Land& land() const { return *land_; }
  const RoadGraph& roads() const { return roads_; }
  const Zones& zones() const { return zones_; }
  const std::vector<Plot>& plots() const { return plots_; }

 private:
  void drape_roads();
  float measure_roads(Vec2 point, GroundPoint& ground) const;
  void measure_town(Vec2 point, GroundPoint& ground) const;
  void measure_land(Vec2 point, GroundPoint& ground) const;

  RoadStyle style_;
  Surface cover_;
  RoadGraph roads_;
  Zones zones_;
  bool has_land_;
  bool has_country_roads_ = false;
  bool has_town_;
  std::vector<Plot> plots_;
  std::shared_ptr<const Land> land_;
};

}  // namespace lowbeam
