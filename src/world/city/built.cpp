#include "world/city/built.hpp"

#include <numeric>

#include "core/error.hpp"
#include "world/city/outline.hpp"
#include "world/world.hpp"

namespace lowbeam {
namespace {

constexpr float fence_run_m = 20;
constexpr uint32_t most_over_a_tile = 1000;
constexpr size_t most_filings = 4'000'000;

}  // namespace

Built::Built(Shared<BuiltSpec> spec, std::vector<House> houses, std::vector<LampSpec> lamps)
    : spec_(std::move(spec)), houses_(std::move(houses)), lamps_(std::move(lamps)) {
  for (const FenceSpec& fence : spec_->fences) {
    for (size_t i = 1; i < fence.points.size(); ++i) {
      const Vec2 from = fence.points[i - 1];
      const Vec2 to = fence.points[i];
      const int runs = static_cast<int>(std::ceil(distance(from, to) / fence_run_m));
      for (int run = 0; run < runs; ++run) {
        fences_.push_back(
            {fence.kind, mix(from, to, ratio(run, runs)), mix(from, to, ratio(run + 1, runs))});
      }
    }
  }
  list_entries();
  if (!entries_.empty()) file_entries();
}

void Built::list_entries() {
  for (uint32_t i = 0; i < spec_->buildings.size(); ++i) {
    Entry entry{Vec2{INFINITY}, Vec2{-INFINITY}, List::Buildings, i};
    for_each_edge(spec_->buildings[i].outline, [&](Vec2 point, Vec2) {
      entry.low = glm::min(entry.low, point);
      entry.high = glm::max(entry.high, point);
    });
    if (entry.low.x < entry.high.x) entries_.push_back(entry);
  }
  for (uint32_t i = 0; i < houses_.size(); ++i) {
    const Rectangle& plot = houses_[i].plot;
    const Vec2 reach_m{plot.reach({1, 0}), plot.reach({0, 1})};
    entries_.push_back({plot.centre - reach_m, plot.centre + reach_m, List::Houses, i});
  }
  for (uint32_t i = 0; i < fences_.size(); ++i) {
    const FenceRun& run = fences_[i];
    entries_.push_back({glm::min(run.from, run.to), glm::max(run.from, run.to), List::Fences, i});
  }
  for (uint32_t i = 0; i < lamps_.size(); ++i) {
    entries_.push_back({lamps_[i].at, lamps_[i].at, List::Lamps, i});
  }
}

void Built::file_entries() {
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};
  for (const Entry& entry : entries_) {
    low = glm::min(low, entry.low);
    high = glm::max(high, entry.high);
  }
  first_tile_ = cell_of(low, tile_m);
  tiles_ = cell_of(high, tile_m) - first_tile_ + 1;
  covered_m2_.resize(static_cast<size_t>(tiles_.x) * tiles_.y);
  starts_.resize(covered_m2_.size() + 1);
  const auto for_each_start = [this](const Entry& entry, const auto& visit) {
    for_each_cell(cell_of(entry.low, tile_m), cell_of(entry.high, tile_m),
                  [&](Int2 tile) { visit(starts_[slot_of(tile)]); });
  };
  size_t filings = 0;
  for (const Entry& entry : entries_) {
    for_each_start(entry, [&](uint32_t& count) {
      if (++count <= most_over_a_tile && ++filings <= most_filings) return;
      throw InputError(
          "built: too much is heaped up near {:.0f}, {:.0f}; the limit is {} things "
          "over a square of {} m",
          entry.middle().x, entry.middle().y, most_over_a_tile, tile_m);
    });
    float& covered_m2 = covered_m2_[slot_of(cell_of(entry.middle(), tile_m))];
    if (entry.list == List::Buildings) {
      covered_m2 += std::abs(area_of(spec_->buildings[entry.index].outline[0]));
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  filed_.resize(filings);
  for (uint32_t i = 0; i < entries_.size(); ++i) {
    for_each_start(entries_[i], [&](uint32_t& start) { filed_[--start] = i; });
  }
}

bool Built::is_bare(const Square& square) const {
  const Int2 low = square.coordinates * (1 << square.level);
  const Int2 first = glm::max(low, first_tile_);
  const Int2 last = glm::min(low + (1 << square.level), first_tile_ + tiles_) - 1;
  for (int row = first.y; row <= last.y && first.x <= last.x; ++row) {
    if (starts_[slot_of({first.x, row})] != starts_[slot_of({last.x, row}) + 1]) return false;
  }
  return true;
}

float Built::distance_to(const Entry& entry, Vec2 point) const {
  if (entry.list == List::Houses) return houses_[entry.index].walls.edge_distance(point);
  if (entry.list != List::Buildings) return INFINITY;
  return edge_distance(spec_->buildings[entry.index].outline, point);
}

float Built::distance_to_walls(Vec2 point, float limit_m) const {
  float least_m = limit_m;
  for_each_over(point - limit_m, point + limit_m, [&](const Entry& entry) {
    least_m = std::min(least_m, distance_to(entry, point));
  });
  return least_m;
}

const Built::Entry* Built::standing_at(Vec2 point) const {
  const Entry* found = nullptr;
  for_each_over(point, point, [&](const Entry& entry) {
    if (found == nullptr && distance_to(entry, point) < 0) found = &entry;
  });
  return found;
}

bool Built::overlaps_walls(const Rectangle& area) const {
  const Vec2 reach_m{area.reach({1, 0}), area.reach({0, 1})};
  bool overlaps = false;
  for_each_over(area.centre - reach_m, area.centre + reach_m, [&](const Entry& entry) {
    if (entry.list == List::Houses)
      overlaps = overlaps || houses_[entry.index].walls.overlaps(area);
    if (overlaps || entry.list != List::Buildings) return;
    const Rings& outline = spec_->buildings[entry.index].outline;
    overlaps = contains(outline, area.centre);
    for_each_edge(outline, [&](Vec2 from, Vec2 to) {
      overlaps = overlaps || (from != to && area.overlaps(strip_between(from, to, 0)));
    });
  });
  return overlaps;
}

const House* Built::garden_at(Vec2 point) const {
  const House* found = nullptr;
  for_each_over(point, point, [&](const Entry& entry) {
    if (entry.list == List::Houses && houses_[entry.index].plot.edge_distance(point) < 0) {
      found = &houses_[entry.index];
    }
  });
  return found;
}

float Built::cover_at(Vec2 point) const {
  const Int2 middle = cell_of(point, tile_m);
  float covered_m2 = 0;
  for_each_cell(glm::max(middle - 1, first_tile_), glm::min(middle + 1, first_tile_ + tiles_ - 1),
                [&](Int2 tile) { covered_m2 += covered_m2_[slot_of(tile)]; });
  return covered_m2 / square(3 * tile_m);
}

float distance_to_building(const World& world, Vec2 point, float limit_m) {
  return std::min(world.city.distance_to_building(point, limit_m),
                  world.built->distance_to_walls(point, limit_m));
}

}  // namespace lowbeam
