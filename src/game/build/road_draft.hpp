#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "game/build/plan.hpp"

namespace lowbeam::build {

// A road's point with all that its spec says of it.
struct RoadNode {
  Vec2 at{0};
  float rise_m = 0;
  Passage passage;    // of the stretch that starts here
  float along_m = 0;  // as of the last time that the draft was laid out
};

inline constexpr uint32_t no_road = UINT32_MAX;

struct DraftRoad {
  RoadSpec spec;  // but for its points, which are `nodes`
  std::vector<RoadNode> nodes;
  uint32_t source = no_road;  // in the world
  bool is_changed = false;
};

// The few roads that an edit touches or comes near, apart from the world's thousands, so that a
// preview can lay them out afresh in every frame.
class RoadDraft {
 public:
  // `world` must outlive it.
  explicit RoadDraft(const World& world) : world_(&world) {}

  // The draft's copy of one of the world's roads. A reference lasts until another is added.
  DraftRoad& take(uint32_t source);
  // Traces the roads as they now are. Throws InputError where they are too dense.
  void lay_out();
  // Takes the roads near what is new, and lays out again.
  void take_neighbours();

  // Of `roads`, in their order.
  const RoadGraph& graph() const { return *graph_; }
  // Whether a sample of `graph` lies where its road did not run before.
  bool is_new(uint32_t sample) const { return is_new_[sample]; }
  const RoadNode& node_before(const RoadSample& sample) const;
  const World& world() const { return *world_; }

  // Gives the plan its `apply` and its extent. The spawn and the sites keep their spots.
  void finish(Plan& plan) const;

  std::vector<DraftRoad> roads;  // one with no nodes is deleted

 private:
  RoadPlace follow(RoadPlace place) const;
  MapBox extent(const std::vector<bool>& is_changed) const;

  const World* world_;
  std::unique_ptr<RoadGraph> graph_;
  std::vector<bool> is_new_;
};

// The place on a road nearest to a point, among the roads that `accepts(sample)`.
struct RoadSpot {
  uint32_t sample = 0;
  RoadPlace place;
  Vec2 position{0};
  float distance_m = 0;
};
std::optional<RoadSpot> spot_near(const RoadGraph& roads, Vec2 point, float within_m,
                                  const std::function<bool(const RoadSample&)>& accepts = nullptr);
// Only if the point is within `reach_m` of its asphalt.
std::optional<RoadSpot> road_under(const World& world, Vec2 point, float reach_m);

}  // namespace lowbeam::build
