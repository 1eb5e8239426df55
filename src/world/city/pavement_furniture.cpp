#include <optional>
#include <span>
#include <utility>

#include "world/city/furnisher.hpp"

// A pavement is a row of slots. Lamps, trees and poles take theirs in turn, and luck fills the
// rest, by the kerb or against the wall, so that the middle stays free for people.
namespace lowbeam {
namespace {

constexpr float slot_m = 5.4f;
constexpr float by_kerb_m = 0.55f;

struct Odds {
  Furniture kind;
  float chance;
};

struct Habits {
  Furniture lamp;  // on its streets; avenues always have tall ones
  Vec3 light;
  float trees;    // the share of its streets that have them
  float poles;    // the same, for overhead cables
  float strings;  // the chance of a cable across the street, at each slot
  float clutter;  // scales the odds of what stands against the wall
};

constexpr std::array<Habits, district_style_names.size()> habits{
    {{Furniture::StreetLamp, white_lamp, 0.7f, 0, 0, 0.3f},
     {Furniture::StreetLamp, {0.8f, 0.72f, 1}, 0, 0.5f, 0.36f, 1.5f},
     {Furniture::Lantern, warm_lamp, 0.25f, 0, 0.2f, 0.8f},
     {Furniture::StreetLamp, sodium_lamp, 0.45f, 0.6f, 0.1f, 1},
     {Furniture::StreetLamp, sodium_lamp, 0, 0.9f, 0, 0.4f},
     {Furniture::StreetLamp, sodium_lamp, 0, 0, 0, 0.2f}}};

constexpr std::array<Odds, 8> kerb_odds{{{Furniture::Bin, 0.13f},
                                         {Furniture::Hydrant, 0.06f},
                                         {Furniture::Bollard, 0.1f},
                                         {Furniture::Cone, 0.035f},
                                         {Furniture::NoStoppingSign, 0.04f},
                                         {Furniture::SpeedSign, 0.02f},
                                         {Furniture::Vent, 0.07f},
                                         {Furniture::Bench, 0.04f}}};
constexpr std::array<Odds, 4> wall_odds{{{Furniture::Vending, 0.08f},
                                         {Furniture::Cabinet, 0.04f},
                                         {Furniture::Sack, 0.08f},
                                         {Furniture::Crate, 0.06f}}};

constexpr std::array<Vec3, 5> brand_colours{{{0.6f, 0.03f, 0.04f},
                                             {0.03f, 0.2f, 0.7f},
                                             {0.6f, 0.62f, 0.66f},
                                             {0.65f, 0.05f, 0.4f},
                                             {0.03f, 0.5f, 0.5f}}};

std::optional<Furniture> pick(std::span<const Odds> odds, float luck) {
  for (const auto& [kind, chance] : odds) {
    luck -= chance;
    if (luck < 0) return kind;
  }
  return std::nullopt;
}

class Pavement {
 public:
  Pavement(Furnisher& to, uint32_t link, float side)
      : to_(&to),
        road_(to.roads().links()[link].road),
        profile_(to.roads().roads()[road_].profile),
        side_(side),
        seed_(hash_pair(link, side > 0)) {
    constexpr float clear_of_crossing_m = 5;
    const Link& ends = to.roads().links()[link];
    start_m_ = ends.from.mouth_m + clear_of_crossing_m;
    const float length_m = ends.to.mouth_m - clear_of_crossing_m - start_m_;
    slots_ = static_cast<int>(std::round(length_m / slot_m));
    step_m_ = ratio(length_m, std::max(slots_, 1));
    const Vec2 middle = to.roads().at({road_, start_m_ + length_m / 2}).position;
    habits_ = habits[static_cast<size_t>(style_at(to.world, middle))];
    if (!to.world.has_city()) {
      habits_.strings = 0;
      habits_.clutter = 0.25f;
      habits_.poles *= to.world.built->spec().style == Vernacular::Northern ? 0.0f : 1.0f;
      habits_.trees *= profile_.pavement_m > 2.4f ? 1.3f : 0;
    }
    if (profile_.kind == RoadClass::Avenue) {
      habits_.lamp = Furniture::StreetLamp;
      habits_.trees *= 1.6f;
      habits_.poles = habits_.strings = 0;
    }
    has_trees_ = unit_from_hash(hash_pair(1, road_)) < habits_.trees;
    has_poles_ = !has_trees_ && side > 0 && unit_from_hash(hash_pair(2, road_)) < habits_.poles;
    lamp_period_ =
        profile_.kind == RoadClass::Avenue || habits_.lamp == Furniture::Lantern ? 6 : 10;
  }

  void furnish() {
    for (int slot = 0; slot < slots_; ++slot) {
      const int turn =
          (slot + (side_ > 0 ? lamp_period_ - 1 : lamp_period_ / 2 - 1)) % lamp_period_;
      if (turn != 0 && to_->square.level > last_level_with_posts) continue;
      sample_ = sample_at(slot);
      if (sample_.level != Level::Ground ||
          to_->square.edge_distance(on_map(spot(0, 0).position)) > profile_.pavement_m + 3) {
        continue;
      }
      Random random{hash_pair(seed_, slot)};
      if (turn == 0) {
        add_lamp();
      } else if (has_trees_ && turn % 2 == 1) {
        add_tree(random);
      } else if (to_->is_near()) {
        add_by_kerb(slot, random);
      }
      if (!to_->is_near()) continue;
      add_by_wall(random);
      if (side_ < 0 && random.chance(habits_.strings)) add_string(random);
    }
  }

 private:
  RoadSample sample_at(int slot) const {
    return to_->roads().at({road_, start_m_ + (static_cast<float>(slot) + 0.5f) * step_m_});
  }
  Vec2 outward() const { return sample_.left() * side_; }
  Vec2 against_traffic() const { return sample_.forward * (-side_ * to_->roads().kerb_side()); }

  // Facing the road.
  Pose spot(float from_kerb_m, float along_m) const {
    const Vec2 kerb =
        sample_.position + outward() * profile_.half_width_m() + sample_.forward * along_m;
    return standing(kerb + outward() * from_kerb_m, sample_.surface_height(kerb) + kerb_height_m,
                    -outward());
  }

  bool fits(const Pose& pose, float height_m, float margin_m) const {
    // A real road may double back within reach of its own pavement.
    return to_->is_clear(pose.position, height_m, margin_m, road_) &&
           (!to_->world.has_land() || to_->roads().asphalt_distance(pose.position, 1) > 0.15f);
  }

  void put(Furniture kind, const Pose& pose, Vec3 colour = Vec3{1}) {
    if (fits(pose, 2 * kind_of(kind).half_m.y, 0.8f)) to_->put({kind, pose, colour});
  }

  // Under a deck there is only room for a lantern.
  void add_lamp() {
    const Pose pose = spot(by_kerb_m, 0);
    put(fits(pose, 9, 3) ? habits_.lamp : Furniture::Lantern, pose, habits_.light);
  }

  void add_tree(Random& random) {
    Pose pose = spot(0.85f, 0);
    pose.rotation = turn_about(up_axis, random.spread(pi));
    const float size = random.between(0.8f, 1.1f) * std::min(profile_.pavement_m / 4, 1.1f);
    if (fits(pose, 8, 2.5f)) {
      to_->put({Furniture::Tree, pose, Vec3{random.between(0.8f, 1.2f)}, Vec3{size}});
    }
  }

  void add_pole(int slot) {
    const Pose pose = spot(by_kerb_m, 0);
    if (!to_->square.holds(on_map(pose.position)) || !fits(pose, 9, 1)) return;
    to_->put({Furniture::CablePole, pose});
    if (slot + 4 >= slots_) return;
    const RoadSample own = std::exchange(sample_, sample_at(slot + 4));
    const Pose next = spot(by_kerb_m, 0);
    const bool is_there = sample_.level == Level::Ground && fits(next, 9, 1);
    sample_ = own;
    if (!is_there) return;
    for (const Vec3 hook :
         {Vec3{0, 8.55f, -0.6f}, {0, 8.55f, 0.6f}, {0, 7.75f, 0.5f}, {0, 6.6f, 0}}) {
      to_->furnished.cables.push_back(
          {pose.to_world(hook), next.to_world(hook), 2.9f - 0.28f * hook.y});
    }
  }

  void add_by_kerb(int slot, Random& random) {
    if (has_poles_ && slot % 4 == 0) {
      add_pole(slot);
      return;
    }
    if (profile_.pavement_m > 4 && random.chance(0.06f)) {
      put(Furniture::Shelter, spot(1.5f, 0), brand_colours[random.below(brand_colours.size())]);
      return;
    }
    const std::optional<Furniture> kind = pick(kerb_odds, random.unit());
    const bool is_grimy = kind == Furniture::Vent || kind == Furniture::Cone;
    if (!kind || (is_grimy && !to_->world.has_city())) return;
    Pose pose = spot(by_kerb_m, random.spread(1));
    if (kind == Furniture::Bollard) {
      for (const float along_m : {-1.8f, 0.0f, 1.8f}) put(*kind, spot(0.4f, along_m));
    } else if (kind == Furniture::Cone) {
      put(Furniture::Trestle, spot(0.6f, 0));
      for (const float along_m : {-2.2f, -1.3f, 1.4f, 2.3f}) {
        put(*kind, spot(random.between(0.25f, 0.8f), along_m));
      }
    } else {
      if (kind == Furniture::NoStoppingSign || kind == Furniture::SpeedSign) {
        pose.rotation = standing(Vec2{0}, 0, against_traffic()).rotation;
      }
      if (kind != Furniture::SpeedSign || profile_.kind == RoadClass::Street) {
        put(*kind, pose, {0.03f, 0.09f, 0.06f});
      }
    }
  }

  void add_by_wall(Random& random) {
    const std::optional<Furniture> kind = pick(wall_odds, random.unit() / habits_.clutter);
    if (!kind || (kind == Furniture::Vending && !to_->world.has_city())) return;
    const Vec2 wall = on_map(spot(profile_.pavement_m, 0).position);
    if (profile_.pavement_m < 2 || distance_to_building(to_->world, wall, 1) > 0.6f) return;
    const Vec3 half_m = kind_of(*kind).half_m;
    const uint32_t count = kind == Furniture::Cabinet ? 1 : 1 + random.below(3);
    for (uint32_t i = 0; i < count; ++i) {
      Pose pose = spot(profile_.pavement_m - half_m.z - 0.22f,
                       (static_cast<float>(i) - 1) * (2 * half_m.x + 0.08f));
      if (kind_of(*kind).mass_kg > 0) pose.rotation *= turn_about(up_axis, random.spread(0.3f));
      put(*kind, pose, brand_colours[random.below(brand_colours.size())]);
    }
  }

  // From wall to wall.
  void add_string(Random& random) {
    const float wall_m = profile_.pavement_m + 0.3f;
    const Vec3 from = spot(wall_m, 0).position + up_axis * random.between(6.8f, 8.4f);
    const Vec3 rise{0, random.between(6.8f, 8.4f), 0};
    const Vec3 to = spot(-2 * profile_.half_width_m() - wall_m, random.spread(4)).position + rise;
    const auto is_fixed = [&](Vec3 end) {
      return to_->world.city.distance_to_building(on_map(end), 1) < 0.2f;
    };
    if (!to_->square.holds(on_map(from)) || !is_fixed(from) || !is_fixed(to)) return;
    Cable cable{from, to, random.between(0.5f, 1.1f)};
    if (habits_.strings > 0.15f && random.chance(0.3f)) {
      cable.lanterns =
          habits_.lamp == Furniture::Lantern ? Vec3{1, 0.5f, 0.12f} : Vec3{1, 0.07f, 0.03f};
      to_->furnished.lamps.push_back({.position = (from + to) / 2.0f - up_axis * 1.5f,
                                      .colour = cable.lanterns,
                                      .candela = 22,
                                      .range_m = 13,
                                      .cone_cos = -1});
    } else {
      to_->furnished.cables.push_back(
          {from + up_axis * 0.2f, to + up_axis * 0.4f, cable.sag_m * 1.7f});
    }
    to_->furnished.cables.push_back(cable);
  }

  Furnisher* to_;
  uint32_t road_;
  RoadProfile profile_;
  float side_;
  uint32_t seed_;
  float start_m_ = 0;
  float step_m_ = 0;
  int slots_ = 0;
  int lamp_period_ = 1;
  Habits habits_{};
  bool has_trees_ = false;
  bool has_poles_ = false;
  RoadSample sample_;
};

void add_signal(Furnisher& to, const Pose& pole, const RoadProfile& profile, Furnishing head) {
  to.put({Furniture::SignalPole, pole});
  // All of it belongs with its pole.
  if (!to.square.holds(on_map(pole.position))) return;
  const int lanes = profile.lanes(-to.roads().junctions()[head.junction].arms[head.arm].direction);
  const Vec3 toward_traffic = head.pose.forward();
  const auto hang = [&](Vec3 place) {
    head.pose.position = pole.to_world(place) + toward_traffic * 0.22f;
    to.furnished.things.push_back(head);
  };
  hang({0, 3, 0});
  float reach_m = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    reach_m = by_kerb_m + profile.half_width_m() - profile.lane_offset_m(lane);
    hang({0, signal_arm_height_m - 0.15f, reach_m});
  }
  to.furnished.things.push_back({Furniture::SignalArm, pole, Vec3{1}, {1, 1, reach_m + 0.3f}});
}

}  // namespace

void furnish_pavements(Furnisher& to, uint32_t link) {
  const RoadProfile& profile = to.roads().roads()[to.roads().links()[link].road].profile;
  if (profile.pavement_m == 0 || to.square.level > (profile.kind == RoadClass::Street ? 2 : 3)) {
    return;
  }
  for (const float side : {1.0f, -1.0f}) Pavement(to, link, side).furnish();
}

void furnish_junction(Furnisher& to, uint32_t number) {
  const RoadGraph& roads = to.roads();
  const Junction& junction = roads.junctions()[number];
  const bool is_sunk = roads.samples()[junction.samples[0]].level >= Level::Cutting;
  if (junction.merge || junction.arms.size() < 3 || is_sunk) return;
  for (uint32_t i = 0; i < junction.arms.size(); ++i) {
    const Arm& arm = junction.arms[i];
    const RoadProfile& profile = roads.roads()[arm.road].profile;
    const RoadSample mouth = roads.at({arm.road, arm.stop_at_m()});
    const float foot_m =
        mouth.height_m +
        (mouth.level == Level::Ground && profile.pavement_m > 0 ? kerb_height_m : 0);
    // On the side of the cars that come in.
    const Vec2 outward = left_of(-arm.heading) * roads.kerb_side();
    const Vec2 aside = outward * (profile.half_width_m() + by_kerb_m);
    const Pose lamp = standing(mouth.position - aside, foot_m, outward);
    const auto fits = [&](Vec2 spot) {
      return !to.world.has_land() || to.is_clear(at_height(spot, foot_m), 3, 0.35f);
    };
    if (i % 2 == 0 && profile.is_urban() && fits(mouth.position - aside) &&
        to.is_clear(lamp.position + up_axis * 3.0f, 6, 3)) {
      const Habits& local = habits[static_cast<size_t>(style_at(to.world, junction.position))];
      to.put({junction.signals ? Furniture::StreetLamp : local.lamp, lamp, local.light});
    }
    if (!to.is_near() || profile.lanes(-arm.direction) == 0 || !fits(mouth.position + aside)) {
      continue;
    }
    const Pose facing_traffic = standing(mouth.position + aside, foot_m, arm.heading);
    if (junction.signals) {
      add_signal(
          to, standing(mouth.position + aside, foot_m, -outward), profile,
          {.kind = Furniture::SignalHead, .pose = facing_traffic, .junction = number, .arm = i});
    } else if (must_give_way(roads, junction, arm)) {
      to.put({Furniture::GiveWaySign, facing_traffic});
    }
  }
}

}  // namespace lowbeam
