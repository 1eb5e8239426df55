#include "world/city/edifice.hpp"

#include "core/random.hpp"
#include "world/city/clearance.hpp"
#include "world/world.hpp"

namespace lowbeam {
namespace {

using enum BuildingKind;

struct Custom {
  Vec2 town_storeys;  // the least and most, where a map does not say
  float pitch;
  float hipped_share;   // of pitched roofs
  int pitched_storeys;  // a higher block has a flat roof
};

constexpr std::array<Custom, vernacular_names.size()> customs{{{{4, 9}, 0.42f, 0.6f, 7},
                                                               {{2, 4.4f}, 0.85f, 0.45f, 5},
                                                               {{3, 5}, 0.75f, 0.15f, 5},
                                                               {{2, 6}, 0.66f, 0.3f, 2},
                                                               {{4, 13}, 0.45f, 0.7f, 2}}};

// By BuildingKind.
constexpr std::array storey_heights_m{3.0f, 2.9f, 3.1f, 3.1f, 3.6f,  4.2f,
                                      6.0f, 4.6f, 2.5f, 9.5f, 26.0f, 4.8f};

constexpr std::array lifts_m{0.0f, 0.4f, 1.0f, 1.0f, 1.0f, 0.1f,
                             0.1f, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f};

BuildingKind guess_kind(const BuildingSpec& spec, float area_m2, float bustle, Random& random) {
  const bool is_low = spec.storeys <= 2 && spec.height_m < 10;
  if (is_low && area_m2 < 32) return Shed;
  if (is_low && area_m2 < mix(260.0f, 60.0f, bustle)) return House;
  if (is_low && area_m2 > 900 && bustle < 0.55f) return Works;
  if ((spec.height_m > 45 || area_m2 > 1500) && random.chance(0.35f)) return Offices;
  return random.chance(0.75f * bustle) ? Shop : Flats;
}

int guess_storeys(const Edifice& edifice, float area_m2, const Custom& custom, Random& random) {
  if (edifice.kind == House) return area_m2 > 55 && random.chance(0.75f) ? 2 : 1;
  if (edifice.kind == Hall) return 2 + static_cast<int>(random.below(2));
  if (edifice.kind > Hall) return 1;
  const float size = ramp(80, 900, area_m2) * 0.55f + square(random.unit()) * 0.45f;
  const float in_town = mix(custom.town_storeys.x, custom.town_storeys.y, size);
  return static_cast<int>(std::round(mix(2.2f + 2 * size, in_town, edifice.bustle)));
}

RoofShape guess_roof(const Edifice& edifice, const Custom& custom, Random& random) {
  const float width_m = 2 * std::min(edifice.frame.half_m.x, edifice.frame.half_m.y);
  if (edifice.kind == Church || edifice.kind == Barn) return RoofShape::Gabled;
  const bool is_block = edifice.kind != House && edifice.kind != Shed;
  if (edifice.kind == Offices || edifice.kind >= Lighthouse ||
      (is_block &&
       (edifice.storeys > custom.pitched_storeys || random.chance(ramp(16, 60, width_m))))) {
    return RoofShape::Flat;
  }
  return edifice.kind != Works && random.chance(custom.hipped_share) ? RoofShape::Hipped
                                                                     : RoofShape::Gabled;
}

void shape(Edifice& edifice, const BuildingSpec& spec, Vernacular style) {
  const Custom& custom = customs[static_cast<size_t>(style)];
  Random random{edifice.seed};
  const float area_m2 = area_of(edifice.outline);
  const BuildingKind kind =
      spec.kind == Any ? guess_kind(spec, area_m2, edifice.bustle, random) : spec.kind;
  edifice.kind = kind;
  edifice.colour = spec.colour;
  edifice.storey_m = storey_heights_m[static_cast<size_t>(kind)];
  edifice.lift_m = lifts_m[static_cast<size_t>(kind)];
  edifice.storeys = spec.storeys;
  if (spec.storeys == 0) {
    edifice.storeys = spec.height_m > 0 ? static_cast<int>(spec.height_m / edifice.storey_m)
                                        : guess_storeys(edifice, area_m2, custom, random);
  }
  edifice.storeys = kind >= Church ? 1 : std::clamp(edifice.storeys, 1, 255);
  edifice.roof = spec.roof == RoofShape::Any ? guess_roof(edifice, custom, random) : spec.roof;
  if (kind >= Lighthouse) edifice.roof = RoofShape::Flat;
  if (edifice.roof != RoofShape::Flat) {
    edifice.pitch = kind == Works ? 0.22f : custom.pitch * random.between(0.92f, 1.2f);
    if (kind == Church) edifice.pitch += 0.25f;
    const float run_m = std::min(edifice.frame.half_m.x, edifice.frame.half_m.y);
    edifice.most_rise_m = std::min(edifice.pitch * run_m, kind == Church ? 9.0f : 5.5f);
  }
  if (spec.height_m > 0) {
    const float walls_m = spec.height_m - edifice.lift_m - edifice.most_rise_m;
    edifice.storey_m = std::max(2.2f, ratio(walls_m, edifice.storeys));
  }
}

// Rectangular, or with a front corner left out to make a wing.
Ring plan_of(const lowbeam::House& house) {
  const Vec2 half_m = house.walls.half_m;
  Ring ring;
  if (house.kind == HouseKind::Lighthouse) {
    for (int i = 0; i < 12; ++i) {
      ring.push_back(house.walls.centre + direction_of(ratio(i, 6) * pi) * half_m.x);
    }
    return ring;
  }
  if (house.kind != HouseKind::Villa && (house.kind != HouseKind::House || house.seed % 5 > 1)) {
    return ring_of(house.walls);
  }
  const float side = (house.seed & 64) == 0 ? 1 : -1;
  for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {0.22f, 1}, {0.22f, 0.5f}, {-1, 0.5f}}) {
    ring.push_back(point_on(house.walls, corner * half_m * Vec2{side, 1}));
  }
  return ring;
}

BuildingSpec spec_of(const lowbeam::House& house) {
  constexpr std::array kinds{House, House, House, Shop, Flats, Barn, Church, Lighthouse};
  constexpr std::array<uint8_t, kinds.size()> storeys{1, 2, 2, 2, 3, 1, 1, 1};
  const auto number = static_cast<size_t>(house.kind);
  BuildingSpec spec{.outline = {plan_of(house)}, .storeys = storeys[number], .kind = kinds[number]};
  if (spec.kind == Shop || spec.kind == Flats) {
    spec.storeys += (house.seed >> 4) % (spec.kind == Shop ? 3 : 2);
    spec.roof = (house.seed >> 12) % 4 == 0 ? RoofShape::Hipped : RoofShape::Gabled;
  }
  if (house.kind == HouseKind::Villa) spec.roof = RoofShape::Hipped;
  return spec;
}

// A map's building is kept on any slope, and on a quay of its own if part of it is in water.
bool stand(Edifice& edifice, const Ground& ground) {
  constexpr float freeboard_m = 0.7f;
  constexpr float step_m = 9;
  edifice.base_m = INFINITY;
  edifice.floor_m = -INFINITY;
  bool is_dry = false;
  const auto sound = [&](Vec2 spot) {
    const GroundPoint there = ground.at(spot);
    const float depth_m = there.depth_m();
    is_dry = is_dry || depth_m <= 0;
    edifice.base_m = std::min(edifice.base_m, there.height_m);
    edifice.floor_m =
        std::max(edifice.floor_m, there.height_m + (depth_m > 0 ? depth_m + freeboard_m : 0));
  };
  for_each_edge(edifice.outline, [&](Vec2 from, Vec2 to) {
    const int steps = 1 + static_cast<int>(distance(from, to) / step_m);
    for (int i = 0; i < steps; ++i) sound(mix(from, to, ratio(i, steps)));
  });
  if (contains(edifice.outline, edifice.frame.centre)) sound(edifice.frame.centre);
  return is_dry;
}

std::optional<Edifice> settle(const World& world, const BuildingSpec& spec, Edifice edifice,
                              bool afar) {
  edifice.outline = tidied(spec.outline, 0.2f);
  if (edifice.outline.empty()) return std::nullopt;
  edifice.frame = edifice.house != nullptr ? edifice.house->walls : frame_of(edifice.outline);
  if (is_tangled(edifice.outline)) edifice.outline = {ring_of(edifice.frame)};
  shape(edifice, spec, world.built->spec().style);
  if (afar) {
    const float slack_m = std::min({1.5f, edifice.frame.half_m.x / 4, edifice.frame.half_m.y / 4});
    const Vec2 half_m = edifice.frame.half_m;
    const bool is_boxy =
        area_of(edifice.outline) > 4 * half_m.x * half_m.y * 0.75f && length(half_m) < 14;
    edifice.outline =
        is_boxy ? Rings{ring_of(edifice.frame)} : tidied(std::move(edifice.outline), slack_m);
  }
  if (!stand(edifice, world.ground)) return std::nullopt;
  if (!afar && edifice.house == nullptr && clear_roads(edifice, world.roads())) {
    if (edifice.outline.empty()) return std::nullopt;
    edifice.frame = frame_of(edifice.outline);
  }
  return edifice;
}

}  // namespace

std::optional<Edifice> settle(const World& world, const Built::Entry& entry, bool afar) {
  const Built& built = *world.built;
  if (entry.list == Built::List::Buildings) {
    return settle(world, built.spec().buildings[entry.index],
                  {.bustle = ramp(0.07f, 0.3f, built.cover_at(entry.middle())),
                   .seed = hash_cell(5, cell_of(entry.middle(), 1))},
                  afar);
  }
  if (entry.list != Built::List::Houses) return std::nullopt;
  const lowbeam::House& house = built.houses()[entry.index];
  return settle(world, spec_of(house),
                {.bustle = house.has_garden() ? 0 : 0.8f, .seed = house.seed, .house = &house},
                afar);
}

std::optional<Rectangle> core_of(const Edifice& edifice) {
  for (const Vec2 share : {Vec2{0.97f}, Vec2{0.85f}, {0.9f, 0.48f}, {0.48f, 0.9f}, Vec2{0.5f}}) {
    const Rectangle core{edifice.frame.centre, edifice.frame.forward, edifice.frame.half_m * share};
    bool fits = contains(edifice.on_ground(), core.centre);
    for_each_edge(edifice.on_ground(), [&](Vec2 from, Vec2 to) {
      fits = fits && !core.overlaps(strip_between(from, to, 0));
    });
    if (fits) return core;
  }
  return std::nullopt;
}

std::vector<Vec2> posts_of(const Edifice& canopy) {
  constexpr float span_m = 8;
  std::vector<Vec2> posts;
  for_each_edge(canopy.on_ground(), [&](Vec2 from, Vec2 to) {
    const Vec2 along = normalize(to - from);
    const int count = static_cast<int>(distance(from, to) / span_m + 0.75f);
    for (int i = 0; i < count; ++i) {
      posts.push_back(mix(from, to, ratio(i, count)) + (along + left_of(along)) * 0.4f);
    }
  });
  return posts;
}

}  // namespace lowbeam
