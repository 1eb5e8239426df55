#include "world/city/yards.hpp"

#include "world/city/edifice.hpp"
#include "world/city/furnisher.hpp"

namespace lowbeam {
namespace {

constexpr float bay_m = 2.6f;
constexpr float wall_piece_m = 14;
constexpr float wall_half_m = 0.25f;

class Fencer {
 public:
  Fencer(const World& world, FenceKind kind, const House* owner)
      : world_(&world), kind_(kind), owner_(owner) {}

  void add(Vec2 from, Vec2 to) {
    const int count = static_cast<int>(std::ceil(distance(from, to) / bay_m));
    std::optional<Vec3> before = post_at(from);
    for (int i = 1; i <= count; ++i) {
      const std::optional<Vec3> after = post_at(mix(from, to, ratio(i, count)));
      if (before && after && std::abs(before->y - after->y) < 0.8f * bay_m) {
        bays.push_back({kind_, *before, *after});
      }
      before = after;
    }
  }

  std::vector<FenceBay> bays;

 private:
  std::optional<Vec3> post_at(Vec2 spot) const {
    const GroundPoint there = world_->ground.at(spot);
    const Vec3 foot = at_height(spot, there.height_m);
    const bool is_on_pavement = owner_ != nullptr && there.pavement_edge_m < -1;
    if (there.depth_m() > 0 || is_on_pavement || world_->roads().asphalt_distance(foot, 2) < 0.9f ||
        distance_to_building(*world_, spot, 0.1f) < 0) {
      return std::nullopt;
    }
    return foot;
  }

  const World* world_;
  FenceKind kind_;
  const House* owner_;
};

// A slab within each wall, in pieces that tiles can share out.
void add_walls(const Rings& rings, float bottom_m, float top_m, const auto& keep) {
  for_each_edge(rings, [&](Vec2 from, Vec2 to) {
    const Vec2 along = normalize(to - from);
    const Vec2 inward = left_of(along) * wall_half_m;
    const int pieces = static_cast<int>(std::ceil(distance(from, to) / wall_piece_m));
    for (int i = 0; i < pieces; ++i) {
      keep({strip_between(mix(from, to, ratio(i, pieces)) + inward,
                          mix(from, to, ratio(i + 1, pieces)) + inward, wall_half_m),
            bottom_m, top_m});
    }
  });
}

void add_solids(const Edifice& edifice, const auto& keep) {
  const float bottom_m = edifice.base_m - 0.5f;
  if (edifice.kind == BuildingKind::Canopy) {
    for (const Vec2 post : posts_of(edifice)) {
      keep({{.centre = post, .half_m = Vec2{canopy_post_half_m}}, bottom_m, edifice.eaves_m()});
    }
    return;
  }
  const Rectangle& frame = edifice.frame;
  const bool is_box = area_of(edifice.on_ground()) > 3.99f * frame.half_m.x * frame.half_m.y;
  if (is_box && length(frame.half_m) < built_solid_reach_m) {
    keep({frame, bottom_m, edifice.eaves_m()});
    return;
  }
  add_walls(edifice.on_ground(), bottom_m, edifice.eaves_m(), keep);
  if (edifice.passage) {
    add_walls(edifice.outline, edifice.passage->top_m, edifice.eaves_m(), keep);
  }
}

}  // namespace

std::vector<FenceBay> fence_of(const World& world, const Built::Entry& entry) {
  if (entry.list == Built::List::Fences) {
    const FenceRun& run = world.built->fences()[entry.index];
    Fencer fencer(world, run.kind, nullptr);
    fencer.add(run.from, run.to);
    return std::move(fencer.bays);
  }
  if (entry.list != Built::List::Houses) return {};
  const House& house = world.built->houses()[entry.index];
  if (!house.fence) return {};
  Fencer fencer(world, *house.fence, &house);
  const float inset_m = fence_sections_m[static_cast<size_t>(*house.fence)].x;
  const Ring corners =
      ring_of({house.plot.centre, house.plot.forward, house.plot.half_m - inset_m});
  const Vec2 gate = house.gate() - house.plot.forward * inset_m;
  const Vec2 half_gate = left_of(house.plot.forward) * gate_half_m;
  fencer.add(corners[0], gate - half_gate);
  fencer.add(gate + half_gate, corners[1]);
  for (size_t i = 1; i < 4; ++i) fencer.add(corners[i], corners[(i + 1) % 4]);
  return std::move(fencer.bays);
}

std::optional<Furnishing> lamp_of(const World& world, const Built::Entry& entry) {
  if (entry.list != Built::List::Lamps) return std::nullopt;
  const LampSpec& lamp = world.built->lamps()[entry.index];
  if (refusal_of_post(world.ground, lamp.at) != Refusal::None) return std::nullopt;
  const RoadGraph& roads = world.roads();
  const Vec2 to_road = roads.samples()[roads.nearest_sample(lamp.at)].position - lamp.at;
  const bool is_tall = lamp.kind == LampKind::Street;
  return Furnishing{is_tall ? Furniture::StreetLamp : Furniture::Lantern,
                    standing(lamp.at, world.ground.height(lamp.at) - 0.05f, to_road),
                    is_tall ? sodium_lamp : warm_lamp};
}

std::vector<Mass> built_solids_in(const World& world, Int2 tile) {
  const Square square{tile};
  std::vector<Mass> solids;
  const auto keep = [&](const Mass& mass) {
    if (square.holds(mass.footprint.centre)) solids.push_back(mass);
  };
  world.built->for_each_over(square.low(), square.low() + tile_m, [&](const Built::Entry& entry) {
    if (const std::optional<Edifice> edifice = settle(world, entry)) add_solids(*edifice, keep);
    for (const auto& [kind, from, to] : fence_of(world, entry)) {
      const Vec2 section_m = fence_sections_m[static_cast<size_t>(kind)];
      keep({strip_between(on_map(from), on_map(to), section_m.x), std::min(from.y, to.y) - 0.3f,
            std::max(from.y, to.y) + section_m.y});
    }
    if (const std::optional<Furnishing> lamp = lamp_of(world, entry)) {
      const Vec3 half_m = kind_of(lamp->kind).half_m;
      const Vec3 foot = lamp->pose.position;
      keep({{.centre = on_map(foot), .half_m = on_map(half_m)}, foot.y, foot.y + 2 * half_m.y});
    }
  });
  return solids;
}

}  // namespace lowbeam
