#include "mesh/car/shell.hpp"

#include <utility>

namespace lowbeam::coachwork {
namespace {

constexpr float on_edge_m = 1e-4f;
constexpr float shut_line_inset_m = 0.014f;

// Grid lines along one side of the box: even over the flat, and closer over each rounded edge.
std::vector<float> grid_lines(const Shell::Blank& blank, int axis) {
  const bool round_low = axis == 2;
  const float from = blank.low[axis] + (round_low ? blank.edge_radius_m : 0);
  const float to = blank.high[axis] - blank.edge_radius_m;
  const int cells = static_cast<int>(std::ceil((to - from) / blank.cell_m[axis]));
  std::vector<float> lines;
  for (int i = 0; i <= cells; ++i) lines.push_back(mix(from, to, ratio(i, cells)));
  for (int step = 1; step <= blank.edge_steps; ++step) {
    const float past_m = blank.edge_radius_m * exact::tan(pi / 4 * ratio(step, blank.edge_steps));
    if (round_low) lines.insert(lines.begin(), from - past_m);
    lines.push_back(to + past_m);
  }
  return lines;
}

ShellPoint loft_point(const Shell::Blank& blank, const std::function<Vec3(Vec3)>& loft,
                      Vec3 on_box) {
  // A coarse shell's normals pass over creases that its triangles cannot follow.
  const float step_m = square(blank.cell_m.z) * 0.7f;
  const float radius_m = blank.edge_radius_m;
  const Vec3 core = glm::clamp(on_box, blank.low + forward_axis * radius_m, blank.high - radius_m);
  const Vec3 out = normalize(on_box - core);
  const Vec3 point = core + out * radius_m;
  const Vec3 u = normalize(cross(out, Vec3{0.6f, -0.64f, 0.48f})) * step_m;
  const Vec3 v = cross(out, u);
  const Vec3 position = loft(point);
  Vec3 normal = cross(loft(point + u) - loft(point - u), loft(point + v) - loft(point - v));
  if (point.x == 0) normal.x = 0;
  return {.position = position, .blank = point, .normal = normalize(normal)};
}

uint64_t edge_key(uint32_t a, uint32_t b) {
  return uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

Vec3 sunk(const ShellPoint& point, const Facing& facing) {
  return point.position - point.normal * facing.depth_m;
}

void add_wall(const ShellPoint& a, const ShellPoint& b, const Region& region, const Facing& facing,
              Mesh& mesh) {
  const auto runs_along = [&](const Measure& limit) {
    return std::min(limit(a), limit(b)) > -2 * on_edge_m;
  };
  if (distance(a.position, b.position) > on_edge_m &&
      std::ranges::any_of(region.limits, runs_along)) {
    add_face(mesh, {}, std::array{a.position, b.position, sunk(b, facing), sunk(a, facing)},
             facing.wall.value_or(facing.skin));
  }
}

}  // namespace

Shell::Shell(const Blank& blank, const std::function<Vec3(Vec3)>& loft,
             const std::function<float(Vec3)>& buried_m)
    : is_mended_(blank.is_mended) {
  struct Face {
    int column_axis;
    int row_axis;
    Vec3 corner;
  };
  for (const Face& face : {Face{1, 2, blank.high}, Face{2, 0, blank.high}, Face{0, 1, blank.high},
                           Face{1, 0, blank.low}}) {
    const std::vector<float> columns = grid_lines(blank, face.column_axis);
    const std::vector<float> rows = grid_lines(blank, face.row_axis);
    const auto stride = static_cast<uint32_t>(columns.size());
    for (size_t row = 0; row < rows.size(); ++row) {
      for (size_t column = 0; column < columns.size(); ++column) {
        Vec3 on_box = face.corner;
        on_box[face.column_axis] = columns[column];
        on_box[face.row_axis] = rows[row];
        const auto here = static_cast<uint32_t>(points_.size());
        ShellPoint& point = points_.emplace_back(loft_point(blank, loft, on_box));
        point.buried_m = buried_m(point.position);
        if (row > 0 && column > 0) {
          polygons_.push_back({here - stride - 1, here - stride, here, here - 1});
        }
      }
    }
  }
}

bool Shell::reaches(const Polygon& polygon, const Measure& limit) const {
  return std::ranges::any_of(polygon, [&](uint32_t i) { return limit(points_[i]) < -on_edge_m; });
}

uint32_t Shell::point_between(uint32_t from, uint32_t to, float share) {
  const ShellPoint a = points_[from];
  const ShellPoint b = points_[to];
  const auto index = static_cast<uint32_t>(points_.size());
  points_.push_back({mix(a.position, b.position, share), mix(a.blank, b.blank, share),
                     mix(a.buried_m, b.buried_m, share),
                     normalize(mix(a.normal, b.normal, share))});
  if (is_mended_) point_on_edge_[edge_key(from, to)] = index;
  return index;
}

void Shell::mend(Polygon& polygon) const {
  for (size_t i = 0; i < polygon.size();) {
    const auto found = point_on_edge_.find(edge_key(polygon[i], polygon[(i + 1) % polygon.size()]));
    if (found == point_on_edge_.end()) {
      ++i;
    } else {
      polygon.insert(polygon.begin() + static_cast<ptrdiff_t>(i) + 1, found->second);
    }
  }
}

// Returns the part of `polygon` that is past the limit, and leaves it the rest.
Shell::Polygon Shell::split_off(const Measure& limit, Polygon& polygon) {
  mend(polygon);
  Polygon inside;
  Polygon outside;
  uint32_t previous = polygon.back();
  float before = limit(points_[previous]);
  for (const uint32_t index : polygon) {
    const float here = limit(points_[index]);
    if (std::min(here, before) < -on_edge_m && std::max(here, before) > on_edge_m) {
      inside.push_back(point_between(previous, index, before / (before - here)));
      outside.push_back(inside.back());
    }
    if (here <= on_edge_m) inside.push_back(index);
    if (here >= -on_edge_m) outside.push_back(index);
    previous = index;
    before = here;
  }
  polygon = std::move(inside);
  return outside;
}

std::vector<Shell::Polygon> Shell::take(const Region& region) {
  std::vector<Polygon> taken;
  std::vector<Polygon> offcuts;
  for (Polygon& polygon : polygons_) {
    const auto is_reached = [&](const Measure& limit) { return reaches(polygon, limit); };
    if (!std::ranges::all_of(region.limits, is_reached)) continue;
    const auto is_cut_to = [&](const Measure& limit) {
      if (!is_reached(limit)) return false;
      if (reaches(polygon, -1 * limit)) offcuts.push_back(split_off(limit, polygon));
      return true;
    };
    if (std::ranges::all_of(region.limits, is_cut_to)) taken.push_back(std::exchange(polygon, {}));
  }
  std::erase_if(polygons_, [](const Polygon& polygon) { return polygon.empty(); });
  std::ranges::move(offcuts, std::back_inserter(polygons_));
  return taken;
}

void Shell::cut(const Region& region, const Facing& facing, Mesh& mesh) {
  constexpr uint32_t unused = UINT32_MAX;
  std::vector<Polygon> polygons = take(region);
  std::vector<uint32_t> vertex_of_point(points_.size(), unused);
  const auto vertex_of = [&](uint32_t index) {
    if (vertex_of_point[index] == unused) {
      vertex_of_point[index] = mesh.next_index();
      const ShellPoint& point = points_[index];
      Vec2 uv{facing.uv.across(point), facing.uv.up(point)};
      if (facing.has_shut_line) uv.x = shut_line_u + shut_line_inset_m + region(point);
      mesh.vertices.push_back({sunk(point, facing), point.normal, uv, facing.skin});
    }
    return vertex_of_point[index];
  };
  for (Polygon& polygon : polygons) {
    mend(polygon);
    for (size_t i = 2; i < polygon.size(); ++i) {
      mesh.indices.insert(mesh.indices.end(), {vertex_of(polygon[0]), vertex_of(polygon[i - 1]),
                                               vertex_of(polygon[i])});
    }
    for (size_t i = 0; i < polygon.size() && facing.wall; ++i) {
      add_wall(points_[polygon[i]], points_[polygon[(i + 1) % polygon.size()]], region, facing,
               mesh);
    }
  }
}

}  // namespace lowbeam::coachwork
