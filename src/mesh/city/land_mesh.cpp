#include <optional>

#include "mesh/city/rims.hpp"
#include "mesh/city/street_mesh.hpp"

// The land is cut out of a grid along the zeros of three distances. Cells that no outline crosses
// merge, so that most squares are one quad.
namespace lowbeam {
namespace {

// Water, cuttings and paving: the first that a point is inside covers it, or else a lawn does.
constexpr int to_water = 0;
constexpr int to_cutting = 1;
constexpr int outlines = 3;

struct Node {
  Vec2 spot;
  Vec3 distances_m;

  int cover() const {
    int outline = 0;
    while (outline < outlines && distances_m[outline] >= 0) ++outline;
    return outline;
  }
};

using Polygon = std::vector<Node>;

struct Halves {
  Polygon inside;
  Polygon outside;
  std::vector<Vec2> cuts;  // in pairs, each with the inside on the same hand
};

Halves split(const Polygon& polygon, int outline) {
  Halves halves;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Node& a = polygon[i];
    const Node& b = polygon[(i + 1) % polygon.size()];
    const bool is_inside = a.distances_m[outline] < 0;
    (is_inside ? halves.inside : halves.outside).push_back(a);
    if (is_inside == (b.distances_m[outline] < 0)) continue;
    const float t = ramp(a.distances_m[outline], b.distances_m[outline], 0);
    const Node cut{mix(a.spot, b.spot, t), mix(a.distances_m, b.distances_m, t)};
    halves.inside.push_back(cut);
    halves.outside.push_back(cut);
    halves.cuts.push_back(cut.spot);
  }
  if (polygon.front().distances_m[outline] < 0 && !halves.cuts.empty()) {
    std::ranges::rotate(halves.cuts, halves.cuts.begin() + 1);
  }
  return halves;
}

class LandCutter {
 public:
  LandCutter(StreetMesh& mesh, const World& world, const Square& square)
      : mesh_(&mesh), world_(&world), square_(square), cells_(square.level == 0 ? 16 : 32) {
    const Zones& zones = world.ground.zones();
    for_each_cell(Int2{0}, Int2{cells_}, [&](Int2 corner) {
      const Vec2 spot = square.low() + Vec2{corner} * cell_m();
      const float water_m = zones.water.edge_distance(spot);
      // Districts that only touch would otherwise have a sliver of lawn between them.
      const float paving_m = water_m > -far_from_edge_m ? zones.paving_edge_m(spot) - 1 : 0;
      nodes_.push_back({spot, {water_m, far_from_edge_m, paving_m}});
    });
    if (square.level <= 2) measure_cuttings();
  }

  void add() {
    if (const std::optional<int> cover = visit(Int2{0}, cells_)) add_whole(Int2{0}, cells_, *cover);
  }

 private:
  float cell_m() const { return ratio(square_.side_m(), cells_); }
  Node& node(Int2 corner) { return nodes_[corner.y * (cells_ + 1) + corner.x]; }

  void measure_cuttings() {
    const RoadGraph& roads = world_->roads();
    const float reach_m = roads.widest_m() + cell_m() + cutting_verge_m;
    roads.for_each_near(
        square_.middle(), square_.side_m() * 0.71f + reach_m, [&](uint32_t i, float) {
          if (roads.samples()[i].level != Level::Cutting) return;
          const Vec2 spot = roads.samples()[i].position - square_.low();
          for_each_cell(glm::max(cell_of(spot - reach_m, cell_m()), 0),
                        glm::min(cell_of(spot + reach_m, cell_m()) + 1, cells_), [&](Int2 corner) {
                          float& least_m = node(corner).distances_m[to_cutting];
                          least_m = std::min(least_m, roads.edge_distance(i, node(corner).spot) -
                                                          cutting_verge_m / 2);
                        });
        });
  }

  Polygon corners_of(Int2 low, int cells) {
    return {node(low), node(low + Int2{0, cells}), node(low + cells), node(low + Int2{cells, 0})};
  }

  // Returns what covers all of these cells, or else adds them.
  // NOLINTNEXTLINE(misc-no-recursion): at most five deep
  std::optional<int> visit(Int2 low, int cells) {
    if (cells == 1) {
      const int cover = node(low).cover();
      if (node(low + 1).cover() == cover && node(low + Int2{0, 1}).cover() == cover &&
          node(low + Int2{1, 0}).cover() == cover) {
        return cover;
      }
      cut(corners_of(low, 1));
      return std::nullopt;
    }
    const int half = cells / 2;
    const std::array lows{low, low + Int2{half, 0}, low + Int2{0, half}, low + half};
    std::array<std::optional<int>, 4> covers;
    for (size_t i = 0; i < 4; ++i) covers[i] = visit(lows[i], half);
    if (std::ranges::count(covers, covers[0]) == 4) return covers[0];
    for (size_t i = 0; i < 4; ++i) {
      if (const std::optional<int> cover = covers[i]) add_whole(lows[i], half, *cover);
    }
    return std::nullopt;
  }

  // A little too large, since its edges meet the corners of smaller ones.
  void add_whole(Int2 low, int cells, int cover) {
    Polygon polygon = corners_of(low, cells);
    const Vec2 middle = (polygon[0].spot + polygon[2].spot) / 2.0f;
    for (Node& corner : polygon) corner.spot += glm::sign(corner.spot - middle) * (cell_m() / 200);
    add_sheet(polygon, cover);
  }

  void add_sheet(const Polygon& polygon, int cover) {
    constexpr std::array<Finishing, outlines + 1> finishes{{{Fabric::Water},
                                                            {},
                                                            {.fabric = Fabric::Yard,
                                                             .colour = {0.105f, 0.1f, 0.098f},
                                                             .sunk = 3,
                                                             .pattern = {4, 4, 0, -8192}},
                                                            {.fabric = Fabric::Lawn, .sunk = 3}}};
    if (cover == to_cutting) return;
    const auto corner = [&](size_t i) {
      const Vec2 spot = polygon[std::min(i, polygon.size() - 1)].spot;
      return Corner{at_height(spot, cover == to_water ? water_level_m : land_sheet_m), spot};
    };
    for (size_t i = 1; i + 1 < polygon.size(); i += 2) {
      add_quad(mesh_->quads, {corner(0), corner(i), corner(i + 1), corner(i + 2)}, finishes[cover]);
    }
  }

  void cut(Polygon polygon) {
    for (int outline = 0; outline < outlines && !polygon.empty(); ++outline) {
      Halves halves = split(polygon, outline);
      const bool has_shore = outline == to_water && !halves.cuts.empty();
      add_sheet(has_shore ? polygon : halves.inside, outline);
      for (size_t i = 0; has_shore && i < halves.cuts.size(); i += 2) {
        add_quay(halves.cuts[i], halves.cuts[i + 1]);
      }
      polygon = std::move(halves.outside);
    }
    add_sheet(polygon, outlines);
  }

  void add_quay(Vec2 from, Vec2 to) {
    if (from == to) return;
    const Vec2 along = normalize(to - from);
    const Vec2 middle = (from + to) / 2.0f;
    // Each stretch laps the next, which closes the bends.
    const auto rim = [&](Vec2 spot) {
      return Rim{at_height(spot, 0), left_of(along), dot(spot, along)};
    };
    const Rim a = rim(from - along * 0.1f);
    const Rim b = rim(to + along * 0.1f);
    Quads& quads = mesh_->quads;
    const bool is_working = style_at(*world_, middle) == DistrictStyle::Harbour;
    const Vec2 top{0.5f, is_working || is_on_road(middle) || square_.level > 2 ? 0 : 0.9f};
    sweep(quads, a, b, {0, water_level_m - 0.2f}, {0, top.y - 0.01f},
          {Fabric::Concrete, {0.16f, 0.165f, 0.15f}});
    if (top.y > 0) {
      sweep(quads, a, b, {0, top.y - 0.01f}, top, cast_concrete);
      sweep(quads, a, b, top, {top.x, land_sheet_m}, cast_concrete);
    } else if (is_working && square_.level <= 1) {
      sweep(quads, a, b, {0, -0.01f}, {top.x, -0.01f}, {Fabric::Stripes, {0.5f, 0.33f, 0.03f}});
    }
  }

  bool is_on_road(Vec2 spot) const {
    const RoadGraph& roads = world_->roads();
    bool found = false;
    roads.for_each_near(spot, roads.widest_m() + 2, [&](uint32_t i, float) {
      found = found ||
              (std::abs(roads.samples()[i].height_m) < 2.5f && roads.edge_distance(i, spot) < 1.5f);
    });
    return found;
  }

  StreetMesh* mesh_;
  const World* world_;
  Square square_;
  int cells_;
  std::vector<Node> nodes_;
};

}  // namespace

void add_land(StreetMesh& mesh, const World& world, const Square& square) {
  LandCutter(mesh, world, square).add();
}

}  // namespace lowbeam
