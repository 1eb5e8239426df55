#include "world/road_graph.hpp"

#include <array>
#include <map>
#include <numeric>

#include "core/error.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t no_junction = UINT32_MAX;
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
  constexpr float chord_m = 0.5f;
  Trace trace{{road.points[0]}, {0}, {0}};
  double along_m = 0;
  const int spans = static_cast<int>(road.points.size()) - (road.closed ? 0 : 1);
  for (int index = 0; index < spans; ++index) {
    const Span span(road, index);
    const int pieces = static_cast<int>(distance(span.at(0), span.at(1)) / chord_m);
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

}  // namespace

RoadGraph::RoadGraph(std::span<const RoadSpec> specs) {
  std::map<std::pair<float, float>, std::vector<uint32_t>> samples_at_point;
  for (const RoadSpec& spec : specs) {
    const std::vector<uint32_t> nearest = add_road(spec);
    for (size_t i = 0; i < spec.points.size(); ++i) {
      samples_at_point[{spec.points[i].x, spec.points[i].y}].push_back(nearest[i]);
    }
  }
  junction_of_sample_.assign(samples_.size(), no_junction);
  for (const auto& [point, samples] : samples_at_point) {
    if (samples.size() < 2) continue;
    for (const uint32_t sample : samples) {
      junction_of_sample_[sample] = static_cast<uint32_t>(junctions_.size());
    }
    junctions_.push_back({{point.first, point.second}, samples});
  }
  measure_curvature();
  build_index();
  measure_junction_distances();
}

// Returns the sample nearest to each control point.
std::vector<uint32_t> RoadGraph::add_road(const RoadSpec& spec) {
  const Trace trace = trace_spline(spec);
  const float length_m = trace.along_m.back();
  const auto gaps = static_cast<uint32_t>(std::round(length_m / sample_spacing_m));
  const auto index = static_cast<uint32_t>(roads_.size());
  const Road road{.first_sample = static_cast<uint32_t>(samples_.size()),
                  .sample_count = spec.closed ? gaps : gaps + 1,
                  .length_m = length_m,
                  .spacing_m = ratio(length_m, gaps),
                  .closed = spec.closed};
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
  }
  std::vector<uint32_t> nearest;
  nearest.reserve(trace.control_points_m.size());
  for (const float at_m : trace.control_points_m) nearest.push_back(sample_at({index, at_m}));
  return nearest;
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
    for_each_near(junction.position, far_from_junctions_m, [this](uint32_t sample, float squared) {
      samples_[sample].junction_m = std::min(samples_[sample].junction_m, std::sqrt(squared));
    });
  }
}

void RoadGraph::set_surface(uint32_t sample, float height_m, float grade, float bank) {
  samples_[sample].height_m = height_m;
  samples_[sample].grade = grade;
  samples_[sample].bank = bank;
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

}  // namespace lowbeam
