#include "game/build/editor.hpp"

#include "core/error.hpp"
#include "game/build/standing_things.hpp"
#include "world/city/lots.hpp"
#include "world/file_parts.hpp"

namespace lowbeam::build {
namespace {

constexpr MapBox everywhere{Vec2{-max_size_m}, Vec2{max_size_m}};

void widen(MapBox& box, const MapBox& other) {
  box = {glm::min(box.low, other.low), glm::max(box.high, other.high)};
}

// Of what a copy does not share.
size_t bytes_of(const WorldFile& file) {
  constexpr size_t per_list = 48;
  size_t bytes = sizeof(WorldFile) + file.sites.size() * sizeof(SiteSpec);
  const auto count = [&](const Rings& rings) {
    for (const std::vector<Vec2>& ring : rings) bytes += per_list + ring.size() * sizeof(Vec2);
  };
  for (const RoadSpec& road : file.roads) {
    bytes += sizeof(RoadSpec) + per_list + road.points.size() * 2 * sizeof(Vec2);
  }
  for (const WoodsPatch& patch : file.woods.patches) count(patch.outline);
  for (const LakeSpec& lake : file.water.lakes) count(lake.outline);
  for (const RiverSpec& river : file.water.rivers)
    bytes += per_list + river.points.size() * sizeof(Vec2);
  for (const DistrictSpec& district : file.city.districts) count(district.outline);
  for (const KitModel& piece : file.city.pieces)
    bytes += piece.corners.size() * sizeof(KitModel::Corner);
  for (const Rings* rings : {&file.water.sea, &file.city.water, &file.city.parks}) count(*rings);
  return bytes;
}

// Roads keep to easy grades, so one that is raised here may be raised a long way off too.
void add_regraded_roads(const World& before, const World& after, MapBox& extent) {
  constexpr uint32_t stride = 8;
  constexpr float earthworks_m = 50;
  const RoadGraph& old_roads = before.roads();
  const std::span samples = after.roads().samples();
  for (uint32_t i = 0; i < samples.size(); i += stride) {
    const RoadSample& sample = samples[i];
    bool is_same = false;
    old_roads.for_each_near(sample.position, sample_spacing_m, [&](uint32_t other, float) {
      const float was_m = old_roads.samples()[other].surface_height(sample.position);
      is_same = is_same || std::abs(was_m - sample.height_m) < 0.05f;
    });
    if (!is_same) extent.hold(sample.position, earthworks_m);
  }
}

std::shared_ptr<const World> with_land(const std::shared_ptr<const World>& world) {
  constexpr float most_road_m = 60'000;  // past this, fitting it to the land would slow each edit
  if (world->has_furniture() || world->roads().total_length_m() > most_road_m) return world;
  WorldFile file = world->file;
  file.woods.patches.emplace_back();  // with no outline
  return std::make_shared<const World>(build_world(std::move(file)));
}

}  // namespace

Editor::Editor(std::shared_ptr<const World> world, size_t budget_bytes)
    : world_(std::move(world)), shown_(with_land(world_)), budget_bytes_(budget_bytes) {
  plan_buildings(world_->file, world_->ground, &lots_);  // so that the first edit is quick too
}

Editor::Outcome Editor::outcome_of(const Plan& plan) const {
  if (!plan.can_apply()) return {.objection = plan.objection};
  WorldFile file = world_->file;
  plan.apply(file);
  if (!name.empty()) file.name = name;
  Outcome outcome{.extent = plan.extent.value_or(everywhere)};
  try {
    outcome.world =
        std::make_shared<const World>(build_world(std::move(file), world_.get(), &lots_));
  } catch (const InputError& error) {
    return {.objection =
                Objection{error.what(), (outcome.extent.low + outcome.extent.high) / 2.0f}};
  }
  outcome.shown = with_land(outcome.world);
  if (outcome.shown->has_land() != shown_->has_land()) {
    outcome.extent = everywhere;
  } else if (shown_->has_land()) {
    add_regraded_roads(*shown_, *outcome.shown, outcome.extent);
  }
  outcome.objection = check_outcome(*shown_, *outcome.shown, outcome.extent);
  return outcome;
}

std::optional<Objection> Editor::try_out(const Plan& plan) const {
  return outcome_of(plan).objection;
}

std::optional<Objection> Editor::commit(const Plan& plan, bool continues) {
  Outcome outcome = outcome_of(plan);
  if (outcome.objection || !outcome.world) return outcome.objection;
  undone_.clear();
  if (!continues || done_.empty()) done_.push_back({world_->file, {}, bytes_of(world_->file)});
  Step& step = done_.back();
  const bool is_further = step.extent.low != glm::min(step.extent.low, outcome.extent.low) ||
                          step.extent.high != glm::max(step.extent.high, outcome.extent.high);
  if (is_further) step.bytes += plan.bytes;
  widen(step.extent, outcome.extent);
  while (done_.size() > max_steps || (done_.size() > 1 && history_bytes() > budget_bytes_)) {
    done_.pop_front();
  }
  widen(changes_, outcome.extent);
  world_ = std::move(outcome.world);
  shown_ = std::move(outcome.shown);
  return std::nullopt;
}

void Editor::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  Step& step = from.back();
  auto world =
      std::make_shared<const World>(build_world(std::move(step.file), world_.get(), &lots_));
  to.push_back({world_->file, step.extent, step.bytes});
  widen(changes_, step.extent);
  from.pop_back();
  world_ = std::move(world);
  shown_ = with_land(world_);
}

void Editor::retract() {
  undo();
  undone_.clear();
}

size_t Editor::history_bytes() const {
  size_t bytes = 0;
  for (const auto* steps : {&done_, &undone_}) {
    for (const Step& step : *steps) bytes += step.bytes;
  }
  return bytes;
}

WorldFile blank_land() {
  return parse_world_file(R"({"version": 1, "name": "Land", "size_m": [2000, 2000],
    "roads": [{"points": [[0, -90], [0, 90]]}],
    "land": {"mountains": [{"wavelength_m": 1500, "height_m": 170}, {"wavelength_m": 500, "height_m": 40}]},
    "water": {"level_m": -6},
    "woods": {"keep_elsewhere": 0, "keep_beyond": 0.7, "boulders_per_hectare": 0},
    "fog": {"gloom": 0}, "sky": {"time": "10:30", "date": "2026-06-10"}})");
}

}  // namespace lowbeam::build
