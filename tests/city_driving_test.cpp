#include <set>

#include <gtest/gtest.h>

#include "city_checks.hpp"
#include "sim/autopilot.hpp"
#include "world/footing.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

World metro_without_traffic(bool drives_on_left) {
  WorldFile file = metro_file();
  file.traffic = {.drives_on_left = drives_on_left};
  return build_world(file);
}

const World& empty_metro() {
  static const World world = metro_without_traffic(false);
  return world;
}

void put_car_at(Simulation& simulation, const Pose& pose, float speed_m_s = 0) {
  simulation.restore({.car = car_at(simulation.car_spec(), pose, speed_m_s),
                      .weather = simulation.state().weather});
}

const RoadSample& middle_sample(Level level, RoadClass kind) {
  std::vector<const RoadSample*> found;
  for (const RoadSample& sample : empty_metro().roads().samples()) {
    if (sample.level == level && sample.junction == no_junction &&
        std::abs(sample.grade) < 0.001f &&
        empty_metro().roads().roads()[sample.road].profile.kind == kind) {
      found.push_back(&sample);
    }
  }
  return *found.at(found.size() / 2);
}

// One way along each ramp, bridge and tunnel, and each stretch of expressway that leaves a ramp.
std::vector<Way> ways_off_the_ground(const RoadGraph& roads) {
  std::set<uint32_t> links;
  for (const RoadSample& sample : roads.samples()) {
    if (sample.level != Level::Ground && sample.junction == no_junction) links.insert(sample.link);
  }
  std::vector<Way> ways;
  ways.reserve(links.size());
  for (const uint32_t link : links) ways.push_back({link});
  return ways;
}

// Starts a little before it, so that both its junctions are crossed.
void drive_along(Simulation& simulation, Way way) {
  const RoadGraph& roads = simulation.world().roads();
  const Junction& junction = roads.junctions()[start_of(roads, way).junction];
  const auto in = std::ranges::find_if(junction.arms, [&](const Arm& arm) {
    return roads.allows_turn(arm, *arm_at_end(roads, way.reversed()));
  });
  ASSERT_NE(in, junction.arms.end());
  const RoadPlace start{in->road, in->stop_at_m() + 8 * static_cast<float>(in->direction)};
  put_car_at(simulation, lane_pose(simulation.world(), {start, -in->direction}));
  Autopilot autopilot(simulation.world());
  autopilot.head_for(way);
  const Tally& tally = simulation.state().tally;
  while (!autopilot.route().has_driven(way.link)) {
    simulation.step(autopilot.drive(simulation));
    ASSERT_EQ(tally.impacts + tally.resets + tally.off_road_steps, 0)
        << place_of(on_map(position_of(simulation)));
    ASSERT_LT(simulation.state().step, 300 * steps_per_second) << place_of(junction.position);
  }
}

TEST(CityDriving, TheAutopilotTakesEveryRampBridgeAndTunnelCleanly) {
  Simulation simulation(empty_metro(), coupe(), {.rain = 1});
  const std::vector<Way> ways = ways_off_the_ground(empty_metro().roads());
  EXPECT_GE(ways.size(), 30);
  for (const Way way : ways) drive_along(simulation, way);
}

TEST(CityDriving, TheAutopilotKeepsItsLaneOnEitherSide) {
  for (const bool on_left : {false, true}) {
    const World world = metro_without_traffic(on_left);
    const RoadGraph& roads = world.roads();
    Simulation simulation(world, coupe(), {.rain = 1});
    Autopilot autopilot(world);
    for (int step = 1; step <= 120 * steps_per_second; ++step) {
      simulation.step(autopilot.drive(simulation));
      if (step % 30 != 0) continue;
      const Pose& pose = simulation.state().car.body.pose;
      const LanePlace lane = nearest_lane(roads, pose.position, on_map(pose.forward()));
      const RoadSample sample = roads.at(lane.place);
      if (sample.junction != no_junction) continue;
      const Vec2 offset = on_map(pose.position) - sample.position;
      const float left_m = dot(offset, sample.left()) * static_cast<float>(lane.direction);
      ASSERT_GT(on_left ? left_m : -left_m, 0.8f) << place_of(sample.position);
      ASSERT_LT(footing_at(world.ground, pose.position).height_m,
                kerb_height_m / 2 + std::max(0.0f, sample.height_m + 0.2f));
    }
    EXPECT_EQ(simulation.state().tally.impacts + simulation.state().tally.resets, 0);
  }
}

TEST(CityDriving, FiveMinutesInTrafficPassThroughEveryDistrict) {
  Simulation simulation(metro(), coupe(), {.rain = metro().file.sky.rain});
  Autopilot autopilot(metro());
  std::array<int, district_style_names.size()> steps_in{};
  for (int step = 0; step < 300 * steps_per_second; ++step) {
    simulation.step(PackedControls::of(autopilot.drive(simulation)).unpacked());
    const Vec3 position = position_of(simulation);
    const std::optional<uint8_t> district = metro().ground.zones().district_at(on_map(position));
    if (district && std::abs(position.y) < 1.5f) ++steps_in.at(*district);
  }
  for (size_t i = 0; i < steps_in.size(); ++i) {
    EXPECT_GT(steps_in[i], 8 * steps_per_second) << metro().file.city.districts[i].name;
  }
  const Tally& tally = simulation.state().tally;
  EXPECT_GT(tally.distance_m() / 300 * kmh_per_m_s, 20);
  EXPECT_EQ(tally.impacts + tally.resets, 0);
  EXPECT_EQ(simulation.state().traffic.cars_hit, 0);
}

TEST(CityDriving, BarriersAndWallsKeepAFastCarOnItsRoad) {
  for (const RoadSample* sample : {&middle_sample(Level::Deck, RoadClass::Expressway),
                                   &middle_sample(Level::Deck, RoadClass::Ramp),
                                   &middle_sample(Level::Tunnel, RoadClass::Avenue)}) {
    for (const float yaw : {-0.5f, 0.5f}) {
      Simulation simulation(empty_metro(), coupe());
      Pose pose = lane_pose(empty_metro(), {{sample->road, sample->along_m}});
      pose.rotation = turn_about(up_axis, yaw) * pose.rotation;
      put_car_at(simulation, pose, 28);
      run_for(simulation, 1.5f);
      const Vec3 position = position_of(simulation);
      const LanePlace lane = nearest_lane(empty_metro().roads(), position, sample->forward);
      EXPECT_GT(simulation.state().tally.impacts, 0) << place_of(sample->position);
      EXPECT_NEAR(position.y, empty_metro().roads().at(lane.place).height_m + 0.6f, 0.8f);
      EXPECT_EQ(footing_at(empty_metro().ground, position).level, sample->level);
    }
  }
}

TEST(CityDriving, BuildingsStopTheCar) {
  Simulation simulation(empty_metro(), coupe());
  Pose pose = lane_pose(empty_metro(), {empty_metro().file.spawn});
  pose.rotation = turn_about(up_axis, pi / 2) * pose.rotation;
  put_car_at(simulation, pose, 15);
  run_for(simulation, 3, {.throttle = 1});
  EXPECT_GT(simulation.state().tally.impacts, 0);
  EXPECT_GT(empty_metro().city.distance_to_building(on_map(position_of(simulation)), 5), 0.5f);
  EXPECT_LT(distance(position_of(simulation), pose.position), 12);
}

TEST(CityDriving, ResetKeepsTheLevelAndTheCarriageway) {
  const RoadGraph& roads = empty_metro().roads();
  for (const RoadSample* sample : {&middle_sample(Level::Deck, RoadClass::Expressway),
                                   &middle_sample(Level::Tunnel, RoadClass::Avenue)}) {
    Simulation simulation(empty_metro(), coupe());
    const Pose pose = lane_pose(empty_metro(), {{sample->road, sample->along_m}, -1, 1});
    const bool divided = roads.roads()[sample->road].profile.kind == RoadClass::Expressway;
    put_car_at(simulation, {pose.position, turn_about(up_axis, divided ? 3 : 1) * pose.rotation});
    simulation.step({.reset = true});
    EXPECT_LT(distance(position_of(simulation), pose.position), 2);
    EXPECT_GT(dot(simulation.state().car.body.pose.forward(), pose.forward()), 0.99f);
  }
}

TEST(CityDriving, ACarInTheSeaIsPutBackOnARoadAboveIt) {
  const RoadSample& below = middle_sample(Level::Tunnel, RoadClass::Avenue);
  ASSERT_TRUE(empty_metro().ground.zones().water.contains(below.position));
  Simulation simulation(empty_metro(), coupe());
  put_car_at(simulation, {at_height(below.position, 1)});
  run_for(simulation, 3);
  EXPECT_EQ(simulation.state().tally.resets, 1);
  EXPECT_EQ(simulation.state().car.wheels_on_asphalt, 4);
  EXPECT_NE(footing_at(empty_metro().ground, position_of(simulation)).level, Level::Tunnel);
}

}  // namespace
}  // namespace lowbeam
