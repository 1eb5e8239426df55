#include "game/traces.hpp"

#include <gtest/gtest.h>

#include "game/drive.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

// A car that runs along z at 20 m/s.
struct Slide {
  Traces traces;
  Snapshot moment;

  Slide(float slide_m_s, Surface surface, float soak = 0) {
    moment.car.velocity = forward_axis * 20.0f;
    moment.weather.soak = soak;
    for (WheelSnapshot& wheel : moment.car.wheels) {
      wheel = {.surface = surface, .slide_m_s = slide_m_s};
    }
  }

  Slide& run(float seconds, float fps = 60) {
    for (int frame = 0; frame < static_cast<int>(seconds * fps); ++frame) {
      for (WheelSnapshot& wheel : moment.car.wheels) wheel.contact += moment.car.velocity / fps;
      traces.follow(moment, {.tyre_width_m = 0.2f}, 1 / fps);
      moment.events = {};
    }
    return *this;
  }

  float amount(ParticleKind kind) const {
    float sum = 0;
    for (const Particle& particle : moment.particles) {
      sum += particle.kind == kind ? particle.strength : 0;
    }
    return sum;
  }
};

TEST(Traces, ATyreThatGripsLeavesNothing) {
  Slide rolling(0, Surface::Asphalt);
  EXPECT_TRUE(rolling.run(2).moment.skid_marks.empty());
  EXPECT_TRUE(rolling.moment.particles.empty());
}

TEST(Traces, ASlideSmokesOnAsphaltRaisesDustOnGravelAndDoesLittleWhenWet) {
  const float dry = Slide(8, Surface::Asphalt).run(1).amount(ParticleKind::Smoke);
  EXPECT_GT(dry, 20);
  EXPECT_LT(Slide(8, Surface::Asphalt, 1).run(1).amount(ParticleKind::Smoke), dry / 5);
  EXPECT_GT(Slide(8, Surface::Gravel).run(1).amount(ParticleKind::Dust), 20);
  EXPECT_EQ(Slide(8, Surface::Gravel).run(1).amount(ParticleKind::Smoke), 0);
  EXPECT_NEAR(Slide(8, Surface::Asphalt).run(1, 240).amount(ParticleKind::Smoke), dry, dry / 10);
}

TEST(Traces, AWreckedEngineSteams) {
  Slide rolling(0, Surface::Asphalt);
  rolling.moment.car.health = 0.3f;
  EXPECT_GT(rolling.run(1).amount(ParticleKind::Smoke), 0.5f);
}

TEST(Traces, AreBoundedKeepTheNewestAndNeverBridgeAReset) {
  Slide slide(8, Surface::Asphalt);
  slide.run(10);
  for (WheelSnapshot& wheel : slide.moment.car.wheels) wheel.contact.z += 100;
  slide.run(1);
  EXPECT_EQ(slide.moment.skid_marks.size(), max_skid_marks);
  float furthest_m = 0;
  for (const SkidMark& mark : slide.moment.skid_marks) {
    ASSERT_LT(distance(mark.from, mark.to), 1);
    furthest_m = std::max(furthest_m, mark.to.z);
  }
  EXPECT_NEAR(furthest_m, 320, 1);

  const std::vector<Event> crash(40, {.kind = EventKind::GlassShatters});
  slide.moment.events = crash;
  EXPECT_EQ(slide.run(0.02f).moment.particles.size(), max_particles);
}

TEST(Traces, SparksDieAndGlassComesToRestOnTheRoad) {
  Slide still(0, Surface::Asphalt);
  const std::array<Event, 2> nudge{{{EventKind::Blow, up_axis, Vec3{0}, 1.4f}}};
  still.moment.events = nudge;
  EXPECT_TRUE(still.run(0.1f).moment.particles.empty());

  const std::array<Event, 2> crash{{{EventKind::Blow, up_axis, forward_axis * 9.0f, 20},
                                    {EventKind::GlassShatters, up_axis, forward_axis * 9.0f}}};
  still.moment.events = crash;
  EXPECT_GT(still.run(0.1f).amount(ParticleKind::Spark), 20);
  EXPECT_EQ(still.run(3).amount(ParticleKind::Spark), 0);
  EXPECT_GT(still.amount(ParticleKind::Chip), 20);
  for (const Particle& chip : still.moment.particles) EXPECT_NEAR(chip.position.y, 0.015f, 0.01f);
}

TEST(Traces, AHandbrakeTurnInTheRealSimulationMarksTheRoad) {
  Drive drive(airfield(), {}, false, built_in_car());
  drive.controls.throttle = 0.5f;
  drive.skip(6);
  const size_t before = drive.snapshot().skid_marks.size();
  drive.controls = {.steer = 1, .handbrake = true};
  drive.skip(1);
  EXPECT_GT(drive.snapshot().skid_marks.size(), before + 20);
  EXPECT_FALSE(drive.snapshot().particles.empty());
}

}  // namespace
}  // namespace lowbeam
