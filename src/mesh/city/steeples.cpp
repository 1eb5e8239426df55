#include "mesh/city/mason.hpp"
#include "mesh/city/workshop.hpp"

// The two things to steer by.
namespace lowbeam {

void add_church_tower(const Mason& mason) {
  constexpr Vec3 floodlight{1, 0.62f, 0.28f};
  const Edifice& nave = mason.edifice;
  Rectangle frame = nave.frame;
  if (frame.half_m.x > frame.half_m.y) {
    frame = {frame.centre, left_of(frame.forward), {frame.half_m.y, frame.half_m.x}};
  }
  const float half_m = std::clamp(frame.half_m.x * 0.55f, 1.4f, 4.2f);
  Rectangle plan{point_on(frame, {0, frame.half_m.y - half_m + 0.6f}), frame.forward, Vec2{half_m}};
  if (edge_distance(nave.outline, plan.centre) > -half_m / 2) plan.centre = frame.centre;
  if (nave.passage || edge_distance(nave.outline, plan.centre) > -half_m / 2) return;

  const bool is_southern = mason.world.built->spec().style == Vernacular::Southern;
  Edifice tower = nave;
  tower.house = nullptr;
  tower.outline = {ring_of(plan)};
  tower.frame = plan;
  tower.base_m = nave.floor_m;
  tower.lift_m = nave.eaves_m() + nave.most_rise_m - nave.floor_m + 1.7f * half_m;
  tower.storeys = 2;
  tower.storey_m = 1.5f * half_m;
  tower.roof = RoofShape::Hipped;
  tower.pitch = is_southern ? 2.6f : 4.6f;
  tower.most_rise_m = tower.pitch * half_m;
  const Mason upper{mason.world, tower, mason.look, mason.level, mason.mesh};
  Quads& quads = mason.mesh.quads;
  for_each_edge(tower.outline, [&](Vec2 from, Vec2 to) {
    const Side side(from, to);
    const Bays belfry{1, side.width_m, 0, tower.storeys, tower.storey_m, tower.first_storey_m()};
    const bool is_front = dot(side.out, plan.forward) > 0.9f;
    const Bays porch{1, side.width_m, 0, 2, nave.storey_m * 0.7f, nave.first_storey_m(), 0};
    const auto add_stage = [&](Vec2 heights_m, const Bays& bays) {
      add_sheet(quads,
                {at_height(from, heights_m.x), at_height(to, heights_m.x),
                 at_height(to, heights_m.y), at_height(from, heights_m.y)},
                upper.walling(mason.look.cladding, mason.look.wall, Glazing::Lancet, bays),
                {0, heights_m.x - bays.foot_m});
    };
    add_stage({nave.base_m - 1, belfry.foot_m}, is_front ? porch : Bays{.foot_m = porch.foot_m});
    add_stage({belfry.foot_m, tower.eaves_m()}, belfry);
    if (is_front) mason.add_lamp(side.at({half_m, nave.floor_m + 3, 6}), floodlight, 90);
    const Vec3 dial{half_m, belfry.foot_m - 0.8f * half_m, 0.06f};
    mason.mesh.signs.push_back(
        {side.at(dial), side.out, Vec2{half_m * 0.5f}, 0, SignStyle::Clock, {1, 0.7f, 0.36f}});
    mason.add_lamp(side.at({half_m, dial.y + 2, 4}), floodlight, 70);
    for (int storey = 0; storey <= tower.storeys && mason.level <= 3; ++storey) {
      const float y_m = belfry.floor_of(storey) - 0.1f;
      add_box(quads, side, {-0.22f, y_m - 0.35f, 0}, {side.width_m, y_m, 0.22f}, mason.trim(),
              faces_of::ledge);
    }
  });
  add_roof(upper);
}

void add_lighthouse(const Mason& mason) {
  constexpr int bands = 5;
  constexpr int sides = 16;
  constexpr Vec3 beam{1, 0.86f, 0.6f};
  const Finishing white{Fabric::Render, {0.78f, 0.77f, 0.73f}};
  const Finishing red{Fabric::Render, {0.5f, 0.04f, 0.03f}};
  const Finishing dark{Fabric::Render, Vec3{0.04f}};
  const Edifice& edifice = mason.edifice;
  const Pose foot{at_height(edifice.frame.centre, edifice.floor_m)};
  const float radius_m = std::min(edifice.frame.half_m.x, edifice.frame.half_m.y);
  const float height_m = edifice.storey_m;
  Workshop shop;
  const auto turn = [&](Vec2 from, Vec2 to, const Finishing& finishing) {
    shop.turn(foot, {from, to}, sides, finishing);
  };
  const auto on_shaft = [&](int band) {
    return mix(Vec2{radius_m * 0.88f, 1.2f}, Vec2{radius_m * 0.56f, height_m}, ratio(band, bands));
  };
  const float base_m = edifice.base_m - edifice.floor_m - 4;
  turn({radius_m, base_m}, {radius_m, 1.2f}, {Fabric::DryStone, mason.look.plinth});
  turn({radius_m, 1.2f}, on_shaft(0), white);
  for (int i = 0; i < bands; ++i) turn(on_shaft(i), on_shaft(i + 1), i % 2 == 0 ? white : red);
  const float deck_m = radius_m * 0.85f;
  const float lantern_m = radius_m * 0.42f;
  const float floor_m = height_m + 0.7f;
  turn(on_shaft(bands), {deck_m, floor_m - 0.2f}, white);
  turn({deck_m, floor_m - 0.2f}, {deck_m, floor_m}, dark);
  turn({deck_m, floor_m}, {0, floor_m}, dark);
  turn({lantern_m, floor_m}, {lantern_m, floor_m + 1}, red);
  turn({lantern_m, floor_m + 1}, {lantern_m, floor_m + 3}, {Fabric::Render, beam * 0.3f, 30});
  turn({0, floor_m + 3}, {lantern_m + 0.3f, floor_m + 3}, dark);
  shop.turn(foot,
            {{lantern_m + 0.3f, floor_m + 3},
             {lantern_m * 0.7f, floor_m + 3.9f},
             {0.1f, floor_m + 4.4f},
             {0, floor_m + 5.6f}},
            sides, red);
  for (int i = 0; i < sides && mason.level <= 2; ++i) {
    const auto on_rim = [&](int corner, float from_middle_m, float y_m) {
      return foot.position +
             at_height(direction_of(ratio(2 * corner, sides) * pi) * from_middle_m, y_m);
    };
    add_screen(shop.quads, on_rim(i, deck_m, floor_m), on_rim(i + 1, deck_m, floor_m), 1.05f,
               {Fabric::Railings, dark.colour});
    if (i % 2 == 0)
      shop.beam(on_rim(i, lantern_m, floor_m + 1), on_rim(i, lantern_m, floor_m + 3), 0.05f, dark);
  }
  const Side front(point_on(edifice.frame, {0, 0}), point_on(edifice.frame, {1, 0}));
  add_box(shop.quads, front, {-0.6f, edifice.floor_m, 0},
          {0.6f, edifice.floor_m + 2.3f, radius_m + 0.06f}, {Fabric::Render, mason.look.paint},
          faces_of::ledge);
  for (const int band : {1, 2, 3, 4}) {
    const Vec2 at_m = mix(on_shaft(band), on_shaft(band + 1), 0.5f) + Vec2{0.03f, edifice.floor_m};
    add_box(shop.quads, front, {-0.25f, at_m.y - 0.5f, 0}, {0.25f, at_m.y + 0.5f, at_m.x}, dark,
            faces_of::ledge);
  }
  mason.mesh.quads.insert(mason.mesh.quads.end(), shop.quads.begin(), shop.quads.end());
  mason.add_lamp(foot.position + up_axis * (floor_m + 2), beam * 1.5f, 0, 16);
  mason.add_lamp(front.at({0, edifice.floor_m + 4, radius_m + 2.5f}), beam, 50);
}

}  // namespace lowbeam
