#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "import/grid.hpp"
#include "world/road_profile.hpp"

namespace lowbeam {

inline constexpr float network_step_m = 12;
inline constexpr float junction_spacing_m = 45;
inline constexpr float passing_rise_m = 7.2f;  // roads this far apart in height may cross

// Points about `network_step_m` apart, whose y is the rise above the ground.
using Line = std::vector<Vec3>;

struct LayingRules {
  RoadClass kind = RoadClass::Street;
  float clearance_m = 36;  // between centrelines, away from junctions
  float sharpest_rad = 55 * degree;
  bool may_dangle = false;  // keeps the sound parts of a stretch that is not sound throughout
  std::function<bool(Vec3)> allows = [](Vec3) { return true; };
  std::function<bool(const Line&)> wants = [](const Line&) { return true; };
  std::optional<uint32_t> family;  // lines of one family need not keep clear of each other
};

// A road network that stays sound as it grows: it takes a stretch of road only if that meets others
// at open angles and at junctions well apart, and keeps clear of them everywhere else.
class Network {
 public:
  struct Edge {
    uint32_t to;
    RoadClass kind;
    bool outward;  // it was laid away from this node
  };
  struct Node {
    Vec3 position;
    uint32_t family;
    std::vector<Edge> edges;  // none once it has been removed
  };
  struct Crossing {
    float along;  // in steps of the line
    Vec3 position;
    uint32_t node;  // the nearest on the road crossed
  };

  explicit Network(Vec2 size_m);

  // Cuts the line where it crosses roads on the ground, and adds each stretch that the rules allow.
  // Returns how many those were.
  int lay(Line line, LayingRules rules);
  // Takes back all that `work` lays, unless it returns true.
  bool attempt(const std::function<bool()>& work);
  uint32_t new_family() { return families_++; }
  // With the roads that are on the ground there, whatever the line's own height.
  std::vector<Crossing> crossings(const Line& line) const;

  // Back to the last junction, if that is within `longest_m`.
  void prune_dead_ends(float longest_m);
  // Returns a place in each part that it removes.
  std::vector<Vec2> keep_largest_part();
  void set_rise(uint32_t node, float rise_m) { nodes_[node].position.y = rise_m; }

  std::span<const Node> nodes() const { return nodes_; }
  Vec2 heading(uint32_t node, const Edge& edge) const {
    return normalize(on_map(nodes_[edge.to].position - nodes_[node].position));
  }
  // Calls `visit(node, distance)` for those within reach on the map.
  void for_each_near(Vec2 point, float reach_m, const auto& visit) const {
    const float margin_m = reach_m + network_step_m;  // a node may have slid out of its cell
    for_each_cell(glm::max(slot_of(point - margin_m), 0),
                  glm::min(slot_of(point + margin_m), cells_.size - 1), [&](Int2 cell) {
                    for (const uint32_t i : cells_[cell]) {
                      const float squared = length_squared(on_map(nodes_[i].position) - point);
                      if (squared < square(reach_m) && !nodes_[i].edges.empty()) {
                        visit(i, std::sqrt(squared));
                      }
                    }
                  });
  }

 private:
  // A node that a stretch may end on, once it has slid to `position`.
  struct Anchor {
    uint32_t node;
    Vec3 position;
  };
  struct Stretch {
    Line line;
    std::optional<Anchor> from;
    std::optional<Anchor> to;
  };
  static constexpr float cell_m = 32;

  Int2 slot_of(Vec2 point) const { return cell_of(point + size_m_ / 2.0f, cell_m); }
  bool is_junction(uint32_t node) const;
  bool has_room_for_junction(Vec2 point) const;
  std::vector<Anchor> anchors_near(const Crossing& crossing) const;
  std::vector<std::optional<Anchor>> ends_at(const Crossing* crossing,
                                             const LayingRules& rules) const;
  bool is_open_toward(const Anchor& anchor, Vec3 next, const LayingRules& rules) const;
  bool is_clear(const Stretch& stretch, size_t index, const LayingRules& rules) const;
  bool add_whole(const Stretch& stretch, const LayingRules& rules);
  int add_sound_parts(const Stretch& stretch, const LayingRules& rules);
  int add_between(const Line& line, const Crossing* from, const Crossing* to,
                  const LayingRules& rules);
  void add(const Stretch& stretch, const LayingRules& rules);
  uint32_t node_at(Vec3 position, uint32_t family);
  void remove(uint32_t node);

  Vec2 size_m_;
  std::vector<Node> nodes_;
  Grid<std::vector<uint32_t>> cells_;
  uint32_t families_ = 0;
  std::optional<std::vector<std::pair<uint32_t, Node>>> nodes_before_;  // during an attempt
};

}  // namespace lowbeam
