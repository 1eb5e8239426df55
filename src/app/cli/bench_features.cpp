#include "app/build/project.hpp"
#include "app/cli/timing.hpp"
#include "app/screens/mission_card.hpp"
#include "app/screens/screens.hpp"
#include "app/session.hpp"
#include "gpu/webgpu/native_device.hpp"
#include "world/mission_maker.hpp"

namespace lowbeam {
namespace {

constexpr int frames_a_second = 60;

// Along the mission's course at a town's pace.
std::string ghost_along(const Course& course) {
  constexpr float metres_a_step = 15 * step_s;
  Ghost ghost;
  for (uint32_t step = 0; static_cast<float>(step) * metres_a_step < course.length_m(); ++step) {
    const CoursePoint& point =
        course.points[course.point_at(static_cast<float>(step) * metres_a_step)];
    ghost.record(step, {at_height(point.at(point.line_m), point.base.y),
                        facing(at_height(point.forward, 0))});
  }
  return ghost.packed();
}

// Just behind the car that has the most others round it.
std::optional<Pose> behind_a_crowd(const Fleet& fleet) {
  std::optional<Pose> pose;
  ptrdiff_t most = 0;
  for (uint32_t i = 0; i < fleet.size(); ++i) {
    if (fleet.car(i).remove != Remove::Near && (most > 0 || fleet.car(i).lane == no_index))
      continue;
    const ptrdiff_t crowd = 1 + std::ranges::count_if(fleet.near_cars(), [&](uint32_t other) {
                              return distance(fleet.car(other).spot, fleet.car(i).spot) < 25;
                            });
    if (crowd <= most) continue;
    most = crowd;
    const Spot spot = fleet.stance(fleet.car(i), fleet.motion(i).along_m);
    pose = {spot.position - spot.forward * 6.0f, facing(spot.forward)};
  }
  return pose;
}

// Uses one feature after another. Where the player waits for one, its time runs to the end of the
// submission of the frame that shows it.
class FeatureBench {
 public:
  FeatureBench(const Job& job, World world)
      : job_(&job),
        session_(std::move(world), job.options,
                 {.adapts = false, .abilities = {.storage = &storage_}}) {}

  void drive();
  void replay();
  void pile_up();
  void rewind();
  void use_menus();
  void start_missions();
  void save_and_open_world();

  Report report;

 private:
  Game& game() { return session_.game(); }

  double shown_ms(const auto& work) {
    const double time_ms = busy_ms([&] {
      work();
      session_.frame({}, {job_->size}, measured_frame_s);
    });
    device_.wait_until_idle();
    return time_ms;
  }
  void time_shown(const char* name, const auto& work) { report[name] = rounded_ms(shown_ms(work)); }
  void time_alone(const char* name, const auto& work) { report[name] = rounded_ms(busy_ms(work)); }

  // Of all but drawing, since a software GPU would take minutes over so many.
  void add_undrawn_frames(int count, std::vector<double>& times_ms, const Input& input = {}) {
    for (int frame = 0; frame < count; ++frame) {
      times_ms.push_back(busy_ms([&] { game().frame(input, {job_->size}, measured_frame_s); }));
    }
  }

  const Job* job_;
  MemoryStorage storage_;
  gpu::NativeDevice device_;
  Session session_;
};

void FeatureBench::drive() {
  constexpr int seconds = 60;
  report["device"] = device_.info().name;
  time_shown("first_frame_ms", [&] { session_.use_device(&device_); });
  // The frames that are drawn come in runs along the drive, each after as many to catch up.
  constexpr uint32_t runs = 4;
  std::vector<double> undrawn_ms;
  std::vector<double> drawn_ms;
  std::vector<double> cars_about;
  for (uint32_t run = 0; run < runs; ++run) {
    add_undrawn_frames(seconds * frames_a_second / runs, undrawn_ms);
    const uint32_t count = (job_->frames + runs - 1) / runs;
    for (uint32_t frame = 0; frame < 2 * count; ++frame) {
      const double time_ms = shown_ms([] {});
      if (frame >= count) drawn_ms.push_back(time_ms);
    }
    const Fleet& fleet = session_.drive().simulation().traffic().fleet();
    cars_about.push_back(static_cast<double>(fleet.district_cars().size()));
  }
  report["frame_ms"] = summary_of(drawn_ms);
  report["undrawn_frame_ms"] = summary_of(undrawn_ms);
  report["cars_within_520_m"] = std::lround(percentile(cars_about, 0.5));
}

void FeatureBench::replay() {
  std::string text;
  time_alone("write_replay_ms", [&] { text = write_replay(session_.drive().replay()); });
  time_shown("open_replay_ms",
             [&] { put_in_play(open_file("replay.json", text, {}, job_->options), game()); });
  std::vector<double> frames_ms;
  add_undrawn_frames(10 * frames_a_second, frames_ms);
  report["replay_frame_ms"] = summary_of(frames_ms);
  time_shown("seek_to_end_ms",
             [&] { session_.drive().seek(session_.drive().playback_length_s()); });
  time_shown("close_replay_ms", [&] { game().close_all(); });
}

// Throws the car into the traffic, again and again.
void FeatureBench::pile_up() {
  constexpr float speed_m_s = 45;
  Drive& drive = session_.drive();
  const Simulation& simulation = drive.simulation();
  drive.on_autopilot = false;
  std::vector<double> frames_ms;
  for (size_t blow = 0; blow < max_wrecks; ++blow) {
    while (!simulation.state().is_keyframe()) drive.advance(step_s / 2);
    const std::optional<Pose> pose = behind_a_crowd(simulation.traffic().fleet());
    if (!pose) break;
    SimState state = simulation.state();
    state.car = car_at(simulation.car_spec(), *pose, speed_m_s);
    drive.restore(state);
    add_undrawn_frames(frames_a_second / 2, frames_ms);
  }
  report["pile_up_frame_ms"] = summary_of(frames_ms);
  report["cars_hit"] = simulation.state().traffic.cars_hit;
}

// All the way back to the last blow.
void FeatureBench::rewind() {
  session_.drive().skip(ratio(max_rewind_steps, steps_per_second));
  Input input;
  input.set(game().preferences().bindings.button(Action::Rewind, false), true);
  std::vector<double> frames_ms;
  while (session_.drive().rewind_left_s() > 0) add_undrawn_frames(1, frames_ms, input);
  report["rewind_frame_ms"] = summary_of(frames_ms);
  shown_ms([] {});
}

void FeatureBench::use_menus() {
  time_shown("open_map_ms", [&] { game().open(map_screen()); });
  time_shown("map_frame_ms", [] {});
  game().close_all();
  time_shown("change_car_ms", [&] { session_.set_option("car", "van"); });
  const std::string_view tier = tiers[session_.governor().tier()].name;
  session_.set_option("quality", tiers[(session_.governor().tier() + 1) % tiers.size()].name);
  shown_ms([] {});
  time_shown("change_tier_ms", [&] { session_.set_option("quality", tier); });
}

// Each leaves a ghost in the save.
void FeatureBench::start_missions() {
  time_alone("list_missions_ms", [&] { report["missions"] = missions_of(game().world()).size(); });
  std::vector<double> starts_ms;
  double write_ms = 0;
  for (uint32_t i = 0; i < game().career().missions().size(); ++i) {
    starts_ms.push_back(shown_ms([&] { start_mission(game(), i); }));
    const Mission& mission = *session_.drive().simulation().mission();
    const Best run{.medal = 1, .steps = 1, .ghost = ghost_along(mission.course)};
    write_ms =
        busy_ms([&] { game().keeper().finish(game().world().file.name, mission.spec.id, run); });
  }
  game().career().leave();
  report["start_mission_ms"] = summary_of(starts_ms);
  report["write_save_ms"] = rounded_ms(write_ms);
  time_alone("read_save_ms", [&] { const SaveKeeper keeper(storage_); });
  report["save_bytes"] = game().keeper().export_save().size();
}

// It is opened from another world, by a renderer that has drawn nothing else.
void FeatureBench::save_and_open_world() {
  build::Project project(game().shared_world(), storage_);
  time_alone("save_world_ms", [&] { project.save(); });
  const NamedFile file = project.as_file();
  report["world_bytes"] = file.bytes.size();
  game().change_world(build_world(build::blank_land()));
  shown_ms([&] { session_.use_device(&device_); });
  time_shown("change_world_ms",
             [&] { put_in_play(open_file(file.name, file.bytes, {}, job_->options), game()); });
}

}  // namespace

Report run_bench_features(const Job& job) {
  const double start_ms = busy_so_far_ms();
  World world = load_world(job);
  const double load_ms = busy_so_far_ms() - start_ms;
  const double drive_ms =
      busy_ms([&] { const Drive drive(world, job.options.outlook_in(world), true); });
  FeatureBench bench(job, std::move(world));
  bench.report = {{"load_world_ms", rounded_ms(load_ms)}, {"start_drive_ms", rounded_ms(drive_ms)}};
  bench.drive();
  bench.replay();
  bench.pile_up();
  bench.rewind();
  bench.use_menus();
  bench.start_missions();
  bench.save_and_open_world();
  return bench.report;
}

}  // namespace lowbeam
