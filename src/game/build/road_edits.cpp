#include "game/build/road_edits.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/error.hpp"
#include "game/build/figures.hpp"
#include "game/build/road_joins.hpp"
#include "game/build/road_rules.hpp"
#include "world/file_parts.hpp"

namespace lowbeam::build {
namespace {

constexpr float shortest_road_m = 14;

// Few points, with the hand's tremor taken out. What is nearly straight becomes so.
std::vector<Vec2> steadied(std::span<const Vec2> path, float reach_m) {
  const bool is_straight = std::ranges::all_of(path, [&](Vec2 point) {
    return distance_to_segment(point, path.front(), path.back()) < reach_m;
  });
  const float spacing_m = std::max(24.0f, 3 * reach_m);
  std::vector<Vec2> points{path.front()};
  for (size_t i = 1; i < path.size() && !is_straight; ++i) {
    const int steps = 1 + static_cast<int>(distance(path[i - 1], path[i]) / 2);
    for (int step = 1; step <= steps; ++step) {
      const Vec2 point = mix(path[i - 1], path[i], ratio(step, steps));
      if (distance(point, points.back()) >= spacing_m) points.push_back(point);
    }
  }
  if (points.size() > 1 && distance(points.back(), path.back()) < spacing_m * 0.6f)
    points.pop_back();
  points.push_back(path.back());
  std::vector<Vec2> smooth = points;
  for (size_t i = 1; i + 1 < points.size(); ++i) {
    smooth[i] = mix(points[i], (points[i - 1] + points[i + 1]) / 2.0f, 0.3f);
  }
  for (Vec2& point : smooth) point = rounded(point);
  return smooth;
}

// A flat city's heights are given, not worked out: level at each end for a junction, then as steep
// as is comfortable up to a height that clears the streets.
void arch(std::vector<RoadNode>& nodes, float length_m) {
  constexpr float level_m = 24;
  constexpr float climb_m = 85;
  constexpr float top_m = headroom_m + deck_depth_m + 1;
  if (nodes.size() == 2) {
    const Vec2 from = nodes[0].at;
    const Vec2 to = nodes[1].at;
    const int spans = std::max(1, static_cast<int>(length_m / level_m));
    nodes.clear();
    for (int i = 0; i <= spans; ++i) nodes.push_back({rounded(mix(from, to, ratio(i, spans)))});
  }
  float along_m = 0;
  for (size_t i = 1; i + 1 < nodes.size(); ++i) {
    along_m += distance(nodes[i - 1].at, nodes[i].at);
    const float from_end_m = std::min(along_m, length_m - along_m);
    nodes[i].rise_m =
        std::floor(10 * top_m * ramp(level_m + 4, level_m + climb_m, from_end_m)) / 10;
  }
}

// One ribbon for each run of samples that `shows`.
void add_ribbons(const RoadGraph& graph, const auto& shows, const auto& height_of, Plan& plan) {
  constexpr uint32_t stride = 2;
  uint32_t run = 0;
  for (uint32_t i = 0; i < graph.samples().size(); ++i) {
    if (!shows(i)) continue;
    const uint32_t road = graph.samples()[i].road;
    const auto goes_on = [&](uint32_t other) {
      return other < graph.samples().size() && graph.samples()[other].road == road && shows(other);
    };
    if (!goes_on(i - 1)) {
      plan.figures.push_back({Figure::Kind::Ribbon});
      run = 0;
    }
    if (run++ % stride != 0 && goes_on(i + 1)) continue;
    const RoadSample& sample = graph.samples()[i];
    const Vec2 aside = sample.left() * graph.profile_at(i).half_width_m();
    const float height_m = height_of(sample);
    plan.figures.back().points.push_back(at_height(sample.position + aside, height_m));
    plan.figures.back().points.push_back(at_height(sample.position - aside, height_m));
  }
}

// Joins and checks what has been drawn or moved, and shows it with its junctions.
Plan complete(RoadDraft& draft, const ToolUse& use) {
  Plan plan{.end = use.path.back()};
  try {
    draft.take_neighbours();
    join_roads(draft, use.reach_m);
  } catch (const InputError&) {
    return refused("Too many roads are crowded here", use.path.back());
  }
  const RoadGraph& graph = draft.graph();
  // A bridge is shown no lower than the line between its ends.
  const auto height_of = [&](const RoadSample& sample) {
    const World& world = draft.world();
    const float surface_m = std::max(visible_height(world, sample.position),
                                     world.ground.height(sample.position) + sample.height_m);
    if (use.tool != Tool::Bridge) return surface_m;
    const float gone_m = distance(sample.position, use.path.front());
    const float share = gone_m / (gone_m + distance(sample.position, use.path.back()) + 1);
    return std::max(surface_m, mix(visible_height(world, use.path.front()),
                                   visible_height(world, use.path.back()), share));
  };
  add_ribbons(graph, [&](uint32_t i) { return draft.is_new(i); }, height_of, plan);
  Figure joins{Figure::Kind::Pins};
  for (const Junction& junction : graph.junctions()) {
    if (std::ranges::any_of(junction.arms, [&](const Arm& arm) {
          return draft.is_new(graph.sample_at({arm.road, arm.stop_at_m()}));
        })) {
      joins.points.push_back(on_surface(draft.world(), junction.position));
    }
  }
  plan.figures.push_back(std::move(joins));
  plan.objection = check_roads(draft);
  draft.finish(plan);
  if (plan.extent && plan.extent->low.x > plan.extent->high.x) plan.apply = nullptr;
  return plan;
}

// The node that a hand on the road takes hold of. One is added if none is near.
RoadNode grab(RoadDraft& draft, const RoadSpot& spot, float reach_m) {
  draft.take(spot.place.road);
  draft.lay_out();
  std::vector<RoadNode>& nodes = draft.roads[0].nodes;
  const auto remoteness = [&](const RoadNode& node) {
    const bool is_key = &node == &nodes.front() || &node == &nodes.back() ||
                        is_junction(draft.world().roads(), node.at);
    return distance(node.at, spot.position) / (is_key ? 1.5f : 1);
  };
  const RoadNode& nearest = *std::ranges::min_element(nodes, {}, remoteness);
  if (remoteness(nearest) < std::max(10.0f, reach_m)) return nearest;
  const RoadSample there = draft.graph().at({0, spot.place.at_m});
  const RoadNode& before = draft.node_before(there);
  const RoadNode added{spot.position, there.height_m, before.passage, there.along_m};
  nodes.insert(nodes.begin() + (&before - nodes.data()) + 1, added);
  return added;
}

// Plain nodes near the one that moves are dropped, so that a finely mapped road bends smoothly.
void carry(const World& world, DraftRoad& road, const RoadNode& held, Vec2 to) {
  const float slack_m = 8 + 1.2f * distance(held.at, to);
  const auto is_held = [&](const RoadNode& node) {
    return node.at == held.at && node.rise_m == held.rise_m;
  };
  std::vector<RoadNode>& nodes = road.nodes;
  auto index = std::ranges::find_if(nodes, is_held) - nodes.begin();
  if (index == std::ssize(nodes)) return;
  const auto is_spare = [&](ptrdiff_t i) {
    return i > 0 && i + 1 < std::ssize(nodes) && nodes.size() > (road.spec.closed ? 4 : 2) &&
           distance(nodes[i].at, held.at) < slack_m && nodes[i].rise_m == held.rise_m &&
           nodes[i].passage == nodes[i - 1].passage && !is_junction(world.roads(), nodes[i].at);
  };
  while (is_spare(index + 1)) nodes.erase(nodes.begin() + index + 1);
  while (is_spare(index - 1)) nodes.erase(nodes.begin() + --index);
  for (RoadNode& node : nodes) {
    if (is_held(node)) node.at = to;
  }
  road.is_changed = true;
}

bool has_crowded_nodes(const DraftRoad& road, Vec2 point) {
  constexpr float least_gap_m = 4;
  const size_t count = road.nodes.size();
  for (size_t i = road.spec.closed ? 0 : 1; i < count; ++i) {
    const Vec2 a = road.nodes[(i + count - 1) % count].at;
    const Vec2 b = road.nodes[i].at;
    if ((a == point || b == point) && distance(a, b) < least_gap_m) return true;
  }
  return false;
}

// Takes the nodes within a link out of the draft's first road, which may leave two roads or none.
void cut(RoadDraft& draft, const Link& link) {
  DraftRoad& road = draft.roads[0];
  const float length_m = draft.graph().roads()[0].length_m;
  const auto node_at = [&](float at_m) {
    const float wanted_m = road.spec.closed && at_m >= length_m ? at_m - length_m : at_m;
    return std::ranges::min_element(
        road.nodes, {}, [&](const RoadNode& node) { return std::abs(node.along_m - wanted_m); });
  };
  // The world's graph has its ramps turned round for traffic on the left.
  const bool is_turned = road.spec.profile.kind == RoadClass::Ramp &&
                         draft.world().file.traffic.drives_on_left && !road.spec.closed;
  const auto from = node_at(is_turned ? length_m - link.to.at_m : link.from.at_m);
  const auto to = node_at(is_turned ? length_m - link.from.at_m : link.to.at_m);
  std::vector<RoadNode> head(road.nodes.begin(), from + 1);
  std::vector<RoadNode> tail(to, road.nodes.end());
  if (std::exchange(road.spec.closed, false)) {
    if (to > from) tail.insert(tail.end(), head.begin(), head.end());
    head = to > from ? tail : std::vector(to, from + 1);
    tail.clear();
  }
  if (head.size() < 2) head = std::exchange(tail, {});
  road.is_changed = true;
  road.nodes = head.size() < 2 ? std::vector<RoadNode>{} : head;
  if (tail.size() >= 2) draft.roads.push_back({road.spec, tail, road.source, true});
}

}  // namespace

Plan plan_road(const World& world, const ToolUse& use) {
  const Vec2 start = use.path.front();
  const std::vector<Vec2> points = steadied(use.path, use.reach_m);
  float length_m = 0;
  for (size_t i = 1; i < points.size(); ++i) length_m += distance(points[i - 1], points[i]);
  if (length_m < shortest_road_m) {
    const auto spot = road_under(world, start, use.reach_m);
    return {.figures = {pin_at(world, spot ? spot->position : start, 0)}};
  }
  const bool is_bridge = use.tool == Tool::Bridge;
  // A city has no country roads.
  const RoadClass kind =
      world.has_city() ? std::max(use.settings.road, RoadClass::Street) : use.settings.road;
  DraftRoad road{.spec = {.profile = default_profile(kind)}, .is_changed = true};
  const bool is_flat_city = world.has_city() && !world.has_land();
  const Passage passage = is_bridge && !is_flat_city ? Passage{Structure::Bridge, 1} : Passage{};
  for (const Vec2 point : points) road.nodes.push_back({point, 0, passage});
  if (is_bridge && is_flat_city) arch(road.nodes, length_m);
  if (world.file.roads.size() >= max_roads ||
      world.roads().total_length_m() + length_m > max_road_m) {
    return refused("This world has all the roads that it can hold", use.path.back());
  }
  RoadDraft draft(world);
  draft.roads.push_back(std::move(road));
  Plan plan = complete(draft, use);
  plan.caption = std::format("{:.0f} m", length_m);
  return plan;
}

Plan plan_move(const World& world, const ToolUse& use) {
  const auto spot = road_under(world, use.path.front(), use.reach_m);
  if (!spot) return {};
  RoadDraft draft(world);
  const RoadNode held = grab(draft, *spot, use.reach_m);
  const Vec2 shift = use.path.back() - use.path.front();
  if (length(shift) < 2) return {.figures = {pin_at(world, held.at, 0)}};
  world.roads().for_each_near(held.at, 2 * sample_spacing_m, [&](uint32_t i, float) {
    draft.take(world.roads().samples()[i].road);
  });
  const Vec2 to = rounded(held.at + shift);
  for (DraftRoad& road : draft.roads) {
    carry(world, road, held, to);
    if (has_crowded_nodes(road, to)) {
      return refused("That leaves no road to speak of", to);
    }
  }
  Plan plan = complete(draft, use);
  plan.figures.push_back(pin_at(world, to, 0));
  return plan;
}

Plan plan_road_removal(const World& world, uint32_t sample) {
  const RoadGraph& roads = world.roads();
  const RoadSample& chosen = roads.samples()[sample];
  const Link& link = roads.links()[chosen.link];
  Plan plan{.caption = std::format("Remove {:.0f} m of {}", link.to.at_m - link.from.at_m,
                                   chosen.level == Level::Deck ? "bridge" : "road")};
  add_ribbons(
      roads, [&](uint32_t i) { return roads.samples()[i].link == chosen.link; },
      [](const RoadSample& there) { return there.height_m; }, plan);
  for (const SiteSpec& site : world.file.sites) {
    const RoadSample there = roads.at(site.place);
    if (there.link != chosen.link) continue;
    plan.objection = {std::format("{} stands on this stretch; remove that first", site.name),
                      there.position};
  }
  if (roads.links().size() == 1) plan.objection = {"A world needs one road", chosen.position};
  if (plan.objection) return plan;

  RoadDraft draft(world);
  draft.take(link.road);
  draft.lay_out();
  cut(draft, link);
  if (draft.roads[0].nodes.empty()) {
    // For the spawn to go to.
    const auto other = spot_near(roads, chosen.position, 2 * length(world.file.size_m),
                                 [&](const RoadSample& any) { return any.road != link.road; });
    if (!other) return refused("A world needs one road", chosen.position);
    draft.take(other->place.road);
  }
  draft.lay_out();
  draft.finish(plan);
  return plan;
}

}  // namespace lowbeam::build
