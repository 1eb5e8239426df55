#include "game/build/road_joins.hpp"

#include <algorithm>

#include "game/build/figures.hpp"

namespace lowbeam::build {
namespace {

constexpr float node_gap_m = 9;  // a node nearer than this to a new one would kink the spline

// Where two roads, or two parts of one, are to share a point.
struct Meeting {
  Vec2 point;
  std::array<RoadPlace, 2> places;
  bool is_an_end = false;
};

float gap_along(const Road& road, float a_m, float b_m) {
  const float gap_m = std::abs(a_m - b_m);
  return road.closed ? std::min(gap_m, road.length_m - gap_m) : gap_m;
}

bool is_same_stretch(const RoadGraph& graph, const RoadSample& a, const RoadSample& b) {
  return a.road == b.road &&
         gap_along(graph.roads()[a.road], a.along_m, b.along_m) < 3 * junction_gap_m;
}

int layer_of(Passage passage) {
  if (passage.layer != 0 || passage.structure == Structure::Open) return passage.layer;
  return passage.structure == Structure::Bridge ? 1 : -1;
}

bool is_on_the_ground(const RoadSample& sample) { return std::abs(sample.height_m) < 0.3f; }

bool is_end(const DraftRoad& road, const RoadNode& node) {
  return !road.spec.closed && (&node == &road.nodes.front() || &node == &road.nodes.back());
}

void add_meeting(std::vector<Meeting>& meetings, const Meeting& meeting) {
  const auto repeats = [&](const Meeting& other) {
    const auto roads = [](const Meeting& m) {
      return std::minmax({m.places[0].road, m.places[1].road});
    };
    return roads(other) == roads(meeting) && distance(other.point, meeting.point) < junction_gap_m;
  };
  if (std::ranges::none_of(meetings, repeats)) meetings.push_back(meeting);
}

void find_loose_ends(const RoadDraft& draft, float reach_m, std::vector<Meeting>& meetings) {
  const RoadGraph& graph = draft.graph();
  for (const Road& road : graph.roads()) {
    if (road.closed) continue;
    for (const uint32_t i : {road.first_sample, road.first_sample + road.sample_count - 1}) {
      const RoadSample& end = graph.samples()[i];
      if (!draft.is_new(i) || !is_on_the_ground(end)) continue;
      const auto spot =
          spot_near(graph, end.position, graph.widest_m() + reach_m, [&](const RoadSample& other) {
            return !is_same_stretch(graph, end, other) && is_on_the_ground(other) &&
                   layer_of(draft.node_before(other).passage) >= 0;
          });
      if (spot && spot->distance_m < graph.profile_at(spot->sample).half_width_m() + reach_m) {
        add_meeting(meetings, {spot->position, {spot->place, {end.road, end.along_m}}, true});
      }
    }
  }
}

void find_crossings(const RoadDraft& draft, std::vector<Meeting>& meetings) {
  const RoadGraph& graph = draft.graph();
  for (uint32_t i = 0; i < graph.samples().size(); ++i) {
    if (!draft.is_new(i)) continue;
    const RoadSample& a = graph.samples()[i];
    graph.for_each_near(a.position, 1.5f * sample_spacing_m, [&](uint32_t other, float) {
      const RoadSample& b = graph.samples()[other];
      const float sine = dot(a.forward, b.left());
      if (std::abs(sine) < 0.2f || is_same_stretch(graph, a, b) || pass_each_other(draft, a, b) ||
          !is_on_the_ground(a) || !is_on_the_ground(b)) {
        return;
      }
      const Vec2 offset = b.position - a.position;
      const Vec2 ahead_m = Vec2{dot(offset, b.left()), dot(offset, a.left())} / sine;
      if (std::max(std::abs(ahead_m.x), std::abs(ahead_m.y)) > sample_spacing_m) return;
      add_meeting(meetings,
                  {b.position + b.forward * ahead_m.y,
                   {RoadPlace{b.road, b.along_m + ahead_m.y}, {a.road, a.along_m + ahead_m.x}}});
    });
  }
}

// A meeting moves to a junction that is near. A new end also moves to an old one.
void settle(const RoadDraft& draft, Meeting& meeting) {
  const RoadGraph& graph = draft.graph();
  const Vec2 found = meeting.point;
  meeting.point = rounded(found);
  float best = INFINITY;
  for (const RoadPlace place : meeting.places) {
    const DraftRoad& road = draft.roads[place.road];
    for (const RoadNode& node : road.nodes) {
      const float gap_m = gap_along(graph.roads()[place.road], node.along_m, place.at_m);
      if (gap_m > junction_gap_m || node.rise_m != 0) continue;
      const bool is_shared = is_junction(graph, node.at);
      const bool is_old_end = meeting.is_an_end && is_end(road, node) &&
                              !draft.is_new(graph.sample_at({place.road, node.along_m}));
      const float score = distance(node.at, found) + (is_shared ? 0.0f : 100.0f);
      if ((!is_shared && !is_old_end) || score >= best) continue;
      best = score;
      meeting.point = node.at;
    }
  }
}

// Makes `point` a node, in place of those that crowd it. A short stub beyond it goes too.
void pin(RoadDraft& draft, RoadPlace place, Vec2 point, std::span<const Meeting> meetings) {
  const RoadGraph& graph = draft.graph();
  const Road& traced = graph.roads()[place.road];
  DraftRoad& road = draft.roads[place.road];
  std::vector<RoadNode>& nodes = road.nodes;
  const auto is_pin = [&](const RoadNode& node) {
    return node.at == point && gap_along(traced, node.along_m, place.at_m) < 2 * junction_gap_m;
  };
  if (std::ranges::any_of(nodes, is_pin)) return;
  const RoadSample there = graph.at(place);
  const float at_m = there.along_m + dot(point - there.position, there.forward);
  const RoadNode pinned{point, 0, draft.node_before(there).passage, at_m};
  const auto is_fixed = [&](const RoadNode& node) {
    return is_junction(graph, node.at) ||
           std::ranges::count(meetings, node.at, &Meeting::point) > 0;
  };
  std::vector<RoadNode> kept{pinned};
  for (const RoadNode& node : nodes) {
    const float room_m = is_end(road, node) ? junction_gap_m : node_gap_m;
    const bool is_stub =
        !road.spec.closed &&
        (node.along_m < at_m ? at_m < junction_gap_m : traced.length_m - at_m < junction_gap_m);
    if (is_fixed(node) || (!is_stub && gap_along(traced, node.along_m, at_m) > room_m)) {
      kept.push_back(node);
    }
  }
  if (kept.size() < (road.spec.closed ? 3 : 2)) return;
  std::ranges::stable_sort(kept, {}, &RoadNode::along_m);
  nodes = std::move(kept);
  road.is_changed = true;
}

void turn_round(std::vector<RoadNode>& nodes) {
  std::ranges::reverse(nodes);
  for (size_t i = 0; i + 1 < nodes.size(); ++i) nodes[i].passage = nodes[i + 1].passage;
}

bool are_alike(const RoadProfile& a, const RoadProfile& b) {
  return a.kind == b.kind && a.lanes_forward == b.lanes_forward && a.lanes_back == b.lanes_back &&
         (!a.is_urban() || a.half_width_m() == b.half_width_m());
}

// Makes one road of two that meet end to end at a gentle angle, or a ring of one.
bool weld(RoadDraft& draft, const Junction& junction) {
  constexpr float gentle_cosine = -0.6f;
  if (junction.arms.size() != 2) return false;
  Arm kept = junction.arms[0];
  Arm added = junction.arms[1];
  if (draft.roads[kept.road].source == no_road) std::swap(kept, added);
  DraftRoad& road = draft.roads[kept.road];
  DraftRoad& other = draft.roads[added.road];
  if (dot(kept.heading, added.heading) > gentle_cosine || !other.is_changed) return false;
  if (kept.road == added.road) {
    if (road.nodes.size() < 4) return false;
    road.nodes.pop_back();
    road.spec.closed = true;
    return true;
  }
  if (other.source != no_road || !are_alike(road.spec.profile, other.spec.profile)) return false;
  if (kept.direction == added.direction) turn_round(other.nodes);
  if (kept.direction > 0) std::swap(road.nodes, other.nodes);
  road.nodes.pop_back();
  road.nodes.insert(road.nodes.end(), other.nodes.begin(), other.nodes.end());
  road.is_changed = true;
  draft.roads.erase(draft.roads.begin() + added.road);
  return true;
}

}  // namespace

bool is_junction(const RoadGraph& graph, Vec2 point) {
  bool found = false;
  graph.for_each_near(point, 2 * sample_spacing_m, [&](uint32_t i, float) {
    const Junction* junction = graph.junction_at(i);
    found = found || (junction != nullptr && junction->position == point);
  });
  return found;
}

bool pass_each_other(const RoadDraft& draft, const RoadSample& a, const RoadSample& b) {
  return std::abs(a.height_m - b.height_m) >= headroom_m + deck_depth_m ||
         layer_of(draft.node_before(a).passage) != layer_of(draft.node_before(b).passage);
}

void join_roads(RoadDraft& draft, float reach_m) {
  std::vector<Meeting> meetings;
  find_loose_ends(draft, reach_m, meetings);
  find_crossings(draft, meetings);
  for (Meeting& meeting : meetings) settle(draft, meeting);
  for (const Meeting& meeting : meetings) {
    for (const RoadPlace place : meeting.places) pin(draft, place, meeting.point, meetings);
  }
  if (meetings.empty()) return;
  draft.lay_out();
  for (const Meeting& meeting : meetings) {
    const std::span junctions = draft.graph().junctions();
    const auto junction = std::ranges::find(junctions, meeting.point, &Junction::position);
    if (junction != junctions.end() && weld(draft, *junction)) draft.lay_out();
  }
}

}  // namespace lowbeam::build
