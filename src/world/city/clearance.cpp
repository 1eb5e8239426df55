#include "world/city/clearance.hpp"

#include <algorithm>

#include "world/region.hpp"

namespace lowbeam {
namespace {

constexpr float least_margin_m = 0.7f;  // beyond the asphalt, which leaves room for a barrier
constexpr float widest_margin_m = 2.6f;
constexpr float bend_slack_m = 0.15f;
constexpr float corner_reach_m = 5;

// A straight stretch of a road's asphalt.
struct Swathe {
  Rectangle area;
  float pavement_m = 0;
  float top_m = 0;  // of the room that traffic needs
  bool passes_through = false;
};

bool is_in_the_way(const Edifice& edifice, float road_m) {
  return road_m + headroom_m > edifice.base_m &&
         road_m - deck_depth_m < edifice.eaves_m() + edifice.most_rise_m;
}

std::vector<uint32_t> samples_by(const Edifice& edifice, const RoadGraph& roads) {
  constexpr float spare_m = widest_margin_m + corner_reach_m;
  const Rectangle& frame = edifice.frame;
  std::vector<uint32_t> found;
  roads.for_each_near(
      frame.centre, length(frame.half_m) + roads.widest_m() + spare_m, [&](uint32_t i, float) {
        const RoadSample& sample = roads.samples()[i];
        if (frame.edge_distance(sample.position) < roads.profile_at(i).half_width_m() + spare_m &&
            is_in_the_way(edifice, sample.height_m)) {
          found.push_back(i);
        }
      });
  std::ranges::sort(found);
  return found;
}

// How many of `run`, from its first, lie along one line.
size_t count_straight(const RoadGraph& roads, std::span<const uint32_t> run) {
  const std::span samples = roads.samples();
  const RoadSample& first = samples[run[0]];
  size_t count = 1;
  for (; count < run.size() && run[count] == run[0] + count; ++count) {
    const RoadSample& last = samples[run[count]];
    const auto strays = [&](uint32_t i) {
      return distance_to_segment(samples[i].position, first.position, last.position) > bend_slack_m;
    };
    if (last.road != first.road || std::ranges::any_of(run.first(count), strays)) break;
  }
  return count;
}

Swathe swathe_along(const Edifice& edifice, const RoadGraph& roads, std::span<const uint32_t> run) {
  const RoadSample& first = roads.samples()[run.front()];
  const RoadSample& last = roads.samples()[run.back()];
  const RoadProfile& profile = roads.profile_at(run[0]);
  Swathe swathe{strip_between(first.position - first.forward * sample_spacing_m,
                              last.position + last.forward * sample_spacing_m,
                              profile.half_width_m() + bend_slack_m),
                first.level == Level::Ground ? profile.pavement_m : 0, -INFINITY};
  for (const uint32_t i : run) {
    const RoadSample& sample = roads.samples()[i];
    swathe.top_m = std::max(swathe.top_m, sample.height_m + headroom_m);
    swathe.passes_through = swathe.passes_through || sample.level == Level::Tunnel ||
                            edge_distance(edifice.outline, sample.position) < -1;
  }
  return swathe;
}

// A junction's asphalt swings out from its roads at each corner.
void add_corners(const Junction& junction, std::vector<Swathe>& swathes) {
  constexpr float half_width_m = 1.5f;
  for (const Arm& arm : junction.arms) {
    for (size_t i = 0; i + 3 < arm.kerb.size(); i += 3) {
      if (distance(arm.kerb[i], arm.kerb[i + 3]) < 0.5f) continue;
      Rectangle area = strip_between(arm.kerb[i], arm.kerb[i + 3], half_width_m);
      const Vec2 aside = left_of(area.forward);
      area.centre +=
          aside * std::copysign(half_width_m, dot(junction.position - area.centre, aside));
      area.half_m.y += 0.5f;
      swathes.push_back({area, 1.2f, junction.height_m + headroom_m});
    }
  }
}

std::vector<Swathe> swathes_by(const Edifice& edifice, const RoadGraph& roads) {
  const std::vector<uint32_t> near = samples_by(edifice, roads);
  std::vector<Swathe> swathes;
  for (std::span rest = near; !rest.empty();) {
    const size_t count = count_straight(roads, rest);
    swathes.push_back(swathe_along(edifice, roads, rest.first(count)));
    rest = rest.subspan(count);
  }
  std::vector<uint32_t> junctions;
  for (const uint32_t i : near) {
    const uint32_t junction = roads.samples()[i].junction;
    if (junction == no_junction || std::ranges::count(junctions, junction) > 0) continue;
    junctions.push_back(junction);
    add_corners(roads.junctions()[junction], swathes);
  }
  return swathes;
}

bool is_sliver(const Ring& ring) {
  float girth_m = 0;
  for (size_t i = 0; i < ring.size(); ++i)
    girth_m += distance(ring[i], ring[(i + 1) % ring.size()]);
  const float area_m2 = area_of(ring);
  return area_m2 >= 0 && area_m2 < 0.35f * girth_m;
}

Rings without(Rings rings, std::span<const Swathe> swathes, float most_margin_m) {
  float nudge_m = 0;  // keeps the sides of one road's swathes out of line with each other
  for (const Swathe& swathe : swathes) {
    nudge_m = wrap(nudge_m + 0.017f, 0.06f);
    Rectangle area = swathe.area;
    area.half_m.x += std::clamp(swathe.pavement_m, least_margin_m, most_margin_m) + nudge_m;
    subtract(rings, area);
  }
  std::erase_if(rings, is_sliver);
  return tidied(std::move(rings), 0.3f);
}

}  // namespace

bool clear_roads(Edifice& edifice, const RoadGraph& roads) {
  std::vector<Swathe> swathes = swathes_by(edifice, roads);
  std::erase_if(swathes, [&](const Swathe& swathe) {
    Rectangle area = swathe.area;
    area.half_m.x += widest_margin_m;
    return !area.overlaps(edifice.frame);
  });
  if (swathes.empty()) return false;

  // Those that it can span go last.
  const auto grazes = [&](const Swathe& swathe) {
    if (edifice.kind == BuildingKind::Canopy) return swathe.top_m > edifice.eaves_m() + 1;
    return !swathe.passes_through || swathe.top_m + 2.5f > edifice.eaves_m();
  };
  const auto spanned = std::ranges::stable_partition(swathes, grazes);
  const std::span grazing(swathes.begin(), spanned.begin());
  const float whole_m2 = area_of(edifice.outline);
  Rings upper = without(edifice.outline, grazing, widest_margin_m);
  if (area_of(upper) < 0.6f * whole_m2) upper = without(edifice.outline, grazing, least_margin_m);
  edifice.outline = std::move(upper);
  if (spanned.empty()) return true;

  Rings piers = without(edifice.outline, spanned, least_margin_m);
  if (piers.empty()) {
    edifice.outline.clear();
  } else if (area_of(piers) < area_of(edifice.outline) - 1) {
    edifice.passage = {std::move(piers), std::ranges::max(spanned, {}, &Swathe::top_m).top_m};
  }
  return true;
}

}  // namespace lowbeam
