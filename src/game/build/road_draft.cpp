#include "game/build/road_draft.hpp"

#include <algorithm>

namespace lowbeam::build {
namespace {

constexpr float unmoved_m = 1.5f;  // a point added to a spline shifts the rest about this much
constexpr float neighbourhood_m = 45;

RoadSpec spec_of(const DraftRoad& road) {
  RoadSpec spec = road.spec;
  for (const RoadNode& node : road.nodes) {
    spec.points.push_back(node.at);
    spec.rises_m.push_back(node.rise_m);
    spec.passages.push_back(node.passage);
  }
  if (std::ranges::count(spec.rises_m, 0.0f) == std::ssize(spec.points)) spec.rises_m.clear();
  if (std::ranges::count(spec.passages, Passage{}) == std::ssize(spec.points))
    spec.passages.clear();
  return spec;
}

// The centreline passes through each node in turn, so the first near pass is the node's own.
void measure_nodes(const RoadGraph& graph, uint32_t index, std::vector<RoadNode>& nodes) {
  const Road& road = graph.roads()[index];
  const std::span samples = graph.samples().subspan(road.first_sample, road.sample_count);
  size_t i = 0;
  for (RoadNode& node : nodes) {
    while (i + 1 < samples.size() && distance(samples[i].position, node.at) > road.spacing_m) ++i;
    node.along_m = samples[i].along_m + dot(node.at - samples[i].position, samples[i].forward);
  }
  nodes.front().along_m = 0;
  if (!road.closed) nodes.back().along_m = road.length_m;
}

bool runs_by(const RoadGraph& graph, Vec2 point, const auto& is_same_road) {
  bool found = false;
  graph.for_each_near(point, sample_spacing_m + unmoved_m, [&](uint32_t i, float) {
    const RoadSample& sample = graph.samples()[i];
    found = found || (is_same_road(sample.road) && distance_to_stretch(sample, point) < unmoved_m);
  });
  return found;
}

}  // namespace

std::optional<RoadSpot> spot_near(const RoadGraph& roads, Vec2 point, float within_m,
                                  const std::function<bool(const RoadSample&)>& accepts) {
  uint32_t nearest = no_sample;
  float least = INFINITY;
  roads.for_each_near(point, within_m + sample_spacing_m, [&](uint32_t i, float squared) {
    if (squared >= least || (accepts && !accepts(roads.samples()[i]))) return;
    least = squared;
    nearest = i;
  });
  if (nearest == no_sample) return std::nullopt;
  const RoadSample& sample = roads.samples()[nearest];
  const float ahead_m =
      std::clamp(dot(point - sample.position, sample.forward), -sample_spacing_m, sample_spacing_m);
  const RoadSample there = roads.at({sample.road, sample.along_m + ahead_m});
  const float distance_m = distance(point, there.position);
  if (distance_m > within_m) return std::nullopt;
  return RoadSpot{nearest, {sample.road, there.along_m}, there.position, distance_m};
}

std::optional<RoadSpot> road_under(const World& world, Vec2 point, float reach_m) {
  const RoadGraph& roads = world.roads();
  const auto spot = spot_near(roads, point, roads.widest_m() + reach_m);
  const bool is_on =
      spot && spot->distance_m < roads.profile_at(spot->sample).half_width_m() + reach_m;
  return is_on ? spot : std::nullopt;
}

DraftRoad& RoadDraft::take(uint32_t source) {
  const auto taken = std::ranges::find(roads, source, &DraftRoad::source);
  if (taken != roads.end()) return *taken;
  const RoadSpec& spec = world_->file.roads[source];
  DraftRoad& road = roads.emplace_back(DraftRoad{.spec = spec, .source = source});
  road.spec.points.clear();
  road.spec.rises_m.clear();
  road.spec.passages.clear();
  for (size_t i = 0; i < spec.points.size(); ++i) {
    road.nodes.push_back(
        {spec.points[i], spec.rises_m.empty() ? 0 : spec.rises_m[i], spec.passage(i)});
  }
  return road;
}

void RoadDraft::lay_out() {
  // Deleted roads go last, so that the rest have the same numbers here and in the graph.
  std::ranges::stable_sort(roads, {}, [](const DraftRoad& road) { return road.nodes.empty(); });
  std::vector<RoadSpec> specs;
  for (const DraftRoad& road : roads) {
    if (road.nodes.empty()) continue;
    RoadProfile& profile = specs.emplace_back(spec_of(road)).profile;
    if (!profile.is_urban()) profile.lane_m = world_->file.road_style.asphalt_width_m / 2;
  }
  graph_ = std::make_unique<RoadGraph>(specs);
  for (uint32_t i = 0; i < specs.size(); ++i) measure_nodes(*graph_, i, roads[i].nodes);
  is_new_.clear();
  for (const RoadSample& sample : graph_->samples()) {
    const DraftRoad& road = roads[sample.road];
    is_new_.push_back(road.is_changed &&
                      !runs_by(world_->roads(), sample.position,
                               [&](uint32_t other) { return other == road.source; }));
  }
}

void RoadDraft::take_neighbours() {
  constexpr uint32_t stride = 4;
  lay_out();
  const RoadGraph& all = world_->roads();
  std::vector<bool> is_near(all.roads().size());
  uint32_t count = 0;
  for (uint32_t i = 0; i < graph_->samples().size(); ++i) {
    if (!is_new(i) || count++ % stride != 0) continue;
    all.for_each_near(graph_->samples()[i].position, neighbourhood_m,
                      [&](uint32_t other, float) { is_near[all.samples()[other].road] = true; });
  }
  for (uint32_t road = 0; road < is_near.size(); ++road) {
    if (is_near[road]) take(road);
  }
  lay_out();
}

const RoadNode& RoadDraft::node_before(const RoadSample& sample) const {
  const std::vector<RoadNode>& nodes = roads[sample.road].nodes;
  const auto last = nodes.end() - (roads[sample.road].spec.closed ? 0 : 1);
  return *(
      std::ranges::upper_bound(nodes.begin() + 1, last, sample.along_m, {}, &RoadNode::along_m) -
      1);
}

// The place of `graph` nearest to one of the world's, on what became of its road if anything did.
RoadPlace RoadDraft::follow(RoadPlace place) const {
  const Vec2 spot = world_->roads().at(place).position;
  const auto found =
      spot_near(*graph_, spot, 2 * length(world_->file.size_m),
                [&](const RoadSample& sample) { return roads[sample.road].source == place.road; });
  if (found) return found->place;
  const RoadSample& nearest = graph_->samples()[graph_->nearest_sample(spot)];
  return {nearest.road, nearest.along_m};
}

void RoadDraft::finish(Plan& plan) const {
  const WorldFile& before = world_->file;
  std::vector<std::pair<uint32_t, RoadSpec>> changes;
  std::vector<uint32_t> slots;  // of each of `roads`, before deleted ones are taken out
  std::vector<bool> is_changed(before.roads.size());
  auto next_slot = static_cast<uint32_t>(before.roads.size());
  for (const DraftRoad& road : roads) {
    const bool is_extra = road.source == no_road || is_changed[road.source];
    slots.push_back(is_extra ? next_slot++ : road.source);
    if (!road.is_changed) continue;
    if (!is_extra) is_changed[road.source] = true;
    changes.emplace_back(slots.back(), spec_of(road));
  }
  std::vector<RoadPlace> places{before.spawn};
  for (const SiteSpec& site : before.sites) places.push_back(site.place);
  for (RoadPlace& place : places) {
    if (is_changed[place.road]) {
      place = follow(place);
      place.road = slots[place.road];
    }
    const uint32_t slot = place.road;
    for (const auto& [other, spec] : changes) {
      if (other < slot && spec.points.empty()) --place.road;
    }
  }
  plan.apply = [changes = std::move(changes), places = std::move(places),
                next_slot](WorldFile& file) {
    file.roads.resize(next_slot);
    for (const auto& [slot, spec] : changes) file.roads[slot] = spec;
    std::erase_if(file.roads, [](const RoadSpec& road) { return road.points.empty(); });
    file.spawn = places[0];
    for (size_t i = 0; i < file.sites.size(); ++i) file.sites[i].place = places[i + 1];
  };
  plan.extent = extent(is_changed);
}

// Of all road that is new, and all that has gone. `is_changed` is for each of the world's roads.
MapBox RoadDraft::extent(const std::vector<bool>& is_changed) const {
  MapBox extent;
  for (uint32_t i = 0; i < graph_->samples().size(); ++i) {
    if (is_new(i)) extent.hold(graph_->samples()[i].position, neighbourhood_m);
  }
  for (const RoadSample& sample : world_->roads().samples()) {
    if (!is_changed[sample.road]) continue;
    const auto is_same_road = [&](uint32_t road) { return roads[road].source == sample.road; };
    if (!runs_by(*graph_, sample.position, is_same_road)) {
      extent.hold(sample.position, neighbourhood_m);
    }
  }
  return extent;
}

}  // namespace lowbeam::build
