#include "world/junction.hpp"

#include <algorithm>

#include "world/region.hpp"
#include "world/road_graph.hpp"
#include "world/signals.hpp"

namespace lowbeam {
namespace {

constexpr float kerb_turn_m = 4.5f;  // how far back from a corner its kerb starts to turn
constexpr float crossing_m = 4.5f;   // with its margins
constexpr float gore_m = 1.2f;       // between two edges where they part, for the barriers' nose
constexpr float car_room_m = 8;      // to wait in, between two crossings
constexpr float longest_roundabout_m = 500;
constexpr float heading_reach_m = 6;
constexpr float open_m = 0.6f;  // of a link, however much its junctions want

// A point on an arm's centreline, looking away from the junction.
RoadSample along_arm(const RoadGraph& roads, const Arm& arm, float out_m) {
  const auto way = static_cast<float>(arm.direction);
  RoadSample sample = roads.at({arm.road, arm.at_m + way * out_m});
  sample.forward *= way;
  return sample;
}

float half_width_of(const RoadGraph& roads, const Arm& arm) {
  return roads.roads()[arm.road].profile.half_width_m();
}

float length_of(const RoadGraph& roads, const Arm& arm) {
  const Link& link = roads.links()[arm.link];
  return link.to.at_m - link.from.at_m;
}

// How far out two neighbouring arms must stop to be clear of each other. `b` is left of `a`.
Vec2 clearing_distances(const RoadGraph& roads, const Arm& a, const Arm& b) {
  const Vec2 half_m{half_width_of(roads, a), half_width_of(roads, b)};
  const float cosine = dot(a.heading, b.heading);
  const float sine = dot(left_of(a.heading), b.heading);
  if (cosine > 0.75f && sine >= 0) {
    const float shorter_m = std::min(length_of(roads, a), length_of(roads, b));
    const float most_m = std::max(0.48f * shorter_m, std::min(0.7f * shorter_m, 22.0f));
    float out_m = half_m.x + half_m.y;
    while (out_m < most_m &&
           dot(along_arm(roads, b, out_m).position - along_arm(roads, a, out_m).position,
               along_arm(roads, a, out_m).left()) < half_m.x + half_m.y + gore_m) {
      out_m += 1;
    }
    return Vec2{out_m};
  }
  if (sine < 0.5f) return Vec2{3 + 1.5f * std::abs(half_m.x - half_m.y)};
  return glm::max((Vec2{half_m.y, half_m.x} + half_m * cosine) / sine, 0.0f) + kerb_turn_m;
}

// A quadratic Bezier curve, drawn toward the point where the two edges would meet.
Kerb kerb_between(const RoadGraph& roads, const Arm& a, const Arm& b) {
  const RoadSample first = along_arm(roads, a, a.stop_m);
  const RoadSample second = along_arm(roads, b, b.stop_m);
  const Vec2 from = first.position + first.left() * half_width_of(roads, a);
  const Vec2 to = second.position - second.left() * half_width_of(roads, b);
  Vec2 control = (from + to) / 2.0f;
  if (const float sine = dot(first.forward, second.left()); std::abs(sine) > 0.01f) {
    const Vec2 back_m{dot(from - to, second.left()) / sine, dot(from - to, first.left()) / sine};
    if (std::min(back_m.x, back_m.y) > 0 &&
        std::max(back_m.x, back_m.y) < 1.5f * distance(from, to)) {
      control = from - first.forward * back_m.x;
    }
  }
  Kerb kerb{};
  for (size_t i = 0; i < kerb.size(); ++i) {
    const float t = ratio(i, kerb.size() - 1);
    kerb[i] = mix(mix(from, control, t), mix(control, to, t), t);
  }
  return kerb;
}

void set_controls(const RoadGraph& roads, Junction& junction) {
  const auto count = [&](RoadClass kind) {
    return std::ranges::count(junction.arms, kind,
                              [&](const Arm& arm) { return roads.roads()[arm.road].profile.kind; });
  };
  const auto arms = std::ssize(junction.arms);
  const auto fast = count(RoadClass::Expressway) + count(RoadClass::Ramp);
  const auto major = count(RoadClass::Avenue) + fast;
  const auto streets = std::ranges::count_if(
      junction.arms, [&](const Arm& arm) { return !roads.roads()[arm.road].profile.is_narrow(); });
  junction.merge = fast == arms;
  const bool is_on_ring = std::ranges::any_of(junction.arms, [&](const Arm& arm) {
    const Road& road = roads.roads()[arm.road];
    return road.is_roundabout() && road.length_m < longest_roundabout_m;
  });
  junction.signals = !junction.merge && !is_on_ring && (major >= 3 || (major >= 1 && arms >= 4));
  for (Arm& arm : junction.arms) {
    const Link& link = roads.links()[arm.link];
    const bool crossing = streets >= 3 && roads.roads()[arm.road].profile.pavement_m > 0 &&

                          link.to.mouth_m - link.from.mouth_m > 2 * crossing_m + car_room_m;
    arm.line_m = arm.stop_m + (crossing ? crossing_m : 0);
  }
}

// Sorts a junction's arms, and gives each the `stop_m` that it would take if there were room.
void size_arms(const RoadGraph& roads, Junction& junction) {
  std::vector<Arm>& arms = junction.arms;
  for (Arm& arm : arms) {
    const float out_m = std::min(heading_reach_m, length_of(roads, arm));
    const Vec2 out = along_arm(roads, arm, out_m).position - junction.position;
    if (out != Vec2{0}) arm.heading = normalize(out);
  }
  std::ranges::stable_sort(arms, {}, [](const Arm& arm) { return yaw_of(arm.heading); });
  for (size_t i = 0; i < arms.size(); ++i) {
    Arm& next = arms[(i + 1) % arms.size()];
    const Vec2 clear_m = clearing_distances(roads, arms[i], next);
    arms[i].stop_m = std::max(arms[i].stop_m, clear_m.x);
    next.stop_m = std::max(next.stop_m, clear_m.y);
  }
}

}  // namespace

float Junction::edge_distance(Vec2 point) const {
  float least = INFINITY;
  bool inside = false;
  Vec2 from = arms.back().kerb.back();
  for (const Arm& arm : arms) {
    for (const Vec2 to : arm.kerb) {
      // Asphalt goes on across a mouth, so from inside that is no edge.
      if (to != arm.kerb.front()) {
        least = std::min(least, length_squared(offset_from_segment(point, from, to)));
      }
      if ((from.y < point.y) != (to.y < point.y) &&
          point.x < mix(from.x, to.x, ramp(from.y, to.y, point.y))) {
        inside = !inside;
      }
      from = to;
    }
  }
  return inside ? -std::sqrt(least) : std::sqrt(least);
}

// Where a link is too short for both its junctions, they share it in the ratio of what they want.
void RoadGraph::shape_junctions() {
  std::vector<float> wanted_m(links_.size());
  for (Junction& junction : junctions_) {
    size_arms(*this, junction);
    for (const Arm& arm : junction.arms) wanted_m[arm.link] += arm.stop_m;
  }
  for (uint32_t i = 0; i < junctions_.size(); ++i) {
    for (Arm& arm : junctions_[i].arms) {
      const float length_m = length_of(*this, arm);
      arm.stop_m *= std::min(1.0f, std::max(length_m - open_m, length_m / 2) / wanted_m[arm.link]);
    }
    shape_junction(i);
  }
  for (Junction& junction : junctions_) set_controls(*this, junction);
}

void RoadGraph::set_signals(std::span<const Vec2> points) {
  constexpr float reach_m = 3;
  for (Junction& junction : junctions_) junction.signals = false;
  for (const Vec2 point : points) {
    for_each_near(point, reach_m, [this](uint32_t sample, float) {
      const uint32_t index = junction_of_sample_[sample];
      if (index == no_junction) return;
      const Cluster cluster(*this, junctions_[index]);
      for (const uint32_t member : cluster.junctions()) junctions_[member].signals = true;
    });
  }
}

void RoadGraph::shape_junction(uint32_t index) {
  Junction& junction = junctions_[index];
  std::vector<Arm>& arms = junction.arms;
  for (uint32_t i = 0; i < arms.size(); ++i) {
    Arm& arm = arms[i];
    arm.kerb = kerb_between(*this, arm, arms[(i + 1) % arms.size()]);
    arm.heading = along_arm(*this, arm, arm.stop_m).forward;
    for (const Vec2 point : arm.kerb) {
      junction.radius_m = std::max(junction.radius_m, distance(point, junction.position));
    }
    Link::End& end = arm.direction > 0 ? links_[arm.link].from : links_[arm.link].to;
    end.arm = i;
    end.mouth_m = end.at_m + static_cast<float>(arm.direction) * arm.stop_m;
    const Road& road = roads_[arm.road];
    for (int k = 0; static_cast<float>(k) * road.spacing_m < arm.stop_m + road.spacing_m; ++k) {
      const float out_m = static_cast<float>(k) * road.spacing_m;
      RoadSample& sample =
          samples_[sample_at({arm.road, arm.at_m + static_cast<float>(arm.direction) * out_m})];
      if (std::abs(wrap(sample.along_m - arm.at_m + road.length_m / 2, road.length_m) -
                   road.length_m / 2) < arm.stop_m) {
        sample.junction = index;
      }
    }
  }
}

bool RoadGraph::allows_turn(const Arm& in, const Arm& out) const {
  constexpr float sharpest_cosine = 0.77f;  // arms 40 degrees apart
  return roads_[in.road].profile.lanes(-in.direction) > 0 &&
         roads_[out.road].profile.lanes(out.direction) > 0 &&
         dot(in.heading, out.heading) < sharpest_cosine;
}

}  // namespace lowbeam
