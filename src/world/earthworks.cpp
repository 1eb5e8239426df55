#include "world/earthworks.hpp"

#include <utility>

namespace lowbeam {
namespace {

constexpr float widest_verge_m = 5;
constexpr float least_verge_m = 2;
constexpr float longest_slope_m = 17;  // a deeper cut or fill is steeper instead
constexpr float shortest_slope_m = 5;
constexpr float run_per_rise = 2.2f;

// The place on a road that is straight across from a point, or else the end of a stretch.
struct Foot {
  const RoadSample* sample;
  float left_m;
  float ahead_m;     // of the sample
  float past_end_m;  // or zero
  float height_m;    // of the centreline's plane
  float bank;
};

// Gathers what each road near a point asks of the ground there.
class Works {
 public:
  Works(const RoadGraph& roads, const RoadStyle& style, GroundPoint& ground)
      : roads_(&roads), shoulder_m_(style.shoulder_m()), ground_(&ground) {}

  void add(const Foot& foot);
  void add_junction(const RoadSample& sample, Vec2 point);
  void finish();

 private:
  void add_ground_road(const Foot& foot, const RoadProfile& profile, float edge_m);
  void note_edge(const RoadProfile& profile, float edge_m);
  float verge_of(const RoadProfile& profile) const {
    return std::clamp((profile.is_urban() ? profile.pavement_m : shoulder_m_) + 0.5f, least_verge_m,
                      widest_verge_m);
  }

  const RoadGraph* roads_;
  float shoulder_m_;
  GroundPoint* ground_;
  uint32_t measured_ = no_junction;
  float nearest_m_ = INFINITY;
  float past_verge_m_ = INFINITY;
  float first_m_ = 0;  // heights are summed from this, to keep their precision
  float sum_m_ = 0;
  float total_weight_ = 0;
  float dug_m_ = 0;
  float cover_m_ = -INFINITY;
};

void Works::note_edge(const RoadProfile& profile, float edge_m) {
  ground_->asphalt_edge_m = std::min(ground_->asphalt_edge_m, edge_m);
  if (profile.pavement_m > 0) {
    ground_->pavement_edge_m = std::min(ground_->pavement_edge_m, edge_m - profile.pavement_m);
  }
  past_verge_m_ = std::min(past_verge_m_, edge_m - verge_of(profile));
}

// A road's weight soars on its verge, and again on its asphalt. So it keeps its own surface however
// close another is, and the step between the two is taken in whatever room there is.
void Works::add_ground_road(const Foot& foot, const RoadProfile& profile, float edge_m) {
  const float verge_m = verge_of(profile);
  const float fade = ramp(verge_m + longest_slope_m, verge_m + longest_slope_m / 2, edge_m);
  if (fade == 0) return;
  const float remoteness =
      0.02f + 0.12f * std::clamp(edge_m, 0.0f, verge_m) + std::max(edge_m - verge_m, 0.0f);
  const float weight =
      fade * square(1 + 3 * std::max(-edge_m, 0.0f)) / (square(remoteness) * remoteness);
  const float bed_m = profile.half_width_m() + verge_m + 3;
  const float height_m = foot.height_m + foot.bank * std::clamp(foot.left_m, -bed_m, bed_m);
  if (total_weight_ == 0) first_m_ = height_m;
  sum_m_ += (height_m - first_m_) * weight;
  total_weight_ += weight;
  note_edge(profile, edge_m);
  if (edge_m < nearest_m_) {
    nearest_m_ = edge_m;
    ground_->left_m = foot.left_m;
    ground_->along_m = foot.sample->along_m + foot.ahead_m;
    ground_->junction_m = foot.sample->junction_m;
  }
}

void Works::add(const Foot& foot) {
  const RoadProfile& profile = roads_->roads()[foot.sample->road].profile;
  const float aside_m = std::abs(foot.left_m) - profile.half_width_m();
  // The last sample stands for a stretch beyond it too.
  const float beyond_m = foot.past_end_m - sample_spacing_m;
  float edge_m = aside_m;
  if (foot.past_end_m > 0) {
    const float inside_m = mix(aside_m, 0.0f, saturate(foot.past_end_m / sample_spacing_m));
    edge_m =
        aside_m < 0 && beyond_m < 0 ? inside_m : length(glm::max(Vec2{aside_m, beyond_m}, 0.0f));
  }
  const float land_m = ground_->height_m;
  const float hold = ease(longest_slope_m, 3, edge_m);
  switch (foot.sample->level) {
    case Level::Ground:
      add_ground_road(foot, profile, edge_m);
      return;
    case Level::Deck:
      dug_m_ =
          std::max(dug_m_, (land_m - foot.height_m + 0.6f - std::max(edge_m - 2, 0.0f)) * hold);
      break;
    case Level::Tunnel:
      cover_m_ =
          std::max(cover_m_, foot.height_m + tunnel_depth_m - std::max(edge_m - 1.5f, 0.0f) * 0.7f -
                                 40 * square(1 - hold));
      return;
    case Level::Cutting:
      break;
  }
  // Nothing grows in a cutting, or up through a deck.
  if (foot.height_m - land_m < 30) {
    ground_->clearing_edge_m = std::min(ground_->clearing_edge_m, edge_m - 3);
  }
}

void Works::add_junction(const RoadSample& sample, Vec2 point) {
  if (std::exchange(measured_, sample.junction) == sample.junction) return;
  const Junction& junction = roads_->junctions()[sample.junction];
  if (length_squared(point - junction.position) > square(junction.radius_m + widest_verge_m))
    return;
  note_edge(roads_->roads()[sample.road].profile, junction.edge_distance(point));
}

void Works::finish() {
  float height_m = ground_->height_m - dug_m_;
  if (total_weight_ > 0) {
    const float road_m = first_m_ + sum_m_ / total_weight_;
    const float run_m =
        std::clamp(std::abs(height_m - road_m) * run_per_rise, shortest_slope_m, longest_slope_m);
    ground_->earthworks = ease(run_m, 0, past_verge_m_);
    height_m = mix(height_m, road_m, ground_->earthworks);
  }
  if (cover_m_ > height_m) height_m = mix(height_m, cover_m_, ramp(0, 3, past_verge_m_));
  ground_->height_m = height_m;
}

}  // namespace

void cut_and_fill(const RoadGraph& roads, const RoadStyle& style, Vec2 point, GroundPoint& ground) {
  Works works(roads, style, ground);
  const std::span<const RoadSample> samples = roads.samples();
  const float reach_m = roads.widest_m() + widest_verge_m + longest_slope_m + sample_spacing_m;
  roads.for_each_near(point, reach_m, [&](uint32_t i, float squared) {
    const RoadSample& sample = samples[i];
    if (sample.junction != no_junction && sample.level == Level::Ground && squared < 225) {
      works.add_junction(sample, point);
    }
    const float ahead_m = dot(point - sample.position, sample.forward);
    const Road& road = roads.roads()[sample.road];
    const int way = ahead_m >= 0 ? 1 : -1;
    uint32_t next = i + way;
    if (next - road.first_sample >= road.sample_count) next = roads.step(i, way);
    if (next == no_sample || samples[next].level != sample.level) {
      const float height_m = sample.height_m + sample.grade * std::clamp(ahead_m, -8.0f, 8.0f);
      works.add({&sample, dot(point - sample.position, sample.left()), ahead_m, std::abs(ahead_m),
                 height_m, sample.bank});
      return;
    }
    const RoadSample& after = samples[next];
    const float behind_m = dot(after.position - point, after.forward);
    // One test that nearly always passes is quicker than two that cannot be foreseen.
    if (std::min(static_cast<float>(way), behind_m) <= 0) return;
    const float left_m = dot(point - sample.position, sample.left());
    const float share = ahead_m / (ahead_m + behind_m);
    works.add({&sample, mix(left_m, dot(point - after.position, after.left()), share), ahead_m, 0,
               mix(sample.height_m, after.height_m, share), mix(sample.bank, after.bank, share)});
  });
  works.finish();
}

}  // namespace lowbeam
