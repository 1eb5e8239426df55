#include <gtest/gtest.h>

#include "studio.hpp"

namespace lowbeam {
namespace {

Snapshot by_day(Vec3 eye, Vec3 target) {
  Snapshot moment = view_from(eye, target);
  moment.weather = weather_of({.hour = 11});
  return moment;
}

PanelSnapshot& panel_of(Snapshot& moment, Panel panel) {
  return moment.car.panels[index_of(panel)];
}

// One renderer serves all of a test's pictures, since making it is most of the cost.
TEST(CarPicture, ShowsPaintDentsLostPanelsAndBrokenGlass) {
  Studio studio(strip(), tiers[0]);
  Snapshot whole = by_day({4.5f, 1.9f, 2}, {0, 0.6f, 0});
  whole.car.paint = {0.02f, 0.05f, 0.7f};
  const Photo sound = studio.shoot(whole);
  const auto is_blue = [](Vec3 colour) { return colour.b > colour.r * 1.8f; };
  constexpr Vec3 door{0.88f, 0.55f, 0};
  constexpr Vec3 quarter{0.9f, 0.8f, -1.4f};
  EXPECT_TRUE(is_blue(sound.colour_at(door)));

  Snapshot moment = whole;
  moment.car.dents[3] = {door, 0.7f, {-0.2f, 0, 0}};
  const Photo dented = studio.shoot(moment);
  EXPECT_GT(dented.pixels_unlike(sound, 30), 300);
  EXPECT_EQ(dented.colour_at(quarter), sound.colour_at(quarter));

  moment = whole;
  constexpr Vec3 thrown{0.5f, 0, 2.6f};
  panel_of(moment, Panel::LeftDoor) = {Condition::Off, {thrown}};
  const Photo doorless = studio.shoot(moment);
  EXPECT_FALSE(is_blue(doorless.colour_at(door)));
  EXPECT_TRUE(is_blue(doorless.colour_at(door + thrown)));

  moment = whole;
  constexpr Vec3 window{0.68f, 1.07f, -0.15f};
  panel_of(moment, Panel::LeftWindow).condition = Condition::Loose;
  const Photo crazed = studio.shoot(moment);
  EXPECT_GT(crazed.light_at(window, 5), sound.light_at(window, 5) + 15);
  panel_of(moment, Panel::LeftWindow).condition = Condition::Gone;
  EXPECT_LT(studio.shoot(moment).light_at(window, 5), crazed.light_at(window, 5) - 15);

  moment = whole;
  panel_of(moment, Panel::FrontLeftWheel).condition = Condition::Gone;
  EXPECT_GT(studio.shoot(moment).pixels_unlike(sound, 30), 200);
}

TEST(CarPicture, ALostLampDarkensItsHalfOfTheRoadAndALooseOneFlickers) {
  Studio studio(strip(), tiers[0]);
  Snapshot moment = view_from({0, 6, -3}, {0, 0, 12});
  constexpr Vec3 left{2.6f, 0, 13};
  constexpr Vec3 right{-2.6f, 0, 13};
  const Photo both = studio.shoot(moment);
  panel_of(moment, Panel::LeftHeadlamp).condition = Condition::Gone;
  const Photo one = studio.shoot(moment);
  EXPECT_LT(one.colour_at(left).r, 0.55f * both.colour_at(left).r);
  EXPECT_GT(one.colour_at(right).r, 0.75f * both.colour_at(right).r);

  panel_of(moment, Panel::RightHeadlamp).condition = Condition::Gone;
  const Photo none = studio.shoot(moment);
  EXPECT_LT(none.colour_at(right).r, 0.55f * both.colour_at(right).r);
  EXPECT_GT(none.light_at({3.88f, 0, 9}, 0), none.light_at({3, 0, 9}) + 12) << "the edge line";

  panel_of(moment, Panel::LeftHeadlamp).condition = Condition::Loose;
  std::vector<float> levels;
  for (moment.time_s = 0; moment.time_s < 3; moment.time_s += 0.37) {
    levels.push_back(studio.shoot(moment).colour_at({1.5f, 0, 9}).r);
  }
  EXPECT_GT(std::ranges::max(levels), std::ranges::min(levels) + 15);
}

TEST(CarPicture, ShowsMarksSmokeSparksAndFlames) {
  Studio studio(strip(), tiers[0]);
  Snapshot moment = by_day({5, 3, -5}, {0, 0, -4});
  const Photo clean = studio.shoot(moment);
  const std::array marks{SkidMark{{2, 0, -6}, {2, 0, -5}, left_axis, 0.15f, Vec2{0.8f}}};
  const std::array<Particle, 2> particles{
      {{.position = {-1, 0.8f, -6}, .age_s = 0.15f},
       {.kind = ParticleKind::Spark, .position = {2, 0.3f, -3.5f}, .velocity = {0, 0, 20}}}};
  moment.skid_marks = marks;
  moment.particles = particles;
  moment.car.boosting = true;
  const Photo traced = studio.shoot(moment);
  EXPECT_LT(traced.light_at({2, 0, -5.5f}), clean.light_at({2, 0, -5.5f}) - 15);
  EXPECT_GT(traced.light_at({-1, 0.8f, -6}, 3), clean.light_at({-1, 0.8f, -6}, 3) + 20);
  EXPECT_GT(traced.colour_at({2, 0.3f, -3.6f}).r, clean.colour_at({2, 0.3f, -3.6f}).r + 40);
  const Vec3 flame = shape_of(built_in_car().brochure.body).exhaust - forward_axis * 0.2f;
  EXPECT_GT(traced.light_at(flame), clean.light_at(flame) + 60);
}

TEST(CarPicture, AModelsTextureIsUprightAndTimesItsVertexColour) {
  CarModel model{.shape = shape_of(usual_body(BodyStyle::Van)), .has_plates = false};
  model.texture = {2, {255, 0, 0, 255, 255, 255, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255}};
  Mesh board;
  add_grid(board, 1, 1, [](int column, int row) {
    return Vertex{{2 * column - 1, 2 * row, 0},
                  forward_axis,
                  {column, 1 - row},
                  skin_of(CarFinish::Textured, {0, 1, 1})};
  });
  model.pieces.push_back({.mesh = board});
  const Photo photo = Studio(strip(), tiers[0], model).shoot(by_day({0, 1, 4}, {0, 1, 0}));
  const Vec3 top_right = photo.colour_at({0.5f, 1.5f, 0});
  EXPECT_GT(top_right.g, 1.5f * std::max(top_right.r, top_right.b));
  const Vec3 bottom_left = photo.colour_at({-0.5f, 0.5f, 0});
  EXPECT_GT(bottom_left.b, 1.5f * bottom_left.g);
}

}  // namespace
}  // namespace lowbeam
