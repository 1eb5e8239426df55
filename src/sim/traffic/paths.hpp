#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// A line for cars to follow, as a run of points in `Paths`.
struct Path {
  uint32_t first_point = 0;
  uint32_t point_count = 0;
  float length_m = 0;
  float limit_m_s = 0;
};

struct PathPoint {
  Vec3 position{0};
  float bank = 0;  // rise over run, to the left
  float along_m = 0;
  float speed_m_s = 0;  // slow enough for this bend, and to brake for those after it
};

// A place on a path.
struct Spot {
  Vec3 position{0};
  Vec3 forward{0, 0, 1};
  float bank = 0;
};

// The points of every lane and turn. Straight stretches have few.
class Paths {
 public:
  // These two add to the path that `finish` will return.
  void add(Vec3 position, float bank);
  // A smooth curve that leaves `from`, which is the last point added, and arrives at `to`.
  void add_curve(const Spot& from, const Spot& to);
  Path finish(float limit_m_s);

  // It runs straight on past either end.
  Spot spot(const Path& path, float along_m) const;
  // How fast a car can comfortably go there.
  float speed_m_s(const Path& path, float along_m) const;
  // The place level with one on a path alongside, which has a point beside each of these.
  float level_with(const Path& path, float along_m, const Path& other, bool reversed) const;

  std::span<const PathPoint> points(const Path& path) const {
    return std::span(points_).subspan(path.first_point, path.point_count);
  }

 private:
  // The end of the piece that holds `along_m`.
  const PathPoint* point_after(const Path& path, float along_m) const;

  std::vector<PathPoint> points_;
  uint32_t finished_points_ = 0;
};

}  // namespace lowbeam
