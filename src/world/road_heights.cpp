#include "world/road_heights.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "world/earthworks.hpp"
#include "world/road_crossings.hpp"
#include "world/road_levels.hpp"
#include "world/road_surfaces.hpp"

namespace lowbeam {
namespace {

using Limit = HeightLimits::Limit;

constexpr float stiffness_m = 22;  // a road ignores features of the land much shorter than this
constexpr float least_storey_m = 4.6f;  // with less, a van would not pass under
constexpr float junction_grade = 0.07f;
constexpr float easy_grade = 0.075f;  // toward a bridge or a tunnel, where there is room
// A road is steeper than its class should be, rather than move others by more than this in all.
constexpr float grade_strength_m = 150;

// What the land asks of a knot.
struct Wish {
  float height_m = 0;
  float weight = 1;
  float floor_m = -INFINITY;
  float ceiling_m = INFINITY;
};

Wish wish_at(const RoadSample& knot, const Ground& ground) {
  const LandPoint land = land_under_road(ground, knot.position);
  const float depth_m = land.water_m - land.height_m;
  Wish wish{std::max(land.height_m, land.water_m + 1)};
  // A bridge or a tunnel runs straight between its ends.
  if (knot.passage.structure != Structure::Open) wish.weight = 1e-4f;
  if (knot.passage.structure == Structure::Tunnel) {
    wish.ceiling_m = land.height_m;
  } else if (knot.height_m >= 0) {
    wish.floor_m = land.water_m + 1.1f + std::clamp(depth_m * 0.8f, 0.0f, 2.0f);
    if (depth_m > 0) wish.weight = std::min(wish.weight, 0.02f);
  }
  for (const Plot& plot : ground.plots()) {
    if (distance(knot.position, plot.centre) < plot.level_radius_m) wish.weight = 300;
  }
  return wish;
}

// A tunnel gains its cover as it goes in.
std::vector<Wish> wishes_of(const RoadKnots& knots, const Ground& ground) {
  std::vector<Wish> wishes;
  std::vector<uint32_t> outside;
  for (uint32_t i = 0; i < knots.size(); ++i) {
    wishes.push_back(wish_at(knots[i], ground));
    if (knots[i].passage.structure == Structure::Bridge && knots.is_loose_end(i)) {
      wishes.back().weight = 10;  // it rests on the land there
    }
    if (knots[i].passage.structure != Structure::Tunnel) outside.push_back(i);
  }
  std::vector<float> inside_m(knots.size(), INFINITY);
  knots.measure_from(outside, 1000, inside_m);
  for (uint32_t i = 0; i < knots.size(); ++i) {
    wishes[i].ceiling_m -= std::min(inside_m[i] * easy_grade - 2, tunnel_depth_m);
  }
  return wishes;
}

// The least sum of weighted misses and slopes, both squared, by conjugate gradients.
std::vector<float> smooth_heights(const RoadKnots& knots, std::span<const Wish> wishes) {
  const size_t count = knots.size();
  std::vector<double> mass(count);
  std::vector<double> diagonal(count);
  std::vector<double> residual(count);
  std::vector<double> springs;
  for (const RoadKnots::Span& span : knots.spans()) {
    const double spring = springs.emplace_back(square(stiffness_m) / std::max(span.length_m, 2.0f));
    for (const auto& [end, other] : {std::pair{span.from, span.to}, {span.to, span.from}}) {
      mass[end] += wishes[end].weight * span.length_m / 2;
      diagonal[end] += wishes[end].weight * span.length_m / 2 + spring;
      residual[end] += spring * (wishes[other].height_m - wishes[end].height_m);
    }
  }
  std::vector<float> heights_m(count);
  std::ranges::transform(wishes, heights_m.begin(), &Wish::height_m);
  std::vector<double> direction(count);
  std::vector<double> response(count);
  double last_error = 1;
  double step = 0;
  for (int pass = 0; pass < 1000; ++pass) {
    double error = 0;
    for (size_t i = 0; i < count; ++i) {
      heights_m[i] += static_cast<float>(step * direction[i]);
      residual[i] -= step * response[i];
      error += residual[i] * residual[i] / diagonal[i];
    }
    if (error < 0.02) break;
    const double carry = error / std::exchange(last_error, error);
    for (size_t i = 0; i < count; ++i) {
      direction[i] = residual[i] / diagonal[i] + direction[i] * carry;
      response[i] = mass[i] * direction[i];
    }
    for (size_t i = 0; const RoadKnots::Span& span : knots.spans()) {
      const double pull = springs[i++] * (direction[span.from] - direction[span.to]);
      response[span.from] += pull;
      response[span.to] -= pull;
    }
    step = error / std::inner_product(direction.begin(), direction.end(), response.begin(), 0.0);
  }
  for (size_t i = 0; i < count; ++i) heights_m[i] += knots[i].height_m;
  return heights_m;
}

// Roads level off toward a junction, since one's grade there is the other's bank, and round
// hairpins, whose insides are steeper than their middles.
float steepest_on(const RoadGraph& roads, const RoadKnots& knots, const RoadKnots::Span& span) {
  const Link& link = roads.links()[span.link];
  float grade = max_grades[static_cast<size_t>(roads.roads()[link.road].profile.kind)];
  grade *= mix(1.0f, 0.6f, ramp(1 / 30.0f, 1 / 10.0f, std::abs(knots[span.to].curvature)));
  for (const auto& [end, past_m] : {std::pair{link.from, span.middle_m - link.from.mouth_m},
                                    {link.to, link.to.mouth_m - span.middle_m}}) {
    if (end.junction == no_junction || roads.junctions()[end.junction].arms.size() < 3) continue;
    grade = std::min(grade, junction_grade + 0.004f * std::max(past_m, 0.0f));
  }
  return grade;
}

// Two to a span. The file's own rises are its author's business.
std::vector<Limit> grade_limits(const RoadGraph& roads, const RoadKnots& knots) {
  std::vector<Limit> limits;
  for (const RoadKnots::Span& span : knots.spans()) {
    const float rise_m = std::max(steepest_on(roads, knots, span) * span.length_m,
                                  std::abs(knots[span.to].height_m - knots[span.from].height_m));
    const float loosest_m = std::max(
        rise_m, std::min(rise_m * 2.5f - 0.08f * span.length_m, max_ramp_grade * span.length_m));
    limits.push_back({span.from, span.to, rise_m, loosest_m, grade_strength_m});
    limits.push_back({span.to, span.from, rise_m, loosest_m, grade_strength_m});
  }
  return limits;
}

void append(std::vector<Limit>& limits, std::span<const Limit> more) {
  limits.insert(limits.end(), more.begin(), more.end());
}

// Lifts bridges and sinks underpasses, on easy ramps, and leaves the roads that they cross alone.
void make_headroom(const RoadKnots& knots, const Crossings& crossings, std::span<const Wish> wishes,
                   std::vector<float>& heights_m) {
  std::vector<Limit> limits;
  for (const RoadKnots::Span& span : knots.spans()) {
    for (const auto& [from, to] : {std::pair{span.from, span.to}, {span.to, span.from}}) {
      const float rise_m = std::max(heights_m[to] - heights_m[from] + 0.05f * span.length_m,
                                    easy_grade * span.length_m);
      limits.push_back({from, to, rise_m, std::max(rise_m, max_ramp_grade * span.length_m)});
    }
  }
  append(limits, crossings.overpasses);
  const size_t without_underpasses = limits.size();
  append(limits, crossings.underpasses);
  HeightLimits all(std::move(limits), knots.size());
  all.reconcile(heights_m);
  for (size_t i = 0; i < knots.size(); ++i)
    heights_m[i] = std::max(heights_m[i], wishes[i].floor_m);
  const std::span<const Limit> upward = all.limits().first(without_underpasses);
  HeightLimits({upward.begin(), upward.end()}, knots.size()).raise(heights_m);
  all.lower(heights_m);
  for (size_t i = 0; i < knots.size(); ++i) {
    heights_m[i] = std::min(heights_m[i], wishes[i].ceiling_m);
  }
}

// The headrooms come last.
HeightLimits reconciled(std::vector<Limit> limits, const Crossings& crossings,
                        const std::vector<float>& heights_m) {
  append(limits, crossings.ties);
  append(limits, crossings.overpasses);
  append(limits, crossings.underpasses);
  HeightLimits all(std::move(limits), heights_m.size());
  all.reconcile(heights_m);
  return all;
}

std::vector<float> solve_knots(const RoadGraph& roads, const RoadKnots& knots,
                               std::span<const Wish> wishes) {
  std::vector<float> heights_m = smooth_heights(knots, wishes);
  const std::vector<Limit> grades = grade_limits(roads, knots);
  Crossings crossings = find_crossings(roads, knots);
  HeightLimits all = reconciled(grades, crossings, heights_m);
  const size_t headrooms = crossings.overpasses.size() + crossings.underpasses.size();
  std::vector<Limit> hopeless;
  std::ranges::copy_if(all.limits().last(headrooms), std::back_inserter(hopeless),
                       [&](const Limit& limit) {
                         return -limit.rise_m < least_storey_m &&
                                knots[limit.from].height_m == knots[limit.to].height_m;
                       });
  if (!hopeless.empty()) {
    crossings = find_crossings(roads, knots, hopeless);
    all = reconciled(grades, crossings, heights_m);
  }
  make_headroom(knots, crossings, wishes, heights_m);
  std::vector<float> give;
  std::vector<float> floors_m;
  for (const Wish& wish : wishes) {
    give.push_back(std::min(1 / wish.weight, 4.0f));
    floors_m.push_back(wish.floor_m);
  }
  all.fit(heights_m, give, floors_m);
  return heights_m;
}

}  // namespace

std::vector<RoadSpec> roads_as_driven(const WorldFile& file) {
  std::vector<RoadSpec> roads = file.roads;
  for (RoadSpec& road : roads) {
    if (!road.profile.is_urban()) road.profile.lane_m = file.road_style.asphalt_width_m / 2;
    // A ramp that leads on for traffic on the right leads off for traffic on the left. A real
    // map has no districts, and its ramps are the right way already.
    if (road.profile.kind == RoadClass::Ramp && file.traffic.drives_on_left &&
        !file.city.districts.empty()) {
      std::ranges::reverse(road.points);
      std::ranges::reverse(road.rises_m);
      if (!road.passages.empty()) std::reverse(road.passages.begin(), road.passages.end() - 1);
    }
  }
  return roads;
}

void solve_road_heights(RoadGraph& roads, const RoadStyle& style, const Ground& ground) {
  const RoadKnots knots(roads);
  const std::vector<float> knots_m = solve_knots(roads, knots, wishes_of(knots, ground));
  std::vector<float> heights_m;
  heights_m.reserve(roads.samples().size());
  for (const RoadSample& sample : roads.samples()) {
    const RoadKnots::Between at = knots.locate(sample);
    heights_m.push_back(mix(knots_m[at.span->from], knots_m[at.span->to], at.share));
  }
  lay_surfaces(roads, style, std::move(heights_m));
}

}  // namespace lowbeam
