#include "app/navigator.hpp"

#include "app/career.hpp"
#include "ui/figures.hpp"
#include "ui/theme.hpp"

namespace lowbeam {
namespace {

constexpr float way_width = 4;

void draw_car(Canvas& canvas, const MapView& view, const Pose& car) {
  const Vec2 place = view.on_canvas(on_map(car.position));
  const Vec2 heading = view.turned(direction_of(yaw_of(on_map(car.forward()))));
  const Vec2 turn{-heading.y, heading.x};
  canvas.disc(place, 10, {theme::ink, 0.6f});
  draw_icon(canvas, Icon::Arrow, place, 15, theme::paper, turn);
}

struct Badges {
  Canvas* canvas;
  MapView view;
  float rim;

  float radius() const { return std::min(10.0f, 4 + rim / 17); }
  bool shows(Vec3 place) const {
    return distance(view.on_canvas(on_map(place)), view.anchor) < rim + radius();
  }
  void mark(Vec3 place, Icon icon, Vec3 colour) const {
    if (shows(place)) draw_badge(*canvas, view.on_canvas(on_map(place)), radius(), icon, colour);
  }
  void mark_goal(Vec3 place, Icon icon) const {
    const Vec2 offset = view.on_canvas(on_map(place)) - view.anchor;
    const float share = std::min(1.0f, (rim - radius() - 2) / std::max(length(offset), 1.0f));
    draw_badge(*canvas, view.anchor + offset * share, radius(), icon, theme::paper);
  }
};

void mark_starts(const Badges& badges, const Drive& drive, const Career& career) {
  for (const MissionShow::Start& start : drive.mission_show.starts()) {
    if (!badges.shows(start.pose.position)) continue;
    const MissionSpec& mission = career.missions()[start.mission];
    const bool is_won = career.medal_of(mission) != Medal::None;
    badges.mark(start.pose.position, is_won ? Icon::Tick : icon_of(mission.kind),
                is_won ? theme::grey : theme::amber);
  }
}

void mark_mission(const Badges& badges, const Drive& drive, const MissionStatus& status) {
  const bool in_any_order = status.mission->rules().gates == Gates::AnyOrder;
  for (size_t i = 0; in_any_order && i < status.gate_count; ++i) {
    if ((drive.simulation().state().mission.gate_bits >> i & 1) != 0) continue;
    badges.mark(status.mission->course.gate(i).middle(), Icon::Pin, theme::amber);
  }
  for (const CarSnapshot& rival : drive.snapshot().rivals) {
    const Vec2 at = badges.view.on_canvas(on_map(rival.pose.position));
    badges.canvas->disc(at, 5.5f, {theme::ink, 1});
    badges.canvas->disc(at, 4, {theme::red, 1});
  }
  if (status.route_ahead.empty()) {
    badges.mark_goal(status.target, Icon::Pin);
  } else {
    badges.mark_goal(status.route_ahead.back().middle(), Icon::Flag);
  }
}

}  // namespace

void draw_course(Canvas& canvas, const MapView& view, std::span<const CoursePoint> points,
                 size_t stride, float width) {
  const auto at = [&](size_t i) {
    return view.on_canvas(on_map(points[std::min(i, points.size() - 1)].middle()));
  };
  for (size_t i = 0; i + 1 < points.size(); i += stride) {
    canvas.line(at(i), at(i + stride), width, {theme::amber, 1});
  }
}

bool Navigator::follow(const MissionStatus& status, float dt_s) {
  constexpr float arrived_m = 25;
  const Pose& car = drive_->snapshot().car.pose;
  const bool has_arrived =
      destination && distance(on_map(*destination), on_map(car.position)) < arrived_m;
  if (has_arrived || status.mission != nullptr) destination.reset();
  const bool needs_way = status.mission != nullptr && status.route_ahead.empty();
  guide_.follow(car, needs_way ? status.target : destination, dt_s);
  return has_arrived;
}

RoadMap& Navigator::map() { return map_ ? *map_ : map_.emplace(drive_->simulation().world()); }

void Navigator::draw_way(Canvas& canvas, const MapView& view, const MissionStatus& status,
                         float rim) const {
  constexpr float guide_spacing_m = 10;
  const float shown_m = std::min(3 * rim / view.scale, 1e6f);
  const std::span course = status.route_ahead;
  draw_course(
      canvas, view,
      course.first(std::min(course.size(), static_cast<size_t>(shown_m / course_spacing_m))), 3,
      way_width);
  const std::span line = guide_.ahead();
  const size_t count = std::min(line.size(), static_cast<size_t>(shown_m / guide_spacing_m));
  for (size_t i = 1; i < count; ++i) {
    canvas.line(view.on_canvas(on_map(line[i - 1])), view.on_canvas(on_map(line[i])), way_width,
                {theme::amber, 1});
  }
}

void Navigator::draw_marks(Canvas& canvas, const MapView& view, const MissionStatus& status,
                           const Career& career, float rim) const {
  const Badges badges{&canvas, view, rim};
  const Snapshot& moment = drive_->snapshot();
  draw_way(canvas, view, status, rim);
  for (const Site& site : drive_->simulation().world().sites) {
    if (site.service_bay) badges.mark(*site.service_bay, Icon::Pump, theme::green);
  }
  // Only those in sight, since finding them is the game.
  for (const Marker& marker : moment.markers) {
    if (marker.kind == MarkerKind::Collectible)
      badges.mark(marker.pose.position, Icon::Gem, theme::blue);
  }
  if (status.mission != nullptr) {
    mark_mission(badges, *drive_, status);
  } else {
    mark_starts(badges, *drive_, career);
    if (destination) badges.mark_goal(*destination, Icon::Pin);
  }
  draw_car(canvas, view, moment.car.pose);
}

void Navigator::draw_minimap(Ui& ui, Vec2 centre, float radius, const MissionStatus& status,
                             const Career& career) {
  const Snapshot& moment = drive_->snapshot();
  const float wanted_m = mix(130.0f, 230.0f, ramp(8, 45, length(moment.car.velocity)));
  reach_m_ = reach_m_ == 0 ? wanted_m : mix(reach_m_, wanted_m, lag_share(ui.dt_s(), 1.5f));
  // A chasing camera turns more smoothly than the car does.
  const Pose& heading = drive_->camera.view < View::Orbit ? moment.camera.pose : moment.car.pose;
  const Vec2 up = direction_of(yaw_of(on_map(heading.forward())));
  const MapView view{on_map(moment.car.pose.position) + up * (0.3f * reach_m_), centre,
                     radius / reach_m_, up};
  Canvas& canvas = ui.canvas;
  canvas.disc(centre, radius, {map_land_colour * 0.6f, 0.84f});
  canvas.clip(around(centre, Vec2{2 * radius}), radius);
  map().draw_near(canvas, view, reach_m_);
  draw_marks(canvas, view, status, career, radius);
  canvas.unclip();
  canvas.disc(centre, radius + 1, {theme::paper, 0.3f}, 1.5f);
  const float north_rad = drive_->simulation().world().file.sky.north_deg * degree;
  const Vec2 north = centre + view.turned(direction_of(pi - north_rad)) * radius;
  canvas.disc(north, 8, {theme::ink, 0.9f});
  canvas.text("N", north, 7, {theme::paper, 1}, Align::Centre);
}

}  // namespace lowbeam
