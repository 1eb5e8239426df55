#include "world/road_graph.hpp"

#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "world/region.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t max_samples_per_cell = 100;  // every question about the ground visits them all

// Open roads are extended straight on by one point at each end.
Vec2 control_point(const RoadSpec& road, int index) {
  const auto& points = road.points;
  const int count = static_cast<int>(points.size());
  if (road.closed) return points[(index + count) % count];
  if (index < 0) return points[0] * 2.0f - points[1];
  if (index >= count) return points[count - 1] * 2.0f - points[count - 2];
  return points[index];
}

// One span of a centripetal Catmull-Rom spline, in Hermite form. Knots spaced by the root of the
// chord keep unevenly spaced points from making loops or cusps.
class Span {
 public:
  Span(const RoadSpec& road, int index) {
    std::array<Vec2, 4> p{};
    for (int i = 0; i < 4; ++i) p[i] = control_point(road, index + i - 1);
    const auto knot = [&](int i) { return std::sqrt(distance(p[i], p[i + 1])); };
    const auto velocity = [&](int i) {
      const float before = knot(i - 1);
      const float after = knot(i);
      return ((p[i] - p[i - 1]) * (after / before) + (p[i + 1] - p[i]) * (before / after)) *
             (knot(1) / (before + after));
    };
    const Vec2 chord = p[2] - p[1];
    terms_ = {p[1], velocity(1), chord * 3.0f - velocity(1) * 2.0f - velocity(2),
              velocity(1) + velocity(2) - chord * 2.0f};
  }

  Vec2 at(float t) const { return terms_[0] + (terms_[1] + (terms_[2] + terms_[3] * t) * t) * t; }

 private:
  std::array<Vec2, 4> terms_{};
};

// The spline as a fine polyline, to measure length along.
struct Trace {
  std::vector<Vec2> points;
  std::vector<float> along_m;
  std::vector<float> control_points_m;
};

Trace trace_spline(const RoadSpec& road) {
  const float chord_m = road.profile.is_urban() ? 1.5f : 0.5f;
  Trace trace{{road.points[0]}, {0}, {0}};
  double along_m = 0;
  const int spans = static_cast<int>(road.points.size()) - (road.closed ? 0 : 1);
  for (int index = 0; index < spans; ++index) {
    const Span span(road, index);
    const int pieces = std::max(2, static_cast<int>(distance(span.at(0), span.at(1)) / chord_m));
    for (int piece = 1; piece <= pieces; ++piece) {
      const Vec2 point = span.at(ratio(piece, pieces));
      along_m += distance(point, trace.points.back());
      trace.points.push_back(point);
      trace.along_m.push_back(static_cast<float>(along_m));
    }
    trace.control_points_m.push_back(trace.along_m.back());
  }
  return trace;
}

// A little over, unless the splines swing wide of their points.
size_t guess_samples(std::span<const RoadSpec> specs) {
  float length_m = 0;
  for (const RoadSpec& spec : specs) {
    for (size_t i = 1; i < spec.points.size(); ++i) {
      length_m += distance(spec.points[i - 1], spec.points[i]);
    }
  }
  return static_cast<size_t>(1.03f * length_m / sample_spacing_m) + 2 * specs.size();
}

}  // namespace

RoadGraph::RoadGraph(std::span<const RoadSpec> specs, bool drives_on_left)
    : kerb_side_(drives_on_left ? 1 : -1) {
  std::map<std::array<float, 3>, std::vector<RoadPlace>> places_at_point;
  samples_.reserve(guess_samples(specs));
  for (uint32_t road = 0; road < specs.size(); ++road) {
    const RoadSpec& spec = specs[road];
    const std::vector<float> points_m = add_road(spec);
    raise_road(spec, points_m);
    for (size_t i = 0; i < spec.points.size(); ++i) {
      const float rise_m = spec.rises_m.empty() ? 0 : spec.rises_m[i];
      places_at_point[{spec.points[i].x, spec.points[i].y, rise_m}].push_back({road, points_m[i]});
    }
  }
  junction_of_sample_.assign(samples_.size(), no_junction);
  std::vector<std::vector<Link::End>> stops(specs.size());
  for (const auto& [point, places] : places_at_point) {
    if (places.size() < 2) continue;
    const auto index = static_cast<uint32_t>(junctions_.size());
    junctions_.push_back({.position = {point[0], point[1]}, .height_m = point[2]});
    for (const RoadPlace place : places) {
      junctions_.back().samples.push_back(sample_at(place));
      junction_of_sample_[sample_at(place)] = index;
      stops[place.road].push_back({.junction = index, .at_m = place.at_m});
    }
  }
  measure_curvature();
  build_index();
  for (uint32_t road = 0; road < specs.size(); ++road) {
    std::ranges::sort(stops[road], {}, &Link::End::at_m);
    add_links(road, stops[road]);
  }
  shape_junctions();
  measure_junction_distances();
}

void RoadGraph::add_links(uint32_t road, std::span<const Link::End> stops) {
  const Road& whole = roads_[road];
  std::vector<Link::End> ends(stops.begin(), stops.end());
  if (ends.empty() || (!whole.closed && ends.front().at_m > 0)) {
    ends.insert(ends.begin(), Link::End{});
  }
  if (whole.closed) {
    ends.push_back({.junction = ends.front().junction, .at_m = ends.front().at_m + whole.length_m});
  } else if (ends.back().at_m < whole.length_m) {
    ends.push_back({.at_m = whole.length_m});
  }
  for (Link::End& end : ends) end.mouth_m = end.at_m;
  for (size_t i = 1; i < ends.size(); ++i) {
    const auto link = static_cast<uint32_t>(links_.size());
    links_.push_back({road, ends[i - 1], ends[i]});
    for (const auto& [end, direction] : {std::pair{ends[i - 1], 1}, {ends[i], -1}}) {
      if (end.junction != no_junction) {
        junctions_[end.junction].arms.push_back({road, direction, link, end.at_m});
      }
    }
    const auto first = static_cast<int>(std::round(ends[i - 1].at_m / whole.spacing_m));
    const auto last = static_cast<int>(std::round(ends[i].at_m / whole.spacing_m));
    for (int k = first; k <= last; ++k) samples_[step(whole.first_sample, k)].link = link;
  }
}

// Straight grades from point to point, with each change of grade spread over about 25 m.
void RoadGraph::raise_road(const RoadSpec& spec, std::span<const float> points_m) {
  constexpr int easing_samples = 5;
  constexpr float flush_m = 0.01f;
  if (std::ranges::all_of(spec.rises_m, [](float rise_m) { return rise_m == 0; })) return;
  const Road& road = roads_.back();
  const auto rise_at = [&](uint32_t sample, int count) {
    const float along_m = samples_[sample].along_m + static_cast<float>(count) * road.spacing_m;
    const float at_m = road.closed ? wrap(along_m, road.length_m) : along_m;
    const size_t next = std::clamp<size_t>(
        std::ranges::upper_bound(points_m, at_m) - points_m.begin(), 1, points_m.size() - 1);
    return mix(spec.rises_m[next - 1], spec.rises_m[next % spec.rises_m.size()],
               ramp(points_m[next - 1], points_m[next], at_m));
  };
  for (uint32_t i = road.first_sample; i < samples_.size(); ++i) {
    constexpr float window = 2 * easing_samples + 1;
    float sum_m = 0;
    for (int k = -easing_samples; k <= easing_samples; ++k) sum_m += rise_at(i, k);
    const float change_m = rise_at(i, easing_samples + 1) + rise_at(i, easing_samples) -
                           rise_at(i, -easing_samples) - rise_at(i, -easing_samples - 1);
    const float rise_m = sum_m / window;
    set_surface(i, rise_m, change_m / (2 * window * road.spacing_m), 0);
    if (rise_m > flush_m) set_level(i, Level::Deck);
    if (rise_m < -flush_m) {
      set_level(i, -rise_m < headroom_m + deck_depth_m ? Level::Cutting : Level::Tunnel);
    }
  }
}

// Returns how far along it each control point is.
std::vector<float> RoadGraph::add_road(const RoadSpec& spec) {
  const Trace trace = trace_spline(spec);
  const float length_m = trace.along_m.back();
  const uint32_t gaps =
      std::max(2U, static_cast<uint32_t>(std::round(length_m / sample_spacing_m)));
  const auto index = static_cast<uint32_t>(roads_.size());
  const Road road{.first_sample = static_cast<uint32_t>(samples_.size()),
                  .sample_count = spec.closed ? gaps : gaps + 1,
                  .length_m = length_m,
                  .spacing_m = ratio(length_m, gaps),
                  .closed = spec.closed,
                  .profile = spec.profile};
  widest_m_ = std::max(widest_m_, spec.profile.half_width_m());
  roads_.push_back(road);

  size_t piece = 0;
  for (uint32_t i = 0; i < road.sample_count; ++i) {
    const float along_m = static_cast<float>(i) * road.spacing_m;
    while (piece + 2 < trace.points.size() && trace.along_m[piece + 1] < along_m) ++piece;
    const float t = ramp(trace.along_m[piece], trace.along_m[piece + 1], along_m);
    samples_.push_back({.position = mix(trace.points[piece], trace.points[piece + 1], t),
                        .along_m = along_m,
                        .junction_m = far_from_junctions_m,
                        .road = index});
    const auto after = std::ranges::upper_bound(trace.control_points_m, along_m);
    samples_.back().passage = spec.passage(std::min<size_t>(after - trace.control_points_m.begin(),
                                                            trace.control_points_m.size() - 1) -
                                           1);
  }
  return trace.control_points_m;
}

void RoadGraph::measure_curvature() {
  const auto neighbour = [this](uint32_t sample, int count) -> const RoadSample& {
    const uint32_t other = step(sample, count);
    return samples_[other == no_sample ? sample : other];
  };
  for (uint32_t i = 0; i < samples_.size(); ++i) {
    const Vec2 chord = neighbour(i, 1).position - neighbour(i, -1).position;
    if (chord != Vec2{0}) samples_[i].forward = normalize(chord);  // zero where a road doubles back
  }
  for (uint32_t i = 0; i < samples_.size(); ++i) {
    const Vec2 change = neighbour(i, 1).forward - neighbour(i, -1).forward;
    samples_[i].curvature = dot(change, samples_[i].left()) / (2 * sample_spacing_m);
  }
}

void RoadGraph::build_index() {
  first_cell_ = cell_of(samples_[0].position, cell_m);
  Int2 last_cell = first_cell_;
  for (const RoadSample& sample : samples_) {
    first_cell_ = glm::min(first_cell_, cell_of(sample.position, cell_m));
    last_cell = glm::max(last_cell, cell_of(sample.position, cell_m));
  }
  cells_ = last_cell - first_cell_ + 1;
  const auto slot_of = [this](const RoadSample& sample) {
    const Int2 cell = cell_of(sample.position, cell_m) - first_cell_;
    return cell.y * cells_.x + cell.x;
  };
  cell_starts_.assign(static_cast<size_t>(cells_.x) * cells_.y + 1, 0);
  for (const RoadSample& sample : samples_) {
    if (++cell_starts_[slot_of(sample)] > max_samples_per_cell) {
      throw InputError(
          "roads: more than the limit of {:.0f} m of road lies in one {} m square, at ({:.0f}, "
          "{:.0f})",
          max_samples_per_cell * sample_spacing_m, cell_m, sample.position.x, sample.position.y);
    }
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  by_cell_.resize(samples_.size());
  for (uint32_t i = 0; i < samples_.size(); ++i) {
    by_cell_[--cell_starts_[slot_of(samples_[i])]] = {samples_[i].position, i};
  }
}

void RoadGraph::measure_junction_distances() {
  for (const Junction& junction : junctions_) {
    const auto is_urban = [this](uint32_t sample) { return profile_at(sample).is_urban(); };
    if (std::ranges::all_of(junction.samples, is_urban)) continue;
    for_each_near(junction.position, far_from_junctions_m, [this](uint32_t sample, float squared) {
      samples_[sample].junction_m = std::min(samples_[sample].junction_m, std::sqrt(squared));
    });
  }
}

void RoadGraph::set_surface(uint32_t sample, float height_m, float grade, float bank) {
  samples_[sample].height_m = height_m;
  samples_[sample].grade = grade;
  samples_[sample].bank = bank;
  if (junction_of_sample_.size() > sample && junction_of_sample_[sample] != no_junction) {
    junctions_[junction_of_sample_[sample]].height_m = height_m;
  }
}

void RoadGraph::set_level(uint32_t sample, Level level) {
  samples_[sample].level = level;
  has_levels_ = has_levels_ || level != Level::Ground;
}

RoadSample RoadGraph::at(RoadPlace place) const {
  const Road& road = roads_[place.road];
  const float at_m =
      road.closed ? wrap(place.at_m, road.length_m) : std::clamp(place.at_m, 0.0f, road.length_m);
  const uint32_t gaps = road.sample_count - (road.closed ? 0 : 1);
  const uint32_t index = std::min(static_cast<uint32_t>(at_m / road.spacing_m), gaps - 1);
  const RoadSample& before = samples_[road.first_sample + index];
  const RoadSample& after = samples_[road.first_sample + (index + 1) % road.sample_count];
  const float t = (at_m - before.along_m) / road.spacing_m;
  RoadSample sample = t < 0.5f ? before : after;
  sample.position = mix(before.position, after.position, t);
  if (dot(before.forward, after.forward) > 0) {
    sample.forward = normalize(mix(before.forward, after.forward, t));
  }
  sample.height_m = mix(before.height_m, after.height_m, t);
  sample.grade = mix(before.grade, after.grade, t);
  sample.along_m = at_m;
  return sample;
}

Vec3 RoadGraph::lane_centre(RoadPlace place, int direction, int lane) const {
  const RoadSample sample = at(place);
  const float left_m =
      roads_[place.road].profile.lane_offset_m(lane) * kerb_side_ * static_cast<float>(direction);
  return at_height(sample.position + sample.left() * left_m,
                   sample.height_m + sample.bank * left_m);
}

float RoadGraph::edge_distance(uint32_t sample, Vec2 point) const {
  const RoadSample& there = samples_[sample];
  const Vec2 offset = point - there.position;
  const float past_end_m = std::abs(dot(offset, there.forward)) - sample_spacing_m;
  const float aside_m = std::abs(dot(offset, there.left())) - profile_at(sample).half_width_m();
  return past_end_m > 0 ? length(Vec2{std::max(aside_m, 0.0f), past_end_m}) : aside_m;
}

float RoadGraph::total_length_m() const {
  float total_m = 0;
  for (const Road& road : roads_) total_m += road.length_m;
  return total_m;
}

uint32_t RoadGraph::sample_at(RoadPlace place) const {
  const Road& road = roads_[place.road];
  const int count = static_cast<int>(std::round(place.at_m / road.spacing_m));
  const int last = static_cast<int>(road.sample_count) - 1;
  return step(road.first_sample, road.closed ? count : std::clamp(count, 0, last));
}

uint32_t RoadGraph::step(uint32_t sample, int count) const {
  const Road& road = roads_[samples_[sample].road];
  const int size = static_cast<int>(road.sample_count);
  const int index = static_cast<int>(sample - road.first_sample) + count;
  if (road.closed) return road.first_sample + (index % size + size) % size;
  return index >= 0 && index < size ? road.first_sample + index : no_sample;
}

const Junction* RoadGraph::junction_at(uint32_t sample) const {
  const uint32_t index = junction_of_sample_[sample];
  return index == no_junction ? nullptr : &junctions_[index];
}

uint32_t RoadGraph::nearest_sample(Vec2 point) const {
  uint32_t nearest = 0;
  float least = INFINITY;
  for (int doublings = 0; doublings < 20 && least == INFINITY; ++doublings) {
    for_each_near(point, cell_m * static_cast<float>(1 << doublings),
                  [&](uint32_t i, float squared) {
                    if (squared >= least) return;
                    least = squared;
                    nearest = i;
                  });
  }
  return nearest;
}

float RoadGraph::distance_to_road(Vec2 point, float limit_m) const {
  float least_m = limit_m;
  for_each_near(point, limit_m + sample_spacing_m, [&](uint32_t i, float squared) {
    if (squared < square(least_m + sample_spacing_m)) {
      least_m = std::min(least_m, distance_to_stretch(samples_[i], point));
    }
  });
  return least_m;
}

float RoadGraph::asphalt_distance(Vec3 point, float limit_m) const {
  constexpr float same_level_m = 2.5f;
  constexpr float corner_m = 4;  // how far a junction's kerbs swing out from its roads
  const Vec2 spot = on_map(point);
  float least_m = limit_m;
  uint32_t measured = no_junction;
  for_each_near(spot, std::max(limit_m, 0.0f) + widest_m_ + corner_m, [&](uint32_t i, float) {
    const RoadSample& sample = samples_[i];
    if (std::abs(sample.height_m - point.y) > same_level_m) return;
    if (sample.junction == no_junction) {
      const Vec2 half_step = sample.forward * (0.55f * sample_spacing_m);
      const float centre_m =
          distance_to_segment(spot, sample.position - half_step, sample.position + half_step);
      least_m = std::min(least_m, centre_m - profile_at(i).half_width_m());
    } else if (std::exchange(measured, sample.junction) != sample.junction) {
      least_m = std::min(least_m, junctions_[measured].edge_distance(spot));
    }
  });
  return least_m;
}

}  // namespace lowbeam
