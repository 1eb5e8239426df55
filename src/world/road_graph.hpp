#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"
#include "world/junction.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

inline constexpr float sample_spacing_m = 2.4f;

enum class Level : uint8_t {
  Ground,
  Deck,     // raised or over water, between barriers; solid below where it is too low to pass under
  Cutting,  // sunk between walls, and open to the sky
  Tunnel,
};

inline constexpr float headroom_m = 5;  // in a tunnel, and the least under a deck that spans a road
inline constexpr float deck_depth_m =
    1.5f;  // from a deck's surface to its underside; a tunnel's roof too

// A point on a centreline, with the plane of the road's surface there.
struct RoadSample {
  Vec2 position{0};
  Vec2 forward{0, 1};
  float height_m = 0;
  float grade = 0;       // rise over run, forward
  float bank = 0;        // rise over run, to the left
  float curvature = 0;   // 1/m, positive in a left-hand bend
  float along_m = 0;     // from the road's first point
  float junction_m = 0;  // straight to the nearest on a country road, up to `far_from_junctions_m`
  uint32_t road = 0;
  uint32_t link = 0;
  uint32_t junction = no_junction;  // the one whose asphalt it lies on
  Level level = Level::Ground;
  Passage passage;  // what the file asked for; `level` is what was built

  Vec2 left() const { return left_of(forward); }
  float surface_height(Vec2 point) const {
    return height_m + grade * dot(point - position, forward) + bank * dot(point - position, left());
  }
};

inline constexpr float far_from_junctions_m = 250;

struct Road {
  uint32_t first_sample = 0;
  uint32_t sample_count = 0;
  float length_m = 0;
  float spacing_m = 0;  // `sample_spacing_m`, stretched so that the samples fit the length
  bool closed = false;
  RoadProfile profile;

  bool is_roundabout() const { return closed && profile.is_one_way(); }
};

inline constexpr uint32_t no_sample = UINT32_MAX;

class RoadGraph {
 public:
  // Lays the roads out on the map, over ground at height zero. Throws InputError where they are too
  // dense.
  explicit RoadGraph(std::span<const RoadSpec> specs, bool drives_on_left = false);

  void set_surface(uint32_t sample, float height_m, float grade, float bank);
  void set_level(uint32_t sample, Level level);
  // At the junction nearest to each point, and at no others.
  void set_signals(std::span<const Vec2> points);

  std::span<const Road> roads() const { return roads_; }
  std::span<const RoadSample> samples() const { return samples_; }
  std::span<const Junction> junctions() const { return junctions_; }
  std::span<const Link> links() const { return links_; }
  float total_length_m() const;
  const RoadProfile& profile_at(uint32_t sample) const {
    return roads_[samples_[sample].road].profile;
  }
  float widest_m() const { return widest_m_; }  // the greatest half width
  bool has_levels() const { return has_levels_; }

  // Between samples. Like `sample_at`, it wraps round a closed road and stops at an open one's
  // ends.
  RoadSample at(RoadPlace place) const;
  // 1 where traffic keeps left and -1 where it keeps right.
  float kerb_side() const { return kerb_side_; }
  // On the road's surface. `direction` is 1 along the road or -1 against it; lane 0 is by the kerb.
  Vec3 lane_centre(RoadPlace place, int direction, int lane) const;
  // Whether a car that comes in by one arm may leave by another: with the flow, and no hairpin.
  bool allows_turn(const Arm& in, const Arm& out) const;
  // From a point to the asphalt that a sample stands for; negative on it.
  float edge_distance(uint32_t sample, Vec2 point) const;

  // The sample nearest to a place, which wraps round a closed road and stops at an open one's ends.
  uint32_t sample_at(RoadPlace place) const;
  // `count` samples further along the same road, or `no_sample` past its end.
  uint32_t step(uint32_t sample, int count) const;
  // The junction whose centre a sample is the nearest to, if any.
  const Junction* junction_at(uint32_t sample) const;

  uint32_t nearest_sample(Vec2 point) const;
  // To the nearest centreline, up to `limit_m`.
  float distance_to_road(Vec2 point, float limit_m) const;

  // To the asphalt of any road or junction at about the point's height, up to `limit_m`; negative
  // on it. Real roads run into each other, so whatever stands beside one asks this first.
  float asphalt_distance(Vec3 point, float limit_m) const;

  // Calls `visit(index, distance squared)` for each sample within reach, in a fixed order.
  void for_each_near(Vec2 point, float reach_m, const auto& visit) const {
    const Int2 low = glm::max(cell_of(point - reach_m, cell_m) - first_cell_, 0);
    const Int2 high = glm::min(cell_of(point + reach_m, cell_m) - first_cell_, cells_ - 1);
    if (low.x > high.x) return;
    for (int row = low.y; row <= high.y; ++row) {
      const uint32_t end = cell_starts_[row * cells_.x + high.x + 1];
      for (uint32_t i = cell_starts_[row * cells_.x + low.x]; i < end; ++i) {
        const float squared = length_squared(by_cell_[i].position - point);
        if (squared < square(reach_m)) visit(by_cell_[i].sample, squared);
      }
    }
  }

 private:
  struct IndexEntry {
    Vec2 position;
    uint32_t sample;
  };
  static constexpr float cell_m = 16;

  std::vector<float> add_road(const RoadSpec& spec);
  void raise_road(const RoadSpec& spec, std::span<const float> points_m);
  void add_links(uint32_t road, std::span<const Link::End> stops);
  void shape_junctions();
  void shape_junction(uint32_t index);
  void measure_curvature();
  void build_index();
  void measure_junction_distances();

  std::vector<Road> roads_;
  std::vector<RoadSample> samples_;
  std::vector<Junction> junctions_;
  std::vector<Link> links_;
  std::vector<uint32_t> junction_of_sample_;
  float kerb_side_;
  float widest_m_ = 0;
  bool has_levels_ = false;
  Int2 first_cell_{0};
  Int2 cells_{0};
  std::vector<uint32_t> cell_starts_;
  std::vector<IndexEntry> by_cell_;
};

// From a point to the stretch of centreline that a sample stands for.
inline float distance_to_stretch(const RoadSample& sample, Vec2 point) {
  const Vec2 offset = point - sample.position;
  const float past_end = std::max(0.0f, std::abs(dot(offset, sample.forward)) - sample_spacing_m);
  return length(Vec2{dot(offset, sample.left()), past_end});
}

}  // namespace lowbeam
