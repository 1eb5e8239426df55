#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace lowbeam {

// Rules of the form "this height is at most so much above that one". Grades, headroom and the
// agreement of neighbours are all of that form, so shortest paths satisfy them all at once. The
// mean of two sets of heights that obey them obeys them too.
class HeightLimits {
 public:
  // heights[to] <= heights[from] + rise_m
  struct Limit {
    uint32_t from = 0;
    uint32_t to = 0;
    float rise_m = 0;
    float loosest_m = 0;          // what `rise_m` may grow to, if the limits cannot all hold
    float strength_m = INFINITY;  // it also grows, rather than force more than this sum of moves
  };

  HeightLimits(std::vector<Limit> limits, size_t heights);

  // Loosens any ring of limits that asks the impossible: first within `loosest_m`, and then the
  // negative ones. Without this, the next two are only as good as such a ring allows.
  void reconcile(std::vector<float> heights_m);
  // Each moves the heights one way only, and by the least that it can.
  void lower(std::span<float> heights_m) const;
  void raise(std::span<float> heights_m) const;
  // Moves them both ways, toward the least sum of each move squared over its `give`.
  void fit(std::span<float> heights_m, std::span<const float> give,
           std::span<const float> floors_m);

  std::span<const Limit> limits() const { return limits_; }

 private:
  // The limits that start, or that end, at each height.
  struct Index {
    std::vector<uint32_t> starts;
    std::vector<uint32_t> limits;
  };

  Index index_by(uint32_t Limit::* end, size_t heights) const;
  void spread(std::span<float> heights_m, bool upward, const auto& before_moving) const;
  void share_out(std::span<float> heights_m, std::span<const float> give,
                 std::span<const float> floors_m);
  void loosen(std::span<const uint32_t> ring);

  std::vector<Limit> limits_;
  Index by_from_;
  Index by_to_;
};

}  // namespace lowbeam
