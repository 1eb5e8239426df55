#include <gmock/gmock.h>

#include "game/drive.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

uint64_t hash_of(const Drive& drive) { return drive.simulation().state().hash(); }
uint32_t step_of(const Drive& drive) { return drive.simulation().state().step; }

// Flat out and into the trees, with every kind of control on the way.
void drive_to(Drive& drive, uint32_t last_step) {
  while (step_of(drive) < last_step) {
    const uint32_t step = step_of(drive);
    drive.controls = {.steer = step > 600 && step < 660 ? 0.987f : ratio(step % 7, 900),
                      .throttle = 1,
                      .brake = step > 1500 ? 0.3f : 0,
                      .handbrake = step / 50 == 31,
                      .reset = step == 1700,
                      .boost = step < 200,
                      .manual_gears = step > 1750,
                      .shift = step == 1760 ? 1 : 0};
    drive.advance_to((step + 1.0) / steps_per_second);
  }
}

// With a storm and two changes of car, one of them to a player's own file.
Replay eventful_replay() {
  Drive drive(forest(), {.hour = 17.3f}, false);
  drive_to(drive, 307);
  drive.set_outlook({.rain = 0.7f, .forecast = Forecast::Storm});
  drive_to(drive, 1810);
  EXPECT_GT(drive.simulation().state().tally.impacts, 0);
  drive.change_car(built_in_car("van"));
  drive_to(drive, 1920);
  Car own = parse_car_file(R"({"body": "hatchback", "drive": "front", "mass_kg": 1200,
      "power_kw": 90, "power_rpm": 6000, "torque_nm": 160, "torque_rpm": 4000})",
                           {});
  own.source = "/home/someone/own.json";
  drive.change_car(own);
  drive_to(drive, 2200);
  EXPECT_EQ(drive.replay().end_hash, hash_of(drive));
  return drive.replay();
}

TEST(Replay, AFileGivesTheRecordedHashHoweverItIsPlayed) {
  const std::string text = write_replay(eventful_replay());
  EXPECT_THAT(text, testing::Not(HasSubstr("someone")));
  const Replay replay = parse_replay(text, built_in_car());
  EXPECT_EQ(write_replay(replay), text);

  Drive viewer(forest(), {}, true, built_in_car("pickup"));
  viewer.advance_to(3.3);
  const uint64_t own_drive = hash_of(viewer);
  viewer.play(replay);
  viewer.advance(9);
  const uint64_t midway = hash_of(viewer);
  viewer.advance(1000);
  EXPECT_EQ(hash_of(viewer), replay.end_hash);
  viewer.seek(9);
  EXPECT_EQ(hash_of(viewer), midway);
  EXPECT_EQ(viewer.car().source, "coupe");
  viewer.seek(1000);
  EXPECT_EQ(hash_of(viewer), replay.end_hash);

  viewer.stop_playing();
  EXPECT_EQ(hash_of(viewer), own_drive);
  EXPECT_EQ(viewer.car().source, "pickup");
}

TEST(Replay, OneChangedInputChangesItsEnd) {
  Replay replay = eventful_replay();
  replay.tape.held[100].controls.steer += 1;
  Drive viewer(forest(), {}, false);
  viewer.play(replay);
  viewer.seek(1000);
  EXPECT_NE(hash_of(viewer), replay.end_hash);
}

TEST(Replay, ABadOneIsRefusedWithItsCause) {
  const std::string text = write_replay(eventful_replay());
  const auto refusal_with = [&](std::string_view before, std::string_view after) {
    return [=] {
      std::string changed = text;
      Drive(forest(), {}, false)
          .play(parse_replay(changed.replace(text.find(before), before.size(), after), {}));
    };
  };
  const auto names = [](const char* cause) { return ThrowsMessage<InputError>(HasSubstr(cause)); };
  EXPECT_THAT(refusal_with(R"(replay": 1)", R"(replay": 2)"), names("newer"));
  EXPECT_THAT(refusal_with(R"("steps": 2200)", R"("steps": 2000)"), names("controls"));
  EXPECT_THAT(refusal_with(R"("steps": 2200)", R"("steps": 999999999)"), names("steps"));
  EXPECT_THAT(refusal_with(R"("controls": ")", R"("controls": "?)"), names("damaged"));
  EXPECT_THAT(refusal_with(R"("name": ")", R"("name": "Another )"), names("not that world"));
  EXPECT_THAT(refusal_with(R"("coupe")", R"("x.glb", "has_own_files": true)"), names("x.glb"));
}

TEST(Rewind, DrivingTheSameInputsAgainGivesTheSameHash) {
  Drive drive(forest(), {}, false);
  drive_to(drive, 1900);
  const uint64_t first_time = hash_of(drive);
  for (const double held_s : {0.02, 1.234, 60.0}) {
    drive.rewinding = true;
    drive.advance(held_s);
    drive.rewinding = false;
    EXPECT_NEAR(drive.snapshot().time_s, 1900.0 / steps_per_second - std::min(2 * held_s, 10.0),
                0.001);
    drive_to(drive, 1900);
    EXPECT_EQ(hash_of(drive), first_time) << held_s;
  }
}

TEST(Rewind, UndoesACrashInTrafficAndTheReplayHoldsOnlyWhatStood) {
  Drive drive(metro(), {}, false);
  drive_to(drive, 1100);
  ASSERT_GT(drive.simulation().state().tally.impacts + drive.simulation().state().traffic.cars_hit,
            0);
  drive.rewinding = true;
  for (int frame = 0; frame < 40; ++frame) drive.advance(0.1);
  EXPECT_EQ(drive.simulation().state().tally.impacts, 0);
  drive.rewinding = false;
  drive.on_autopilot = true;
  drive.advance(3);
  const Replay replay = drive.replay();
  drive.play(replay);
  drive.advance(1000);
  EXPECT_EQ(hash_of(drive), replay.end_hash);
}

TEST(Ghost, FollowsTheRunWithinAHandsBreadthInAFewBytesASecond) {
  Drive drive(forest(), {}, true);
  Ghost run;
  std::vector<Pose> poses;
  for (uint32_t step = 0; step <= 30 * steps_per_second; ++step) {
    drive.advance_to(static_cast<double>(step) / steps_per_second);
    poses.push_back(drive.simulation().state().car.body.pose);
    run.record(step, poses.back());
  }
  EXPECT_LT(run.packed().size(), 30 * 50);
  const Ghost ghost = Ghost::unpack(run.packed());
  for (uint32_t step = 0; step < 29 * steps_per_second; ++step) {
    const Pose pose = ghost.at(step).value_or(Pose{});
    ASSERT_LT(distance(pose.to_world(Vec3{0, 0, 2}), poses[step].to_world(Vec3{0, 0, 2})), 0.1f)
        << step;
  }
  EXPECT_FALSE(ghost.at(31 * steps_per_second));
}

}  // namespace
}  // namespace lowbeam
