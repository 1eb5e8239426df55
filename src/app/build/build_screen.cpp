#include <utility>

#include "app/build/build_screens.hpp"
#include "app/build/hand.hpp"
#include "app/build/preview.hpp"
#include "app/screens/mission_card.hpp"
#include "game/build/figures.hpp"
#include "game/build/race_edits.hpp"
#include "game/sky.hpp"
#include "world/city/built.hpp"
#include "world/flora.hpp"
#include "world/footing.hpp"
#include "world/ways.hpp"

namespace lowbeam::build {
namespace {

constexpr float draft_after_s = 0.3f;
constexpr float hint_s = 8;
constexpr float refusal_s = 2.5f;

Pose on_road_near(const World& world, Vec3 point, Vec2 heading) {
  return lane_pose(world, nearest_lane(world.roads(), point, heading));
}

// The car rides on the ground as it changes, and goes back to the road if its place is taken or its
// road has gone.
Pose carried(const Pose& car, const World& before, const World& after) {
  const RoadSample start = after.roads().at(after.file.spawn);
  if (distance(start.position, before.roads().at(before.file.spawn).position) > 3 &&
      before.file.roads == after.file.roads) {
    return on_road_near(after, at_height(start.position, start.height_m), start.forward);
  }
  const Vec2 place = on_map(car.position);
  const Vec2 heading = on_map(car.forward());
  const GroundPoint there = after.ground.at(place);
  const Vec3 lifted = car.position + up_axis * (there.height_m - before.ground.height(place));
  const Footing footing = footing_at(after.ground, lifted + up_axis * 0.5f);
  const bool is_fit = footing.height_m > there.water_m && footing.normal.y > 0.85f &&
                      (there.asphalt_edge_m < 0 || distance_to_building(after, place, 3) >= 3);
  const auto is_on_road = [](const World& world, Vec3 point) {
    return world.roads().asphalt_distance(point, 2) < 1;
  };
  if (!is_fit || (is_on_road(before, car.position) && !is_on_road(after, lifted)))
    return on_road_near(after, lifted, heading);
  const Vec3 ahead = at_height(heading, 0);
  return {at_height(place, footing.height_m),
          facing(ahead - footing.normal * dot(ahead, footing.normal))};
}

class BuildScreen final : public Screen {
 public:
  std::string_view name() const override { return "build"; }

  void update(Game& game, Ui& ui) override {
    if (!std::exchange(has_begun_, true)) begin(game);
    Project& project = *game.project;
    const Editor& editor = project.editor;
    const ToolBar::Command command = project.bar.update(
        ui, {editor.can_undo(), editor.can_redo(), own_race(editor.world()->file).has_value()});
    work(project, ui);
    const bool escapes =
        ui.input().was_pressed(Button::Escape) || ui.input().was_pressed(Button::PadStart);
    if (command != ToolBar::Command::None || escapes) {
      const bool was_busy = hand_.let_go(project);
      if (escapes && !was_busy) game.open(menu_screen());
    }
    if (command == ToolBar::Command::Undo) project.editor.undo();
    if (command == ToolBar::Command::Redo) project.editor.redo();
    if (editor.world() != carrying_) show_edit(game);
    keep_draft(game, ui.dt_s());
    if (command == ToolBar::Command::Menu) game.open(menu_screen());
    if (command == ToolBar::Command::Drive) drive_on(game, ui);
    if (command == ToolBar::Command::Race) race(game, ui);
  }

  void dress(Game& game, Snapshot& moment) override { dress_for_building(game, moment); }

  void draw(Game& game, Ui& ui, const Snapshot& moment) override {
    if (!game.is_showing_edits()) return;
    const Project& project = *game.project;
    const World& world = *project.editor.world();
    const Viewport view{moment.camera, ui.canvas.size()};
    const Plan& plan = hand_.plan();
    const Tool tool = project.bar.tool();
    const bool is_water = tool == Tool::Flood || tool == Tool::Drain;
    if (is_water || guide_to(tool).manner == Manner::Brush) {
      preview_.draw_contours(ui, project.camera, project.editor.world());
    }
    preview_.draw_marks(ui, view, world);
    preview_.draw_plan(ui, view, world, plan, is_water ? theme::blue : theme::amber);
    // The bar gives way to a stroke, since on a phone it hides much of the land.
    const Stroke& stroke = gestures_.stroke();
    bar_opacity_ =
        move_toward(bar_opacity_, hand_.is_working() && stroke.has_moved ? 0.2f : 1, ui.dt_s() * 5);
    const float opacity = std::exchange(ui.canvas.opacity, ui.canvas.opacity * bar_opacity_);
    project.bar.draw(ui);
    ui.canvas.opacity = opacity;
    draw_words(project, ui, view);
  }

 private:
  void begin(Game& game) {
    if (!game.project)
      game.project = std::make_shared<Project>(game.shared_world(), game.storage());
    Project& project = *game.project;
    project.car = game.drive().snapshot().car.pose;
    project.camera = {project.car.position, yaw_of(on_map(project.car.forward())) + 0.35f,
                      game.world().has_city() ? 320.0f : 150.0f};
    carrying_ = game.shared_world();
    game.show_world(project.editor.shown(), Rectangle{});
  }

  void work(Project& project, Ui& ui) {
    const Vec2 size = ui.canvas.size();
    OrbitCamera& camera = project.camera;
    const Stroke& stroke = gestures_.read(ui.input(), size, ui.dt_s(), camera);
    if (project.bar.tool() == Tool::Look && stroke.is_down && !project.bar.covers(stroke.start)) {
      camera.drag(size, stroke.before, stroke.at);
    }
    if (!hand_.is_working()) camera.settle(*project.editor.world(), size, ui.dt_s());
    refusal_left_s_ = stroke.began ? 0 : std::max(0.0f, refusal_left_s_ - ui.dt_s());
    if (auto objection = hand_.follow(project, stroke, {camera.camera(), size}, ui.dt_s())) {
      refusal_.objection = std::move(objection);
      refusal_left_s_ = refusal_s;
    }
  }

  void show_edit(Game& game) {
    Project& project = *game.project;
    project.car = carried(project.car, *carrying_, *project.editor.world());
    carrying_ = project.editor.world();
    const MapBox box = project.editor.take_changes();
    const Rectangle changed{.centre = (box.low + box.high) / 2.0f,
                            .half_m = (box.high - box.low) / 2.0f};
    game.show_world(project.editor.shown(), box.low.x <= box.high.x ? changed : Rectangle{});
    since_edit_s_ = 0;
  }

  // Not in the frame that shows an edit, nor within a stroke.
  void keep_draft(Game& game, float dt_s) {
    since_edit_s_ += dt_s;
    if (since_edit_s_ < draft_after_s || hand_.is_working()) return;
    if (const auto news = game.project->keep_draft()) game.notify(*news);
  }

  // From where the car waits if that is in sight, and otherwise from the road that is.
  static void drive_on(Game& game, const Ui& ui) {
    Project& project = *game.project;
    const Viewport view{project.camera.camera(), ui.canvas.size()};
    const std::optional<Vec2> seen = view.project(project.car.position);
    if (!seen || !Box{Vec2{0}, view.size}.contains(*seen)) {
      project.car = on_road_near(*project.editor.world(), project.camera.focus(),
                                 on_map(view.camera.pose.forward()));
    }
    if (const auto news = project.keep_draft()) game.notify(*news);
    game.drive_on(project.car);
  }

  static void race(Game& game, const Ui& ui) {
    drive_on(game, ui);
    start_mission(game, static_cast<uint32_t>(own_race(game.world().file).value_or(0)));
  }

  void draw_words(const Project& project, Ui& ui, const Viewport& view) {
    const Stroke& stroke = gestures_.stroke();
    const Plan& plan = hand_.plan();
    const World& world = *project.editor.world();
    const Vec2 clear{0, stroke.by_finger ? 64 : 30};
    if (refusal_left_s_ > 0 && refusal_.objection && !plan.objection) {
      preview_.draw_plan(ui, view, world, refusal_, theme::red);
      const auto where = view.project(on_surface(world, refusal_.objection->where));
      draw_tag(ui, where.value_or(stroke.at) - Vec2{0, 24}, refusal_.objection->reason, true,
               saturate(refusal_left_s_ * 3));
    } else if (stroke.is_somewhere()) {
      draw_tag(ui, stroke.at - clear, plan.objection ? plan.objection->reason : plan.caption,
               plan.objection.has_value());
    }
    const Tool tool = project.bar.tool();
    hinted_s_ = std::exchange(hinted_, tool) == tool ? hinted_s_ + ui.dt_s() : 0;
    if (hand_.is_working()) return;
    const std::string_view looking = stroke.by_finger
                                         ? "Drag, pinch and twist. Three fingers tilt"
                                         : "Drag to move, right-drag to turn, and scroll to zoom";
    draw_tag(ui, project.bar.crest(), tool == Tool::Look ? looking : guide_to(tool).hint, false,
             saturate(hint_s - hinted_s_));
  }

  std::shared_ptr<const World> carrying_;  // the one that the waiting car was last put in
  Gestures gestures_;
  Hand hand_;
  Preview preview_;
  Plan refusal_;  // of what was last tried, which stays up for a moment
  float refusal_left_s_ = 0;
  float since_edit_s_ = 0;
  float bar_opacity_ = 1;
  Tool hinted_ = Tool::Look;
  float hinted_s_ = 0;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<Screen> build_screen() { return std::make_unique<BuildScreen>(); }

void dress_for_building(Game& game, Snapshot& moment) {
  if (!game.is_showing_edits()) return;
  const Project& project = *game.project;
  constexpr std::array hours{9.0f, 17.6f, 23.0f};
  WeatherState weather = game.drive().simulation().state().weather;
  weather.set({.hour = hours[static_cast<size_t>(project.light)]});
  weather.rain = weather.soak = 0;
  // The same sun whatever the world's season and latitude, which may give it no day at all.
  const World& world = *project.editor.shown();
  moment.weather = look_of(weather, {.latitude_deg = 35, .north_deg = world.file.sky.north_deg}, 0);
  // From above, a forest is nearly all shade.
  if (flora_of(world) == Flora::Forest && project.light == Light::Day)
    moment.weather.exposure *= 1.8f;
  moment.weather.flash = 0;
  moment.camera = project.camera.camera();
  const World& edited = *project.editor.world();
  moment.car.pose = &world == &edited ? project.car : carried(project.car, edited, world);
  moment.car.velocity = Vec3{0};
  moment.traffic = {};
  moment.skid_marks = {};
  moment.particles = {};
}

}  // namespace lowbeam::build
