#include "game/build/road_rules.hpp"

#include <algorithm>

#include "game/build/road_joins.hpp"
#include "game/build/standing_things.hpp"

namespace lowbeam::build {
namespace {

constexpr float tightest_radius_m = 9;
constexpr float sharpest_cosine = 0.87f;  // arms 30 degrees apart
constexpr size_t most_arms = 5;

// Whether two roads are side by side only because they are about to meet.
bool are_meeting(const RoadGraph& graph, const RoadSample& a, const RoadSample& b, float reach_m) {
  bool found = false;
  graph.for_each_near(a.position, reach_m, [&](uint32_t i, float) {
    const Junction* junction = graph.junction_at(i);
    if (junction == nullptr) return;
    found = found || std::ranges::any_of(junction->arms, [&](const Arm& arm) {
              return arm.road == a.road || arm.road == b.road;
            });
  });
  return found;
}

std::string_view fault_beside(const RoadDraft& draft, uint32_t index) {
  const RoadGraph& graph = draft.graph();
  const RoadSample& a = graph.samples()[index];
  const float half_m = graph.profile_at(index).half_width_m();
  std::string_view fault;
  graph.for_each_near(a.position, half_m + graph.widest_m() + 1, [&](uint32_t i, float squared) {
    const RoadSample& b = graph.samples()[i];
    const float room_m = half_m + graph.profile_at(i).half_width_m() + 1;
    if (!fault.empty() || squared > square(room_m) || pass_each_other(draft, a, b)) return;
    const Road& road = graph.roads()[a.road];
    const float apart_m = std::abs(a.along_m - b.along_m);
    const bool is_itself =
        a.road == b.road &&
        std::min(apart_m, road.closed ? road.length_m - apart_m : apart_m) < 2 * room_m;
    if (is_itself || are_meeting(graph, a, b, 2.2f * room_m)) return;
    fault = std::abs(a.height_m - b.height_m) > 1
                ? "Too high to join that road, and too low to clear it"
                : "It runs along another road";
  });
  return fault;
}

std::string_view fault_at(const RoadDraft& draft, uint32_t index) {
  const World& world = draft.world();
  const RoadGraph& graph = draft.graph();
  const RoadSample& sample = graph.samples()[index];
  const Passage passage = draft.node_before(sample).passage;
  if (Rectangle{.half_m = world.file.size_m / 2.0f}.edge_distance(sample.position) > 0) {
    return "That is off the map";
  }
  if (std::abs(sample.curvature) * tightest_radius_m > 1) return "That bend is too tight";
  if (passage.structure == Structure::Tunnel || sample.level == Level::Tunnel) return "";
  const bool is_end = graph.step(index, 1) == no_sample || graph.step(index, -1) == no_sample;
  if (is_end && graph.junction_at(index) == nullptr &&
      world.ground.at(sample.position).depth_m() > 0) {
    return "A road cannot end in the water";
  }
  for (size_t i = 0; i < world.file.sites.size(); ++i) {
    if (world.file.sites[i].place.road == draft.roads[sample.road].source) continue;
    for (const Rectangle& cleared : world.ground.plots()[i].cleared) {
      if (cleared.edge_distance(sample.position) < 0) {
        return world.file.sites[i].kind == SiteKind::Station ? "A station is in the way"
                                                             : "A building is in the way";
      }
    }
  }
  const std::string_view obstacle =
      obstacle_near(world, sample.position, graph.profile_at(index).half_width_m());
  return obstacle.empty() ? fault_beside(draft, index) : obstacle;
}

std::string_view fault_of(const RoadDraft& draft, const Junction& junction) {
  const RoadGraph& graph = draft.graph();
  const auto is_new = [&](const Arm& arm) {
    return draft.is_new(graph.sample_at({arm.road, arm.stop_at_m()}));
  };
  for (size_t i = 0; i < junction.arms.size(); ++i) {
    const Arm& arm = junction.arms[i];
    const Arm& next = junction.arms[(i + 1) % junction.arms.size()];
    if (!is_new(arm) && !is_new(next)) continue;
    if (junction.arms.size() > most_arms) return "Too many roads meet here";
    const bool is_ramp = std::ranges::any_of(junction.arms, [&](const Arm& any) {
      return graph.roads()[any.road].profile.kind == RoadClass::Ramp;
    });
    if (!is_ramp && dot(arm.heading, next.heading) > sharpest_cosine) {
      return "Roads cannot meet at so sharp an angle";
    }
    const Link& link = graph.links()[arm.link];
    if (is_new(arm) && link.to.at_m - link.from.at_m < junction_gap_m * 0.7f) {
      return "That is too close to a junction";
    }
  }
  return "";
}

}  // namespace

std::optional<Objection> check_roads(const RoadDraft& draft) {
  const RoadGraph& graph = draft.graph();
  for (const Junction& junction : graph.junctions()) {
    const std::string_view fault = fault_of(draft, junction);
    if (!fault.empty()) return Objection{std::string(fault), junction.position};
  }
  for (uint32_t i = 0; i < graph.samples().size(); ++i) {
    const std::string_view fault = draft.is_new(i) ? fault_at(draft, i) : "";
    if (!fault.empty()) return Objection{std::string(fault), graph.samples()[i].position};
  }
  return std::nullopt;
}

}  // namespace lowbeam::build
