#include <gtest/gtest.h>

#include "render/people.hpp"
#include "studio.hpp"
#include "towns.hpp"

namespace lowbeam {
namespace {

TEST(People, WalkRoundEachBlockOnItsPavement) {
  const World town = grid_town({.people_per_km = 60}, 4);
  const Walks walks(town);
  EXPECT_EQ(walks.all().size(), 3 * 3 + 1) << "the blocks, and round the outside";
  for (const Walk& walk : walks.all()) {
    EXPECT_TRUE(walk.closed);
    EXPECT_GT(walk.people, 10);
    const auto middle_at = [&](int metre) {
      const Footstep step = walks.at(walk, wrap(static_cast<float>(metre), walk.length_m));
      return on_map(step.kerb) + left_of(step.forward) * (step.width_m / 2);
    };
    for (int metre = 0; static_cast<float>(metre) < walk.length_m; ++metre) {
      ASSERT_LT(distance(middle_at(metre), middle_at(metre + 1)), 1.6f);
      ASSERT_GT(town.ground.at(middle_at(metre)).asphalt_edge_m, 0.8f);
    }
  }
}

// Where the people near the car are drawn, seen from above it.
class Onlooker {
 public:
  explicit Onlooker(const World& world) : people_(stage_, world) {}

  std::vector<Vec3> see(const Snapshot& moment) {
    Batch shadows{};
    const Pose above{moment.car.pose.position + up_axis * 40.0f, facing({0, -1, 0.01f})};
    people_.gather({.moment = &moment,
                    .tier = &tiers[default_tier],
                    .eye = above.position,
                    .view = Frustum(above, Vec2{1}, 100),
                    .fog_end_m = 100,
                    .contact_shadows = &shadows});
    std::vector<Vec3> places;
    for (Batch* batch : stage_.batches_by_layer()) {
      for (size_t i = 0; i < batch->data.size(); i += 3) {
        places.push_back(Vec3{batch->data[i]} + above.position);
      }
      batch->data.clear();
    }
    return places;
  }

 private:
  Stage stage_;
  PeopleDrawer people_;
};

TEST(People, StepClearOfACarOnThePavementAtAnySpeed) {
  const World town = grid_town({.people_per_km = 300}, 3, 600);
  for (const float speed_m_s : {3.0f, 20.0f, 70.0f}) {
    Onlooker near_miss(town);
    Onlooker undisturbed(town);
    int in_its_path = 0;
    for (int frame = 0; frame < 200; ++frame) {
      Snapshot moment{.time_s = frame / 30.0};
      moment.car.pose.position = {5.6f, 0.1f, 30 + speed_m_s * static_cast<float>(moment.time_s)};
      moment.car.velocity = forward_axis * speed_m_s;
      const Rectangle body{on_map(moment.car.pose.position), {0, 1}, {1.25f, 2.9f}};
      const auto is_under_it = [&](Vec3 place) { return body.edge_distance(on_map(place)) < 0; };
      ASSERT_EQ(std::ranges::count_if(near_miss.see(moment), is_under_it), 0);
      moment.car.pose.position.y = 10;
      in_its_path += static_cast<int>(std::ranges::count_if(undisturbed.see(moment), is_under_it));
    }
    EXPECT_GT(in_its_path, 10);
  }
}

TEST(TrafficPicture, ShowsCarsTheirLampsAndPeople) {
  Studio studio(grid_town({.cars = 1, .people_per_km = 300}, 2));
  std::array cars{
      TrafficSnapshot{.pose = {{-1.6f, 0, 60}}, .style = static_cast<uint8_t>(BodyStyle::Saloon)}};
  Snapshot moment = view_from({-1.6f, 1.2f, 53}, {-1.6f, 0.8f, 60});
  moment.car.pose.position = {80, 0, 80};
  const Photo empty = studio.shoot(moment);
  moment.traffic = cars;
  const Photo cruising = studio.shoot(moment);
  EXPECT_GT(cruising.pixels_unlike(empty, 12), 2000);

  const Vec3 left_lamp = shape_of(usual_body(BodyStyle::Saloon)).tail_lamp;
  const auto lamp_in = [&](const Photo& photo, float side) {
    return photo.colour_at(cars[0].pose.to_world(left_lamp * Vec3{side, 1, 1}), 8);
  };
  EXPECT_GT(lamp_in(cruising, 1).r, 1.5f * lamp_in(cruising, 1).b);
  cars[0].braking = true;
  EXPECT_GT(lamp_in(studio.shoot(moment), 1).r, lamp_in(cruising, 1).r + 10);

  cars[0].braking = false;
  cars[0].indicator = 1;
  float most_left = 0;
  float most_right = 0;
  for (const double time_s : {0.23, 0.46, 0.69}) {
    moment.time_s = time_s;
    const Photo photo = studio.shoot(moment);
    most_left = std::max(most_left, lamp_in(photo, 1).g - lamp_in(cruising, 1).g);
    most_right = std::max(most_right, lamp_in(photo, -1).g - lamp_in(cruising, -1).g);
  }
  EXPECT_GT(most_left, most_right + 10);

  moment = view_from({0, 1.5f, 50}, {5.6f, 1, 60});
  moment.weather = weather_of({.hour = 12});
  const Photo before = studio.shoot(moment);
  moment.time_s = 0.5;
  EXPECT_GT(studio.shoot(moment).pixels_unlike(before, 40), 150) << "people walk";
}

}  // namespace
}  // namespace lowbeam
