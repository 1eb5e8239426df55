#pragma once

#include "game/drive.hpp"
#include "game/guide.hpp"
#include "game/mission_status.hpp"
#include "ui/road_map.hpp"
#include "ui/ui.hpp"

namespace lowbeam {

class Career;

// One world's map, and the way to wherever the player is going.
class Navigator {
 public:
  // `drive` must outlive it.
  explicit Navigator(const Drive& drive)
      : drive_(&drive), guide_(drive.simulation().world().roads()) {}

  std::optional<Vec3> destination;  // in a free drive

  // Once a frame. Returns true on arriving.
  bool follow(const MissionStatus& status, float dt_s);
  // By road, or zero if there is no goal or no way.
  float left_m() const { return guide_.ahead().empty() ? 0 : guide_.left_m(); }

  RoadMap& map();
  // With the car's heading up.
  void draw_minimap(Ui& ui, Vec2 centre, float radius, const MissionStatus& status,
                    const Career& career);
  // The way ahead, the places worth knowing, and the cars. With a `rim`, whatever lies further than
  // that from the view's anchor is left out, but for the goal, which waits on the rim.
  void draw_marks(Canvas& canvas, const MapView& view, const MissionStatus& status,
                  const Career& career, float rim = INFINITY) const;

 private:
  void draw_way(Canvas& canvas, const MapView& view, const MissionStatus& status, float rim) const;

  const Drive* drive_;
  Guide guide_;
  std::optional<RoadMap> map_;  // made when it is first needed
  float reach_m_ = 0;           // of the minimap, which shows more at speed
};

// A line on a map through every `stride`th point and the last.
void draw_course(Canvas& canvas, const MapView& view, std::span<const CoursePoint> points,
                 size_t stride, float width);

}  // namespace lowbeam
