#pragma once

#include <vector>

#include "canvas/canvas.hpp"
#include "world/world.hpp"

namespace lowbeam {

// Where a map lies on the canvas.
struct MapView {
  Vec2 centre_m{0};
  Vec2 anchor{0};   // where that is drawn
  float scale = 1;  // points to a metre
  Vec2 up{0, -1};   // the direction on the map that points up the screen

  // The whole of `area_m`, in the middle of `box`.
  static MapView fitting(const Box& area_m, const Box& box);

  Vec2 turned(Vec2 direction) const { return {-dot(direction, left_of(up)), -dot(direction, up)}; }
  Vec2 on_canvas(Vec2 place_m) const { return anchor + turned(place_m - centre_m) * scale; }
  Vec2 place_at(Vec2 point) const {
    return centre_m - (left_of(up) * (point.x - anchor.x) + up * (point.y - anchor.y)) / scale;
  }
};

inline constexpr Vec3 map_land_colour{0.085f, 0.1f, 0.125f};

// A world's roads, water and high ground, as few flat shapes.
class RoadMap {
 public:
  explicit RoadMap(const World& world);

  // Of the roads.
  const Box& bounds_m() const { return bounds_m_; }
  void draw(Canvas& canvas, const MapView& view) const;
  // The same within a reach of the view's centre, for a map that is drawn in every frame.
  void draw_near(Canvas& canvas, const MapView& view, float reach_m);

 private:
  struct Patch {
    Facet corners;
    Vec3 colour;
  };
  // In the order in which they are drawn.
  enum class Ink : uint8_t { Shore, River, Tunnel, Minor, Major, Fast };
  struct Stroke {
    Vec2 from;
    Vec2 to;
    float width_m;
    Ink ink;
  };
  struct Shapes {
    std::vector<Patch> patches;
    std::vector<Stroke> strokes;

    void draw(Canvas& canvas, const MapView& view) const;
  };
  struct Field;

  void add_roads(const RoadGraph& roads);
  void add_rings(const Rings& rings, Vec3 colour);
  void add_quays(const WorldFile& file);
  void add_land(const World& world);
  void add_above(const Field& field, float level, Vec3 colour, bool has_shore);
  void add_cut_cell(const Facet& corners, Vec4 over, Vec3 colour, bool has_shore);

  Shapes all_;
  Shapes near_;
  Box near_m_;  // what `near_` holds
  Box bounds_m_{Vec2{INFINITY}, Vec2{-INFINITY}};
};

}  // namespace lowbeam
