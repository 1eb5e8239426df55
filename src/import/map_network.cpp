#include "import/map_network.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

constexpr float furthest_shift_m =
    25;  // of a stretch's end, to meet a junction or keep clear of it
constexpr float beside_slopes_m = 19;
constexpr size_t shortest_loose_points = 5;

float length_of(const Line& line) {
  float length_m = 0;
  for (size_t i = 1; i < line.size(); ++i) length_m += distance(line[i - 1], line[i]);
  return length_m;
}

// Moves one end, and the rest less and less toward the other.
void drag_ends(Line& line, Vec3 front, Vec3 back) {
  const Vec3 front_shift = front - line.front();
  const Vec3 back_shift = back - line.back();
  for (size_t i = 0; i < line.size(); ++i) {
    line[i] += mix(front_shift, back_shift, ratio(i, line.size() - 1));
  }
}

Line part_between(const Line& line, const Network::Crossing* from, const Network::Crossing* to) {
  constexpr float least_steps = 0.6f;  // from a crossing to the next point
  const float first = from != nullptr ? from->along + least_steps : -INFINITY;
  const float last = to != nullptr ? to->along - least_steps : INFINITY;
  Line part;
  if (from != nullptr) part.push_back(from->position);
  for (size_t i = 0; i < line.size(); ++i) {
    if (static_cast<float>(i) > first && static_cast<float>(i) < last) part.push_back(line[i]);
  }
  if (to != nullptr) part.push_back(to->position);
  return part;
}

}  // namespace

Network::Network(Vec2 size_m) : size_m_(size_m), cells_(cell_of(size_m, cell_m) + 1) {}

std::vector<Network::Crossing> Network::crossings(const Line& line) const {
  constexpr float slack = 0.01f;  // so that a line through a node crosses one of its edges
  std::vector<Crossing> found;
  for (size_t i = 0; i + 1 < line.size(); ++i) {
    const Vec2 start = on_map(line[i]);
    const Vec2 span = on_map(line[i + 1]) - start;
    for_each_near(start + span / 2.0f, 1.6f * network_step_m, [&](uint32_t node, float) {
      const Vec3 here = nodes_[node].position;
      for (const Edge& edge : nodes_[node].edges) {
        const Vec3 there = nodes_[edge.to].position;
        const Vec2 other = on_map(there - here);
        const float turn = dot(span, left_of(other));
        if (here.y != 0 || there.y != 0 || std::abs(turn) < 0.2f * length(span) * length(other)) {
          continue;
        }
        const float mine = dot(on_map(here) - start, left_of(other)) / turn;
        const float theirs = dot(on_map(here) - start, left_of(span)) / turn;
        if (mine < -slack || mine > 1 + slack || theirs < -slack || theirs > 0.5f + slack) continue;
        found.push_back({static_cast<float>(i) + saturate(mine), mix(here, there, theirs), node});
      }
    });
  }
  std::ranges::stable_sort(found, {}, &Crossing::along);
  const auto repeats = std::ranges::unique(
      found, [](const Crossing& a, const Crossing& b) { return b.along - a.along < 0.5f; });
  found.erase(repeats.begin(), repeats.end());
  return found;
}

bool Network::is_junction(uint32_t node) const {
  const std::vector<Edge>& edges = nodes_[node].edges;
  return edges.size() > 2 ||
         (edges.size() == 2 && dot(heading(node, edges[0]), heading(node, edges[1])) > -0.75f);
}

bool Network::has_room_for_junction(Vec2 point) const {
  constexpr float from_slopes_m = 26;
  bool room = true;
  for_each_near(point, junction_spacing_m, [&](uint32_t node, float away_m) {
    const float rise_m = std::abs(nodes_[node].position.y);
    if (rise_m == 0 ? is_junction(node) : rise_m < passing_rise_m && away_m < from_slopes_m) {
      room = false;
    }
  });
  return room;
}

// The best first: the crossing itself, then a junction with an arm to spare, then a place further
// along the road.
std::vector<Network::Anchor> Network::anchors_near(const Crossing& crossing) const {
  const Vec2 point = on_map(crossing.position);
  if (nodes_[crossing.node].edges[0].kind == RoadClass::Ramp && !is_junction(crossing.node)) {
    return {};
  }
  if (has_room_for_junction(point)) return {{crossing.node, crossing.position}};
  std::vector<std::pair<float, uint32_t>> ranked;
  for_each_near(point, furthest_shift_m, [&](uint32_t i, float away_m) {
    const Node& node = nodes_[i];
    if (node.position.y != 0) return;
    if (is_junction(i)) {
      if (node.edges.size() < 4) ranked.emplace_back(away_m - furthest_shift_m, i);
    } else if (node.family == nodes_[crossing.node].family &&
               has_room_for_junction(on_map(node.position))) {
      ranked.emplace_back(away_m, i);
    }
  });
  std::ranges::sort(ranked);
  std::vector<Anchor> anchors;
  anchors.reserve(ranked.size());
  for (const auto& [rank, node] : ranked) anchors.push_back({node, nodes_[node].position});
  return anchors;
}

bool Network::is_open_toward(const Anchor& anchor, Vec3 next, const LayingRules& rules) const {
  const Vec2 out = normalize(on_map(next - anchor.position));
  return std::ranges::all_of(nodes_[anchor.node].edges, [&](const Edge& edge) {
    return dot(out, heading(anchor.node, edge)) < exact::cos(rules.sharpest_rad);
  });
}

bool Network::is_clear(const Stretch& stretch, size_t index, const LayingRules& rules) const {
  const Vec3 point = stretch.line[index];
  const Vec2 limit_m = size_m_ / 2.0f - 2 * network_step_m;
  if (std::abs(point.x) > limit_m.x || std::abs(point.z) > limit_m.y || !rules.allows(point)) {
    return false;
  }
  // Near its own junctions a road need only be drawing away from the others.
  float needed_m = rules.clearance_m;
  for (const auto& anchor : {stretch.from, stretch.to}) {
    if (!anchor) continue;
    const float out_m = distance(on_map(point), on_map(anchor->position));
    needed_m = std::min(needed_m, 0.85f * exact::sin(rules.sharpest_rad) * out_m - 2);
  }
  const Vec2 along = normalize(on_map(stretch.line[std::min(index + 1, stretch.line.size() - 1)] -
                                      stretch.line[std::max<size_t>(index, 1) - 1]));
  bool clear = true;
  for_each_near(on_map(point), std::max(needed_m, 0.0f), [&](uint32_t i, float away_m) {
    const Node& node = nodes_[i];
    if (node.family == rules.family) return;
    const bool level = node.position.y == 0 && point.y == 0;
    if (!level && away_m > beside_slopes_m) return;
    // A road that ran along under a deck would leave its piers nowhere to stand.
    const bool under = node.position.y > point.y && rules.kind == RoadClass::Street &&
                       std::abs(dot(along, heading(i, node.edges[0]))) > 0.8f;
    if (under || std::abs(node.position.y - point.y) < passing_rise_m) clear = false;
  });
  return clear;
}

bool Network::add_whole(const Stretch& stretch, const LayingRules& rules) {
  const Line& line = stretch.line;
  if (stretch.from && stretch.to && length_of(line) < junction_spacing_m - 1) return false;
  if (stretch.from && stretch.to && stretch.from->node != stretch.to->node &&
      distance(line.front(), line.back()) < junction_spacing_m - 1) {
    return false;
  }
  if (stretch.from && !is_open_toward(*stretch.from, line[1], rules)) return false;
  if (stretch.to && !is_open_toward(*stretch.to, line[line.size() - 2], rules)) return false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (!is_clear(stretch, i, rules)) return false;
  }
  add(stretch, rules);
  return true;
}

int Network::add_sound_parts(const Stretch& stretch, const LayingRules& rules) {
  const Line& line = stretch.line;
  Stretch judged = stretch;
  if (judged.from && !is_open_toward(*judged.from, line[1], rules)) judged.from.reset();
  if (judged.to && !is_open_toward(*judged.to, line[line.size() - 2], rules)) judged.to.reset();
  std::vector<Stretch> parts(1);
  for (size_t i = 0; i < line.size(); ++i) {
    if (!is_clear(judged, i, rules)) {
      parts.emplace_back();
      continue;
    }
    parts.back().line.push_back(line[i]);
    if (i == 0) parts.back().from = judged.from;
    if (i + 1 == line.size()) parts.back().to = judged.to;
  }
  std::erase_if(parts,
                [](const Stretch& part) { return part.line.size() < shortest_loose_points; });
  for (const Stretch& part : parts) add(part, rules);
  return static_cast<int>(parts.size());
}

// An end with no anchor is loose.
std::vector<std::optional<Network::Anchor>> Network::ends_at(const Crossing* crossing,
                                                             const LayingRules& rules) const {
  const std::vector<Anchor> anchors =
      crossing != nullptr ? anchors_near(*crossing) : std::vector<Anchor>{};
  std::vector<std::optional<Anchor>> ends(anchors.begin(), anchors.end());
  if (ends.empty() && rules.may_dangle) ends.emplace_back();
  return ends;
}

// `from` and `to` are null at the line's own ends.
int Network::add_between(const Line& line, const Crossing* from, const Crossing* to,
                         const LayingRules& rules) {
  if ((from == nullptr || to == nullptr) && !rules.may_dangle) return 0;
  const Line part = part_between(line, from, to);
  const size_t least = from != nullptr && to != nullptr ? 3 : shortest_loose_points;
  if (part.size() < least || !rules.wants(part)) return 0;

  std::optional<Stretch> best;
  for (const std::optional<Anchor>& start : ends_at(from, rules)) {
    for (const std::optional<Anchor>& end : ends_at(to, rules)) {
      Stretch stretch{part, start, end};
      const Vec3 front = start.value_or(Anchor{0, part.front()}).position;
      const Vec3 back = end.value_or(Anchor{0, part.back()}).position;
      const float skew_m = distance(front - part.front(), back - part.back());
      if (skew_m > 0.3f * length_of(part)) continue;
      drag_ends(stretch.line, front, back);
      if (add_whole(stretch, rules)) return 1;
      if (!best) best = std::move(stretch);
    }
  }
  if (!best || !rules.may_dangle) return 0;
  return add_sound_parts(*best, rules);
}

int Network::lay(Line line, LayingRules rules) {
  if (!rules.family) rules.family = new_family();
  const auto cuts_in = [&] {
    std::vector<Crossing> cuts = crossings(line);
    std::erase_if(cuts, [&](const Crossing& cut) { return line[std::lround(cut.along)].y != 0; });
    return cuts;
  };
  std::vector<Crossing> cuts = cuts_in();
  if (line.front() == line.back() && !cuts.empty()) {
    // A ring starts just before a crossing, and ends just after it.
    line.pop_back();
    const auto first = static_cast<size_t>(cuts.front().along) + line.size() - 1;
    std::ranges::rotate(line, line.begin() + static_cast<ptrdiff_t>(first % line.size()));
    for (size_t i = 0; i < 4; ++i) line.push_back(line[i]);
    cuts = cuts_in();
  }
  int added = 0;
  for (size_t i = 0; i <= cuts.size(); ++i) {
    added += add_between(line, i == 0 ? nullptr : &cuts[i - 1],
                         i == cuts.size() ? nullptr : &cuts[i], rules);
  }
  return added;
}

bool Network::attempt(const std::function<bool()>& work) {
  const size_t count = nodes_.size();
  auto& before = nodes_before_.emplace();
  const bool is_kept = work();
  if (!is_kept) {
    for (; !before.empty(); before.pop_back()) nodes_[before.back().first] = before.back().second;
    for (; nodes_.size() > count; nodes_.pop_back()) {
      cells_[slot_of(on_map(nodes_.back().position))].pop_back();
    }
  }
  nodes_before_.reset();
  return is_kept;
}

uint32_t Network::node_at(Vec3 position, uint32_t family) {
  std::vector<uint32_t>& cell = cells_[slot_of(on_map(position))];
  for (const uint32_t node : cell) {
    if (nodes_[node].family == family && distance(nodes_[node].position, position) < 0.01f) {
      return node;
    }
  }
  nodes_.push_back({position, family});
  return cell.emplace_back(static_cast<uint32_t>(nodes_.size()) - 1);
}

void Network::add(const Stretch& stretch, const LayingRules& rules) {
  uint32_t last = 0;
  for (size_t i = 0; i < stretch.line.size(); ++i) {
    std::optional<Anchor> anchor = i == 0 ? stretch.from : std::nullopt;
    if (i + 1 == stretch.line.size()) anchor = stretch.to;
    const uint32_t node =
        anchor ? anchor->node : node_at(stretch.line[i], rules.family.value_or(0));
    if (nodes_before_) nodes_before_->emplace_back(node, nodes_[node]);
    if (anchor) nodes_[node].position = anchor->position;
    if (i > 0) {
      nodes_[last].edges.push_back({node, rules.kind, true});
      nodes_[node].edges.push_back({last, rules.kind, false});
    }
    last = node;
  }
}

void Network::remove(uint32_t node) {
  for (const Edge& edge : nodes_[node].edges) {
    std::erase_if(nodes_[edge.to].edges, [node](const Edge& back) { return back.to == node; });
  }
  nodes_[node].edges.clear();
}

void Network::prune_dead_ends(float longest_m) {
  // Ramps are no way on from the end of a road, since each runs one way.
  const auto is_dead_end = [this](uint32_t node) {
    const std::vector<Edge>& edges = nodes_[node].edges;
    const auto ramps = std::ranges::count(edges, RoadClass::Ramp, &Edge::kind);
    return edges.size() == 1 || std::ssize(edges) - ramps == 1;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t end = 0; end < nodes_.size(); ++end) {
      if (!is_dead_end(end)) continue;
      std::vector<uint32_t> tail{end};
      uint32_t next = nodes_[end].edges[0].to;
      while (nodes_[end].edges.size() == 1 && nodes_[next].edges.size() == 2) {
        const std::vector<Edge>& edges = nodes_[next].edges;
        const uint32_t onward = edges[edges[0].to == tail.back() ? 1 : 0].to;
        tail.push_back(next);
        next = onward;
      }
      if (static_cast<float>(tail.size()) * network_step_m > longest_m) continue;
      for (const uint32_t node : tail) remove(node);
      changed = true;
    }
  }
}

std::vector<Vec2> Network::keep_largest_part() {
  std::vector<Vec2> removed;
  std::vector<bool> seen(nodes_.size());
  std::vector<uint32_t> largest;
  for (uint32_t start = 0; start < nodes_.size(); ++start) {
    if (seen[start]) continue;
    seen[start] = true;
    std::vector<uint32_t> part{start};
    for (size_t i = 0; i < part.size(); ++i) {
      for (const Edge& edge : nodes_[part[i]].edges) {
        if (!seen[edge.to]) part.push_back(edge.to);
        seen[edge.to] = true;
      }
    }
    if (part.size() > largest.size()) std::swap(part, largest);
    if (part.size() > 1) removed.push_back(on_map(nodes_[part[0]].position));
    for (const uint32_t node : part) nodes_[node].edges.clear();
  }
  return removed;
}

}  // namespace lowbeam
