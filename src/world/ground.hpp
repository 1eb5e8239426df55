#pragma once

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
};

struct GroundPoint {
  float height_m = 0;
  // Distances to each outline, negative inside.
  float asphalt_edge_m = far_from_edge_m;
  float concrete_edge_m = far_from_edge_m;
  float clearing_edge_m = far_from_edge_m;
  float water_edge_m = far_from_edge_m;
  float pavement_edge_m =
      far_from_edge_m;  // the back of a kerbed pavement; negative on its road too
  // In the frame of the nearest road, for its paint.
  float left_m = 0;
  float along_m = 0;
  float junction_m = far_from_junctions_m;
};

// The one source of the ground's height and surface, for wheels, bodies, placement and drawing.
// It has no edge: hills and bumps are noise, which roads and plots cut and fill. Roads on other
// levels leave it untouched; `footing_at` knows those too.
class Ground {
 public:
  // Drapes `roads` over the hills.
  Ground(const WorldFile& file, RoadGraph roads, std::vector<Plot> plots);

  GroundPoint at(Vec2 point) const;
  float height(Vec2 point) const { return at(point).height_m; }
  // Without bumps, roads, kerbs or water.
  float hill_height(Vec2 point) const;
  Vec3 normal(Vec2 point, float height_there_m) const;
  Surface surface(const GroundPoint& point) const;

  const RoadGraph& roads() const { return roads_; }
  const Zones& zones() const { return zones_; }
  const std::vector<Plot>& plots() const { return plots_; }

 private:
  float mountain_height(Vec2 point) const;
  void drape_roads();
  float measure_roads(Vec2 point, GroundPoint& ground) const;
  void measure_town(Vec2 point, GroundPoint& ground) const;

  LandSpec land_;
  RoadStyle style_;
  Rectangle bounds_;
  RoadGraph roads_;
  Zones zones_;
  bool has_country_roads_ = false;
  bool has_town_ = false;
  std::vector<Plot> plots_;
  std::vector<float> plot_heights_m_;
};

}  // namespace lowbeam
