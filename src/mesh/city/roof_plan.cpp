#include "mesh/city/roof_plan.hpp"

#include <algorithm>

#include "world/region.hpp"

namespace lowbeam {
namespace {

constexpr size_t most_corners = 40;
constexpr float touching_m = 0.02f;

Vec2 after(const Ring& ring, size_t i) { return ring[(i + 1) % ring.size()]; }
Vec2 before(const Ring& ring, size_t i) { return ring[(i + ring.size() - 1) % ring.size()]; }

// How a corner moves as its two walls each move a metre inward.
Vec2 pace_of(const Ring& ring, size_t i, float sharpest) {
  const Vec2 both =
      left_of(normalize(ring[i] - before(ring, i)) + normalize(after(ring, i) - ring[i]));
  return both * (2 / std::max(length_squared(both), sharpest));
}

// The walls as they close in.
class Wavefront {
 public:
  explicit Wavefront(Rings rings) : rings_(std::move(rings)) {}

  // To the next time that a wall vanishes or a corner strikes one. Returns whether there is more.
  bool advance(float most_run_m);
  RoofPlan finish() { return {std::move(slopes_), std::move(rings_)}; }

 private:
  struct Place {
    size_t ring;
    size_t corner;
  };
  struct Event {
    float run_m;
    std::optional<std::array<Place, 2>> split;  // the corner, and the start of the wall
  };

  void find_strike(Place corner, Event& event) const;
  Event next_event(float most_m) const;
  void sweep(Slope slope);
  void split(Place corner, Place wall);
  void prune();

  Rings rings_;
  Rings paces_;
  float run_m_ = 0;
  std::vector<Slope> slopes_;
};

void Wavefront::find_strike(Place corner, Event& event) const {
  const Vec2 point = rings_[corner.ring][corner.corner];
  const Vec2 pace = paces_[corner.ring][corner.corner];
  for (size_t r = 0; r < rings_.size(); ++r) {
    for (size_t i = 0; i < rings_[r].size(); ++i) {
      const Vec2 from = rings_[r][i];
      const Vec2 to = after(rings_[r], i);
      const Vec2 along = normalize(to - from);
      const float gap_m = turn_between(along, point - from);
      const float closing = 1 - turn_between(along, pace);
      if (closing < 0.01f || gap_m < -touching_m || gap_m >= event.run_m * closing) continue;
      const float run_m = std::max(gap_m / closing, 0.0f);
      const Vec2 struck = point + pace * run_m;
      if (dot(struck - from - paces_[r][i] * run_m, along) > -touching_m &&
          dot(struck - to - after(paces_[r], i) * run_m, along) < touching_m) {
        event = {run_m, {{corner, {r, i}}}};
      }
    }
  }
}

Wavefront::Event Wavefront::next_event(float most_m) const {
  Event event{most_m};
  for (size_t r = 0; r < rings_.size(); ++r) {
    for (size_t i = 0; i < rings_[r].size(); ++i) {
      const Vec2 span = after(rings_[r], i) - rings_[r][i];
      const float closing = dot(paces_[r][i] - after(paces_[r], i), normalize(span));
      if (length(span) < event.run_m * closing) event.run_m = length(span) / closing;
    }
  }
  for (size_t r = 0; r < rings_.size(); ++r) {
    const Ring& ring = rings_[r];
    for (size_t i = 0; i < ring.size(); ++i) {
      if (turn_between(ring[i] - before(ring, i), after(ring, i) - ring[i]) < 0) {
        find_strike({r, i}, event);
      }
    }
  }
  return event;
}

// It lengthens the slope below, if their sides are in line.
void Wavefront::sweep(Slope slope) {
  const auto& [left, right, head_right, head_left] = slope.corners;
  for (Slope& below : slopes_) {
    const auto runs_on = [&](size_t foot, size_t head) {
      const Vec2 joint = on_map(below.corners[head]);
      return distance(below.corners[head], slope.corners[foot]) < touching_m &&
             distance_to_segment(joint, on_map(below.corners[foot]), on_map(slope.corners[head])) <
                 touching_m;
    };
    if (dot(below.out, slope.out) > 0.999f && runs_on(0, 3) && runs_on(1, 2)) {
      below.corners[2] = head_right;
      below.corners[3] = head_left;
      return;
    }
  }
  slopes_.push_back(slope);
}

// One ring parts in two, or two become one.
void Wavefront::split(Place corner, Place wall) {
  Ring& own = rings_[corner.ring];
  const auto start_at = [](Ring& ring, size_t i) {
    std::ranges::rotate(ring, ring.begin() + static_cast<ptrdiff_t>(i % ring.size()));
  };
  start_at(own, corner.corner);
  const Vec2 point = own[0];
  if (corner.ring == wall.ring) {
    const size_t kept = (wall.corner + own.size() - corner.corner) % own.size() + 1;
    Ring other(own.begin() + static_cast<ptrdiff_t>(kept), own.end());
    other.push_back(point);
    own.resize(kept);
    rings_.push_back(std::move(other));
    return;
  }
  Ring& other = rings_[wall.ring];
  start_at(other, wall.corner + 1);
  own.push_back(point);
  own.insert(own.end(), other.begin(), other.end());
  other.clear();
}

// Of walls that have vanished, and of those that have met face to face along a ridge.
void Wavefront::prune() {
  for (Ring& ring : rings_) {
    for (size_t i = 0; i < ring.size() && ring.size() >= 3; ++i) {
      const Vec2 in = ring[i] - before(ring, i);
      const Vec2 on = after(ring, i) - ring[i];
      const float longer_m = std::max(length(in), length(on));
      const bool folds = dot(in, on) < 0 && std::abs(turn_between(in, on)) < touching_m * longer_m;
      if (length(on) >= touching_m && !folds) continue;
      ring.erase(ring.begin() + static_cast<ptrdiff_t>(i));
      i = SIZE_MAX;
    }
  }
  std::erase_if(rings_, [](const Ring& ring) { return ring.size() < 3; });
}

bool Wavefront::advance(float most_run_m) {
  paces_ = rings_;
  for (size_t r = 0; r < rings_.size(); ++r) {
    for (size_t i = 0; i < rings_[r].size(); ++i) paces_[r][i] = pace_of(rings_[r], i, 1e-8f);
  }
  const Event event = next_event(most_run_m - run_m_);
  const float head_m = run_m_ + event.run_m;
  for (size_t r = 0; r < rings_.size(); ++r) {
    const Ring feet = rings_[r];
    Ring& heads = rings_[r];
    for (size_t i = 0; i < feet.size(); ++i) heads[i] += paces_[r][i] * event.run_m;
    for (size_t i = 0; i < feet.size() && event.run_m > 0; ++i) {
      sweep({{at_height(feet[i], run_m_), at_height(after(feet, i), run_m_),
              at_height(after(heads, i), head_m), at_height(heads[i], head_m)},
             -left_of(normalize(after(feet, i) - feet[i]))});
    }
  }
  run_m_ = head_m;
  if (event.split) split((*event.split)[0], (*event.split)[1]);
  prune();
  return !rings_.empty() && run_m_ < most_run_m - 1e-4f;
}

bool is_hip(const Slope& slope) {
  const auto& [left, right, head_right, head_left] = slope.corners;
  const float width_m = distance(left, right);
  return left.y == 0 && distance(head_left, head_right) < 3 * touching_m && width_m > 3 &&
         std::abs(2 * head_left.y - width_m) < 0.2f * width_m;
}

// Each hip at the end of a ridge stands upright, and draws its neighbours out with it.
void raise_gables(std::vector<Slope>& slopes) {
  for (Slope& hip : slopes) {
    const Vec2 apex = on_map(hip.corners[2]);
    const auto shares_apex = [&](const Slope& other) {
      return distance(other.corners[2], other.corners[3]) < 0.1f &&
             distance(on_map(other.corners[2]), apex) < 0.1f;
    };
    if (!is_hip(hip) || std::ranges::count_if(slopes, shares_apex) > 1) continue;
    const std::array feet{on_map(hip.corners[0]), on_map(hip.corners[1])};
    for (Slope& slope : slopes) {
      for (Vec3& corner : slope.corners) {
        const auto runs_through = [&](Vec2 foot) {
          return distance_to_segment(on_map(corner), foot, apex) < 4 * touching_m;
        };
        if (std::ranges::any_of(feet, runs_through)) corner += at_height(hip.out * corner.y, 0);
      }
    }
    hip.is_gable = true;
  }
}

}  // namespace

std::optional<RoofPlan> plan_roof(const Rings& eaves, float most_run_m, bool gabled) {
  // About its own corner, where floats are finest.
  const Vec2 origin = eaves[0][0];
  Rings rings = eaves;
  size_t corners = 0;
  for (Ring& ring : rings) {
    corners += ring.size();
    for (Vec2& point : ring) point -= origin;
  }
  if (corners > most_corners) return std::nullopt;
  Wavefront front(std::move(rings));
  for (size_t step = 0; front.advance(most_run_m); ++step) {
    if (step > 3 * corners) return std::nullopt;
  }
  RoofPlan plan = front.finish();
  float covered_m2 = std::abs(area_of(plan.top));
  for (const Slope& slope : plan.slopes) {
    const auto& [a, b, c, d] = slope.corners;
    covered_m2 += std::abs(area_of(std::array{on_map(a), on_map(b), on_map(c), on_map(d)}));
  }
  const bool fits = std::abs(covered_m2 / area_of(eaves) - 1) < 0.01f;
  if (!fits) return std::nullopt;
  if (gabled) raise_gables(plan.slopes);
  for (Slope& slope : plan.slopes) {
    for (Vec3& corner : slope.corners) corner += at_height(origin, 0);
  }
  for (Ring& ring : plan.top) {
    for (Vec2& point : ring) point += origin;
  }
  return plan;
}

// A line sweeps across. Between two corners the edges that it meets pair off, inside and out.
std::vector<std::array<Vec2, 4>> fill(const Rings& rings, Vec2 axis) {
  struct Edge {
    Vec2 low;
    Vec2 high;
    const Edge* partner = nullptr;  // across the trapezium that was last begun on this
    size_t piece = 0;

    float x_at(float y) const { return mix(low.x, high.x, (y - low.y) / (high.y - low.y)); }
  };
  if (rings.empty()) return {};
  const Vec2 origin = rings[0][0];
  const auto turned = [&](Vec2 point) {
    return Vec2{dot(point - origin, axis), turn_between(axis, point - origin)};
  };
  std::vector<Edge> edges;
  std::vector<float> lines;
  for_each_edge(rings, [&](Vec2 from, Vec2 to) {
    Edge& edge = edges.emplace_back(Edge{turned(from), turned(to)});
    lines.push_back(edge.low.y);
    if (edge.low.y > edge.high.y) std::swap(edge.low, edge.high);
  });
  std::ranges::sort(lines);

  std::vector<std::array<Vec2, 4>> pieces;
  std::vector<Edge*> met;
  for (size_t line = 1; line < lines.size(); ++line) {
    const Vec2 span{lines[line - 1], lines[line]};
    if (span.y - span.x < 1e-3f) continue;
    const float middle = (span.x + span.y) / 2;
    met.clear();
    for (Edge& edge : edges) {
      if (edge.low.y < middle && edge.high.y > middle) met.push_back(&edge);
    }
    std::ranges::sort(met, {}, [middle](const Edge* edge) { return edge->x_at(middle); });
    const auto on = [&](const Edge& edge, float y) {
      return origin + axis * edge.x_at(y) + left_of(axis) * y;
    };
    for (size_t i = 0; i + 1 < met.size(); i += 2) {
      Edge& first = *met[i];
      Edge& second = *met[i + 1];
      if (first.partner != &second || second.partner != &first) {
        first.partner = &second;
        second.partner = &first;
        first.piece = pieces.size();
        pieces.push_back({on(first, span.x), on(second, span.x)});
      }
      pieces[first.piece][2] = on(second, span.y);
      pieces[first.piece][3] = on(first, span.y);
    }
  }
  return pieces;
}

Rings outset(const Rings& tidy, float by_m) {
  Rings moved = tidy;
  for (size_t r = 0; r < tidy.size(); ++r) {
    for (size_t i = 0; i < tidy[r].size(); ++i) moved[r][i] -= pace_of(tidy[r], i, 0.4f) * by_m;
  }
  return moved;
}

}  // namespace lowbeam
