#include "world/road_surfaces.hpp"

#include <algorithm>
#include <numeric>

#include "world/road_crossings.hpp"

namespace lowbeam {
namespace {

constexpr float twist_m = 14;  // from a junction's plane to the road's own surface
constexpr float approach_m = 40;
constexpr float steepest_plane = 0.17f;

struct Plane {
  Vec2 centre{0};
  float height_m = 0;
  Vec2 slope{0};

  float height_at(Vec2 point) const { return height_m + dot(slope, point - centre); }
};

// By least squares. Across points that lie in a line, it is level.
Plane plane_through(std::span<const Vec3> points) {
  Vec3 middle{0};
  for (const Vec3 point : points) middle += point - points[0];
  middle = points[0] + middle / static_cast<float>(points.size());
  Vec3 moments{4, 0, 4};  // xx, xz, zz
  Vec2 lean{0};
  for (const Vec3 point : points) {
    const Vec3 offset = point - middle;
    moments += Vec3{offset.x * offset.x, offset.x * offset.z, offset.z * offset.z};
    lean += on_map(offset) * offset.y;
  }
  const Vec2 slope =
      Vec2{lean.x * moments.z - lean.y * moments.y, lean.y * moments.x - lean.x * moments.y} /
      (moments.x * moments.z - square(moments.y));
  return {on_map(middle), middle.y, slope / std::max(length(slope) / steepest_plane, 1.0f)};
}

// Junctions with next to no road between them share a plane. Gives the first of each one's group.
std::vector<uint32_t> group_junctions(const RoadGraph& roads) {
  constexpr float least_road_m = 6;
  constexpr float widest_group_m = 45;
  std::vector<uint32_t> firsts(roads.junctions().size());
  std::iota(firsts.begin(), firsts.end(), 0);
  const auto first_of = [&](uint32_t junction) {
    while (firsts[junction] != junction) junction = firsts[junction];
    return junction;
  };
  for (const Link& link : roads.links()) {
    if (link.from.junction == no_junction || link.to.junction == no_junction ||
        link.to.mouth_m - link.from.mouth_m > least_road_m) {
      continue;
    }
    const uint32_t a = first_of(link.from.junction);
    const uint32_t b = first_of(link.to.junction);
    if (distance(roads.junctions()[a].position, roads.junctions()[b].position) < widest_group_m) {
      firsts[std::max(a, b)] = std::min(a, b);
    }
  }
  for (uint32_t& first : firsts) first = firsts[first];
  return firsts;
}

class Surfacer {
 public:
  Surfacer(const RoadGraph& roads, std::vector<float> heights_m)
      : roads_(&roads),
        groups_(group_junctions(roads)),
        heights_m_(std::move(heights_m)),
        crowding_(heights_m_.size()) {}

  void round_crests(int passes) { blur(heights_m_, passes); }
  void match_neighbours();
  void fit_planes();
  void flatten_junctions();
  void round_mouths();
  void finish(RoadGraph& roads, const RoadStyle& style);

 private:
  struct Hold {
    const Plane* plane = nullptr;
    float past_m = INFINITY;  // its mouth
    float room_m = 1;         // from there to the other mouth
    uint32_t mouth = 0;       // the nearest sample

    // Of the plane in the road's bank. Those of a link's two ends add up to at most one.
    float share() const { return ease(std::min(room_m, twist_m), 0, past_m); }
  };

  void blur(std::vector<float>& values, int passes) const;
  std::array<Hold, 2> holds_on(const RoadSample& sample) const;
  float grade_at(uint32_t sample) const;

  const RoadGraph* roads_;
  std::vector<uint32_t> groups_;
  std::vector<Plane> planes_;  // by group
  std::vector<float> heights_m_;
  std::vector<float> crowding_;  // above zero near where a road runs into another
};

// Along each road. An open one keeps its ends.
void Surfacer::blur(std::vector<float>& values, int passes) const {
  for (const Road& road : roads_->roads()) {
    const std::span<float> own = std::span(values).subspan(road.first_sample, road.sample_count);
    const size_t ends = road.closed ? 0 : 1;
    for (int pass = 0; pass < passes; ++pass) {
      const float first = own.front();
      float before = road.closed ? own.back() : first;
      for (size_t i = ends; i < own.size() - ends; ++i) {
        const float here = own[i];
        own[i] += ((before - here) + ((i + 1 < own.size() ? own[i + 1] : first) - here)) / 3;
        before = here;
      }
    }
  }
}

float Surfacer::grade_at(uint32_t sample) const {
  const uint32_t before = roads_->step(sample, -1);
  const uint32_t after = roads_->step(sample, 1);
  const float run_m = roads_->roads()[roads_->samples()[sample].road].spacing_m *
                      (before == no_sample || after == no_sample ? 1.0f : 2.0f);
  return (heights_m_[after == no_sample ? sample : after] -
          heights_m_[before == no_sample ? sample : before]) /
         run_m;
}

// Where two roads' asphalt touches, each goes half way to the other.
void Surfacer::match_neighbours() {
  std::vector<float> shifts_m(heights_m_.size());
  std::vector<float> touching(heights_m_.size());
  for (uint32_t i = 0; i < heights_m_.size(); ++i) {
    const RoadSample& sample = roads_->samples()[i];
    if (!planes_.empty() && crowding_[i] == 0) continue;
    float count = 0;
    for_each_neighbour(*roads_, sample, 0.5f, [&](uint32_t k, float) {
      const RoadSample& other = roads_->samples()[k];
      if (!is_abreast(other, sample.position) ||
          (sample.junction != no_junction && other.junction != no_junction &&
           groups_[sample.junction] == groups_[other.junction])) {
        return;
      }
      const float step_m = heights_m_[k] - heights_m_[i] +
                           grade_at(k) * dot(sample.position - other.position, other.forward);
      if (std::abs(step_m) > 2.5f ||
          (other.junction != no_junction && std::abs(dot(sample.left(), other.forward)) > 0.5f))
        return;
      shifts_m[i] += step_m / 2;
      ++count;
    });
    if (count == 0) continue;
    shifts_m[i] /= count;
    touching[i] = 1;
  }
  blur(shifts_m, 4);
  blur(touching, 4);
  for (size_t i = 0; i < heights_m_.size(); ++i) {
    heights_m_[i] += shifts_m[i] / std::max(touching[i], 0.7f);
    crowding_[i] = std::max(crowding_[i], touching[i]);
  }
}

void Surfacer::fit_planes() {
  std::vector<std::vector<Vec3>> points(groups_.size());
  for (size_t i = 0; i < groups_.size(); ++i) {
    for (const Arm& arm : roads_->junctions()[i].arms) {
      for (const float at_m : {arm.at_m, arm.stop_at_m()}) {
        const uint32_t sample = roads_->sample_at({arm.road, at_m});
        points[groups_[i]].push_back(
            at_height(roads_->samples()[sample].position, heights_m_[sample]));
      }
    }
  }
  planes_.resize(groups_.size() + 1);
  for (size_t i = 0; i < groups_.size(); ++i) {
    if (!points[i].empty()) planes_[i] = plane_through(points[i]);
  }
}

// Of the junctions at the two ends of a sample's link.
std::array<Surfacer::Hold, 2> Surfacer::holds_on(const RoadSample& sample) const {
  const Road& road = roads_->roads()[sample.road];
  const Link& link = roads_->links()[sample.link];
  float at_m = sample.along_m;
  if (road.closed && at_m < link.from.at_m - road.spacing_m) at_m += road.length_m;
  const float room_m = std::max(link.to.mouth_m - link.from.mouth_m, 0.1f);
  const auto hold = [&](const Link::End& end, float past_m) {
    if (end.junction == no_junction) return Hold{&planes_.back()};
    return Hold{&planes_[groups_[end.junction]], past_m, room_m,
                roads_->sample_at({sample.road, end.mouth_m})};
  };
  return {hold(link.from, at_m - link.from.mouth_m), hold(link.to, link.to.mouth_m - at_m)};
}

// Puts each junction in its plane, and brings its roads to the height of its mouths.
void Surfacer::flatten_junctions() {
  const std::vector<float> before_m = heights_m_;
  for (size_t i = 0; i < heights_m_.size(); ++i) {
    const RoadSample& sample = roads_->samples()[i];
    for (const Hold& hold : holds_on(sample)) {
      if (hold.past_m <= 0) {
        heights_m_[i] = hold.plane->height_at(sample.position);
        break;
      }
      const float miss_m =
          hold.plane->height_at(roads_->samples()[hold.mouth].position) - before_m[hold.mouth];
      heights_m_[i] += miss_m * ramp(std::min(hold.room_m, approach_m), 0, hold.past_m);
    }
  }
}

// Takes up the change of grade at each mouth, with a cubic that is nothing at either of its ends.
void Surfacer::round_mouths() {
  const std::vector<float> before_m = heights_m_;
  for (size_t i = 0; i < heights_m_.size(); ++i) {
    const RoadSample& sample = roads_->samples()[i];
    int way = -1;
    for (const Hold& hold : holds_on(sample)) {
      way = -way;
      const float reach_m = std::min(hold.room_m, twist_m);
      const uint32_t further = roads_->step(hold.mouth, 2 * way);
      if (hold.past_m <= 0 || hold.past_m >= reach_m || further == no_sample) continue;
      const float kink =
          (hold.plane->height_at(roads_->samples()[further].position) - before_m[further]) /
          (2 * sample_spacing_m);
      heights_m_[i] += kink * hold.past_m * square(1 - hold.past_m / reach_m);
    }
  }
}

void Surfacer::finish(RoadGraph& roads, const RoadStyle& style) {
  blur(crowding_, 20);
  for (uint32_t i = 0; i < heights_m_.size(); ++i) {
    const RoadSample& sample = roads.samples()[i];
    float bank = 0;
    if (!roads.profile_at(i).is_urban()) {
      bank = bank_of_bend(roads, i, style) * ease(14, 60, sample.junction_m) *
             ease(0.3f, 0, crowding_[i]);
    }
    const float own_bank = bank;
    float grade = grade_at(i);
    for (const Hold& hold : holds_on(sample)) {
      bank += hold.share() * (dot(hold.plane->slope, sample.left()) - own_bank);
      if (hold.past_m <= 0) grade = dot(hold.plane->slope, sample.forward);
    }
    roads.set_surface(i, heights_m_[i], grade, bank);
  }
}

}  // namespace

// A spline's curvature jumps at its control points, which would twist the road.
float bank_of_bend(const RoadGraph& roads, uint32_t sample, const RoadStyle& style) {
  constexpr float bank_per_curvature_m = 7;  // full bank at a radius of about 100 m
  constexpr int easing_samples = 8;
  float curvature = 0;
  for (int k = -easing_samples; k <= easing_samples; ++k) {
    const uint32_t other = roads.step(sample, k);
    if (other != no_sample) curvature += roads.samples()[other].curvature;
  }
  curvature /= 2 * easing_samples + 1;
  return std::clamp(-curvature * bank_per_curvature_m, -style.max_bank, style.max_bank);
}

void lay_surfaces(RoadGraph& roads, const RoadStyle& style, std::vector<float> heights_m) {
  Surfacer surfacer(roads, std::move(heights_m));
  surfacer.round_crests(12);
  for (int pass = 0; pass < 4; ++pass) {
    surfacer.match_neighbours();
    surfacer.round_crests(2);
    surfacer.fit_planes();
    surfacer.flatten_junctions();
  }
  surfacer.round_mouths();
  surfacer.finish(roads, style);
}

}  // namespace lowbeam
