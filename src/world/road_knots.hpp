#pragma once

#include <span>
#include <vector>

#include "world/road_graph.hpp"

namespace lowbeam {

// The roads thinned to a point every few samples, for their heights to be solved at. Roads that
// meet share the knot at their junction, whose index is the junction's own.
class RoadKnots {
 public:
  struct Span {
    uint32_t from = 0;
    uint32_t to = 0;
    uint32_t link = 0;
    float length_m = 0;
    float middle_m = 0;  // along the road
  };
  struct Between {
    const Span* span;
    float share;

    uint32_t nearest() const { return share < 0.5f ? span->from : span->to; }
  };

  explicit RoadKnots(const RoadGraph& roads);

  size_t size() const { return knots_.size(); }
  // As the graph had it when this was made, so its height is the file's rise.
  const RoadSample& operator[](size_t knot) const { return knots_[knot]; }
  std::span<const Span> spans() const { return spans_; }
  bool is_loose_end(size_t knot) const { return knot_starts_[knot + 1] - knot_starts_[knot] == 1; }
  Between locate(const RoadSample& sample) const;

  // Along the roads, from the nearest of `starts` to each knot that is within `limit_m`. Others
  // keep the distance that they had, which should be infinite. Returns those that it set.
  std::vector<uint32_t> measure_from(std::span<const uint32_t> starts, float limit_m,
                                     std::span<float> distances_m) const;

 private:
  const RoadGraph* roads_;
  std::vector<RoadSample> knots_;
  std::vector<Span> spans_;
  std::vector<uint32_t> link_starts_;  // each link's first span, and one more
  std::vector<uint32_t> knot_starts_;  // into `spans_at_knots_`
  std::vector<uint32_t> spans_at_knots_;
};

}  // namespace lowbeam
