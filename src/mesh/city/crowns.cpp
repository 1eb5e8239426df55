#include "mesh/city/crowns.hpp"

#include "mesh/city/signage.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 steel{0.2f, 0.21f, 0.24f};

class Crown {
 public:
  Crown(const Building& building, const Facade& facade, const Masses& masses, Dressing& dressing)
      : building_(&building),
        facade_(&facade),
        masses_(&masses),
        top_(masses.end() - 1),
        dressing_(&dressing),
        random_{hash_pair(building.seed, 4)} {}

  void add();

 private:
  // `spot` is from -1 to 1 across and along the roof.
  static Vec3 on_roof(const Mass& mass, Vec2 spot = Vec2{0}) {
    const Rectangle& roof = mass.footprint;
    spot *= roof.half_m;
    return at_height(roof.centre + left_of(roof.forward) * spot.x + roof.forward * spot.y,
                     mass.top_m);
  }
  void put(KitPiece piece, Vec3 position, Vec3 scale, Vec3 tint, float seen_to_m = max_sight_m) {
    dressing_->pieces.push_back(
        {piece, position, building_->footprint.forward, scale, tint, seen_to_m});
  }
  void on_each_wall(const Mass& mass, const auto& visit) {
    for (const Face face : faces) {
      const Wall wall(*building_, *facade_, mass, face);
      SignHanger signs(*building_, wall, *dressing_);
      visit(wall, signs);
    }
  }

  void beacon(Vec3 position);
  void needle(const Mass& mass, float width_m, float height_m);
  void band(const Mass& mass, float below_top_m, float width_m, Vec3 colour);
  void edges(const Mass& mass, float width_m, Vec3 colour);
  void pitched_roof();
  void works();
  void tower();
  void mast();
  void clock_tower();
  void chimneys();

  const Building* building_;
  const Facade* facade_;
  const Masses* masses_;
  const Mass* top_;
  Dressing* dressing_;
  Random random_;
};

void Crown::beacon(Vec3 position) {
  dressing_->signs.push_back(
      {.centre = position, .half_m = Vec2{0.45f}, .style = SignStyle::Beacon, .colour = neon::red});
}

void Crown::needle(const Mass& mass, float width_m, float height_m) {
  put(KitPiece::Steeple, on_roof(mass), {width_m, height_m, width_m}, steel);
  beacon(on_roof(mass) + up_axis * height_m);
}

void Crown::band(const Mass& mass, float below_top_m, float width_m, Vec3 colour) {
  on_each_wall(mass, [&](const Wall& wall, SignHanger& signs) {
    const float y_m = wall.size_m.y - below_top_m;
    signs.strip({0, y_m}, {wall.size_m.x, y_m}, width_m, colour);
  });
}

void Crown::edges(const Mass& mass, float width_m, Vec3 colour) {
  on_each_wall(mass, [&](const Wall& wall, SignHanger& signs) {
    signs.strip({width_m, 0}, {width_m, wall.size_m.y}, width_m, colour);
  });
}

void Crown::pitched_roof() {
  constexpr std::array<Vec3, 3> tiles{
      {{0.2f, 0.07f, 0.04f}, {0.06f, 0.065f, 0.08f}, {0.13f, 0.07f, 0.05f}}};
  const Vec2 size_m = top_->footprint.half_m * 2.0f;
  if (building_->style == DistrictStyle::OldTown) {
    const float height_m = random_.between(3, 4.6f);
    put(KitPiece::PitchedRoof, on_roof(*top_), {size_m.x, height_m, size_m.y + 0.5f},
        one_of(tiles, random_), 0);
    put(KitPiece::Block, on_roof(*top_, {0.8f, 0.45f}), {0.8f, height_m + 1.3f, 1.3f}, tiles[2],
        260);
    return;
  }
  // A row of gables toward the street.
  const int spans = std::max(1, static_cast<int>(size_m.x / 13));
  for (int i = 0; i < spans; ++i) {
    dressing_->pieces.push_back({KitPiece::PitchedRoof,
                                 on_roof(*top_, {ratio(2 * i + 1, spans) - 1, 0}),
                                 left_of(top_->footprint.forward),
                                 {size_m.y, 2.8f, ratio(size_m.x, spans)},
                                 facade_->colour * 0.8f});
  }
}

void Crown::works() {
  if (random_.chance(0.4f)) {
    const Vec3 foot = on_roof(*top_, {random_.spread(0.7f), random_.spread(0.6f)});
    const float height_m = random_.between(14, 28);
    put(KitPiece::Drum, foot, {2, height_m, 2}, {0.22f, 0.12f, 0.09f}, 1200);
    beacon(foot + up_axis * (height_m + 0.4f));
  }
  if (has_pitched_roof(*building_)) return;
  const float height_m = random_.between(4, 9);
  for (const float x : {-0.55f, -0.1f, 0.35f}) {
    if (random_.chance(0.7f)) {
      put(KitPiece::Drum, on_roof(*top_, {x, 0.5f}), {5, height_m, 5}, steel * 1.6f, 0);
    }
  }
}

void Crown::tower() {
  const Wall front(*building_, *facade_, *top_, Face::Front);
  const Vec3 colour = SignHanger(*building_, front, *dressing_).any_colour();
  const Vec2 roof_m = top_->footprint.half_m;
  put(KitPiece::Block, on_roof(*top_, {0, -0.55f}), {roof_m.x * 1.1f, 5, roof_m.y * 1.1f},
      facade_->colour, 1500);
  if (random_.chance(0.55f)) {
    needle(*top_, 2.5f, random_.between(14, 28));
  } else {
    for (const float side : {-0.95f, 0.95f}) beacon(on_roof(*top_, Vec2{side}) + up_axis * 0.6f);
  }
  const uint32_t lighting = random_.below(6);
  if (lighting <= 3 && lighting > 0) {
    on_each_wall(*top_, [&](const Wall&, SignHanger& signs) { signs.name(colour); });
  }
  for (const Mass& mass : *masses_) {
    if (&mass == masses_->begin()) continue;
    if (lighting == 0) edges(mass, 0.3f, colour);
    if (lighting >= 3) band(mass, 0.4f, 0.35f, colour);
    if (lighting == 4) band(mass, 4.2f, 0.35f, colour);
  }
}

void Crown::mast() {
  const Mass& pod = masses_->boxes[2];
  edges(masses_->boxes[1], 0.5f, neon::orange);
  for (const float share : {0.02f, 0.5f, 0.98f}) {
    band(pod, (pod.top_m - pod.bottom_m) * share, 1, neon::yellow);
  }
  put(KitPiece::Drum, on_roof(pod), {22, 5, 22}, steel);
  put(KitPiece::Drum, on_roof(pod) - up_axis * (pod.top_m - pod.bottom_m + 6), {19, 6, 19}, steel);
  for (const float below_m : {1.0f, 20.0f, 40.0f}) band(*top_, below_m, 1.2f, neon::red);
  needle(*top_, 3, 40);
}

void Crown::clock_tower() {
  constexpr Vec3 copper{0.1f, 0.3f, 0.24f};
  const Mass& hall = masses_->boxes[0];
  put(KitPiece::PitchedRoof, on_roof(hall),
      {hall.footprint.half_m.x * 2, 7, hall.footprint.half_m.y * 2}, copper);
  put(KitPiece::Steeple, on_roof(*top_), {12, 24, 12}, copper);
  on_each_wall(*top_, [&](const Wall& wall, SignHanger&) {
    const float middle_m = wall.size_m.x / 2;
    dressing_->signs.push_back({wall.at({middle_m, wall.size_m.y - 6, 0.2f}),
                                wall.out,
                                Vec2{3.9f},
                                0,
                                SignStyle::Clock,
                                {1, 0.66f, 0.3f}});
    for (const float below_m : {0.0f, 12.0f, 26.0f}) {
      dressing_->pieces.push_back({KitPiece::Cornice,
                                   wall.at({middle_m, wall.size_m.y - below_m, 0}),
                                   wall.out,
                                   {wall.size_m.x + 1.5f, 1.5f, 1.5f},
                                   facade_->colour,
                                   900});
    }
  });
  edges(*top_, 0.22f, neon::yellow);
}

// Each stack's square core is cased in a round one.
void Crown::chimneys() {
  for (const Mass& stack : std::span(masses_->begin() + 1, masses_->end())) {
    constexpr int rings = 7;
    const float ring_m = (stack.top_m - stack.bottom_m + 2) / rings;
    for (int i = 0; i < rings; ++i) {
      put(KitPiece::Drum,
          at_height(stack.footprint.centre, stack.bottom_m + ring_m * static_cast<float>(i)),
          {10.6f, ring_m * 1.04f, 10.6f}, i % 2 == 0 ? Vec3{0.45f, 0.06f, 0.04f} : Vec3{0.6f});
    }
    for (const float below_m : {0.0f, 30.0f, 60.0f}) {
      for (const float side : {-1.7f, 1.7f}) beacon(on_roof(stack, {0, side}) - up_axis * below_m);
    }
  }
  on_each_wall(masses_->boxes[0], [](const Wall&, SignHanger& signs) { signs.name(neon::orange); });
}

void Crown::add() {
  const std::span upper(masses_->begin() + 1, masses_->end());
  switch (building_->landmark) {
    case Landmark::Spire:
      for (const Mass& mass : upper) {
        edges(mass, 0.6f, neon::cyan);
        band(mass, 0.5f, 1, neon::white);
      }
      needle(*top_, 9, 60);
      return;
    case Landmark::Gate:
      for (const Mass& mass : upper) {
        edges(mass, 0.6f, neon::magenta);
        band(mass, 0.5f, 0.8f, neon::magenta);
      }
      for (const Mass& mass : upper.first(2)) needle(mass, 4, 26);
      on_each_wall(*top_, [](const Wall&, SignHanger& signs) { signs.name(neon::cyan); });
      return;
    case Landmark::Mast:
      mast();
      return;
    case Landmark::ClockTower:
      clock_tower();
      return;
    case Landmark::Chimneys:
      chimneys();
      return;
    case Landmark::None:
      break;
  }
  if (has_pitched_roof(*building_)) pitched_roof();
  if (building_->style == DistrictStyle::Industrial) works();
  if (building_->height_m > 55) tower();
}

}  // namespace

void add_crown(const Building& building, const Facade& facade, const Masses& masses,
               Dressing& dressing) {
  Crown(building, facade, masses, dressing).add();
}

}  // namespace lowbeam
