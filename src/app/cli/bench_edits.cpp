#include "app/build/build_screens.hpp"
#include "app/build/project.hpp"
#include "app/cli/timing.hpp"
#include "app/session.hpp"
#include "game/build/random_edits.hpp"
#include "gpu/webgpu/native_device.hpp"

namespace lowbeam {

// Each tool in turn, at random places in view. An edit's time runs from the hand to the end of the
// submission of the frame that shows it.
Report run_bench_edits(const Job& job) {
  using build::Tool;
  gpu::NativeDevice device;
  Session session(load_world(job), job.options, {.adapts = false});
  session.use_device(&device);
  Game& game = session.game();
  const auto show = [&] {
    const double time_ms = busy_ms([&] { session.frame({}, {job.size}, measured_frame_s); });
    device.wait_until_idle();
    return time_ms;
  };
  show();  // as a player would have, before choosing to build
  game.open(build::build_screen());
  const double open_ms = show();
  for (int i = 0; i < 3; ++i) show();
  build::Project& project = *game.project;

  std::array<std::vector<double>, build::tool_guides.size()> by_tool_ms;
  std::vector<double> edits_ms;
  std::vector<double> previews_ms;
  std::vector<double> worlds_ms;
  std::vector<double> frames_ms;
  std::vector<double> undos_ms;
  Random random{game.world().file.seed};
  for (uint32_t i = 0; edits_ms.size() < job.frames && i < 20 * job.frames; ++i) {
    const size_t tool = 1 + i % (by_tool_ms.size() - 1);
    const std::shared_ptr<const World> world = project.editor.world();
    const build::ToolUse use =
        random_use(*world, static_cast<Tool>(tool), on_map(project.camera.focus()), 120, random);
    build::Plan plan;
    previews_ms.push_back(busy_ms([&] { plan = plan_use(*world, use); }));
    const double world_ms = busy_ms([&] { project.editor.commit(plan); });
    if (project.editor.world() == world) continue;
    worlds_ms.push_back(world_ms);
    frames_ms.push_back(show());
    by_tool_ms[tool].push_back(
        edits_ms.emplace_back(previews_ms.back() + world_ms + frames_ms.back()));
  }
  const double draft_ms = busy_ms([&] { project.keep_draft(); });
  const size_t history_bytes = project.editor.history_bytes();
  while (project.editor.can_undo() && undos_ms.size() < 10) {
    const double undo_ms = busy_ms([&] { project.editor.undo(); });
    undos_ms.push_back(undo_ms + show());
  }
  const double drive_ms = busy_ms([&] { game.drive_on(project.car); });

  Report report{{"device", device.info().name},
                {"open_ms", std::lround(open_ms)},
                {"edits", edits_ms.size()},
                {"edit_ms", summary_of(edits_ms)},
                {"preview_ms", summary_of(previews_ms)},
                {"world_ms", summary_of(worlds_ms)},
                {"frame_ms", summary_of(frames_ms)},
                {"undo_ms", summary_of(undos_ms)},
                {"draft_ms", std::lround(draft_ms)},
                {"drive_on_ms", std::lround(drive_ms + show())},
                {"history_bytes", history_bytes}};
  for (size_t tool = 0; tool < by_tool_ms.size(); ++tool) {
    if (by_tool_ms[tool].empty()) continue;
    report["worst_ms"][build::tool_guides[tool].name] =
        std::lround(std::ranges::max(by_tool_ms[tool]));
  }
  return report;
}

}  // namespace lowbeam
