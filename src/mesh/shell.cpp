#include "mesh/shell.hpp"

namespace lowbeam {
namespace {

// Grid lines along one side of the box: even over the flat, and closer over each rounded edge.
std::vector<float> grid_lines(float low, float high, float radius_m, float cell_m, bool round_low) {
  constexpr std::array<float, 3> around_edge{0.27f, 0.58f, 1.0f};  // tangents of 15, 30, 45 degrees
  const float from = round_low ? low + radius_m : low;
  const float to = high - radius_m;
  const int cells = static_cast<int>(std::ceil((to - from) / cell_m));
  std::vector<float> lines;
  for (int i = 0; i <= cells; ++i) lines.push_back(mix(from, to, ratio(i, cells)));
  for (const float share : around_edge) {
    if (round_low) lines.insert(lines.begin(), from - share * radius_m);
    lines.push_back(to + share * radius_m);
  }
  return lines;
}

ShellPoint loft_point(const Shell::Blank& blank, const std::function<Vec3(Vec3)>& loft,
                      Vec3 on_box) {
  constexpr float step_m = 0.004f;
  const float radius_m = blank.edge_radius_m;
  const Vec3 core = glm::clamp(on_box, blank.low + forward_axis * radius_m, blank.high - radius_m);
  const Vec3 out = normalize(on_box - core);
  const Vec3 point = core + out * radius_m;
  const Vec3 u = normalize(cross(out, Vec3{0.6f, -0.64f, 0.48f})) * step_m;
  const Vec3 v = cross(out, u);
  const Vec3 position = loft(point);
  return {point, position,
          normalize(cross(loft(point + u) - position, loft(point + v) - position))};
}

}  // namespace

Shell::Shell(const Blank& blank, const std::function<Vec3(Vec3)>& loft) {
  std::array<std::vector<float>, 3> lines;
  for (int axis = 0; axis < 3; ++axis) {
    lines[axis] = grid_lines(blank.low[axis], blank.high[axis], blank.edge_radius_m,
                             blank.cell_m[axis], axis == 2);
  }
  struct Face {
    int column_axis;
    int row_axis;
    Vec3 corner;
  };
  for (const Face& face : {Face{1, 2, blank.high}, Face{2, 0, blank.high}, Face{0, 1, blank.high},
                           Face{1, 0, blank.low}}) {
    const std::vector<float>& columns = lines[face.column_axis];
    const std::vector<float>& rows = lines[face.row_axis];
    const auto stride = static_cast<uint32_t>(columns.size());
    for (size_t row = 0; row < rows.size(); ++row) {
      for (size_t column = 0; column < columns.size(); ++column) {
        Vec3 on_box = face.corner;
        on_box[face.column_axis] = columns[column];
        on_box[face.row_axis] = rows[row];
        const auto here = static_cast<uint32_t>(points_.size());
        points_.push_back(loft_point(blank, loft, on_box));
        if (row > 0 && column > 0) {
          polygons_.push_back({here - stride - 1, here - stride, here, here - 1});
        }
      }
    }
  }
}

// Keeps in `inside` the part where the field is negative, and puts the rest in `outside`.
void Shell::split(const Field& field, Polygon& inside, Polygon& outside) {
  const Polygon whole = std::move(inside);
  inside.clear();
  uint32_t previous = whole.back();
  float previous_value = field(points_[previous]);
  for (const uint32_t index : whole) {
    const float value = field(points_[index]);
    if ((value < 0) != (previous_value < 0)) {
      const float t = previous_value / (previous_value - value);
      const ShellPoint a = points_[previous];
      const ShellPoint b = points_[index];
      inside.push_back(static_cast<uint32_t>(points_.size()));
      outside.push_back(inside.back());
      points_.push_back(
          {mix(a.blank, b.blank, t), mix(a.position, b.position, t), mix(a.normal, b.normal, t)});
    }
    (value < 0 ? inside : outside).push_back(index);
    previous = index;
    previous_value = value;
  }
}

Mesh Shell::cut(const Region& region, Skin skin) {
  constexpr uint32_t unused = UINT32_MAX;
  Mesh mesh;
  std::vector<uint32_t> vertex_of_point;
  std::vector<Polygon> offcuts;
  for (Polygon& polygon : polygons_) {
    const auto reaches = [&](const Field& field) {
      return std::ranges::any_of(polygon, [&](uint32_t i) { return field(points_[i]) < 0; });
    };
    if (!std::ranges::all_of(region, reaches)) continue;
    for (const Field& field : region) {
      if (polygon.empty()) break;
      split(field, polygon, offcuts.emplace_back());
    }
    vertex_of_point.resize(points_.size(), unused);
    for (size_t corner = 0; corner < polygon.size(); ++corner) {
      uint32_t& vertex = vertex_of_point[polygon[corner]];
      if (vertex == unused) {
        vertex = mesh.next_index();
        const ShellPoint& point = points_[polygon[corner]];
        mesh.vertices.push_back({point.position, point.normal, {}, skin});
      }
      if (corner < 2) continue;
      mesh.indices.insert(mesh.indices.end(), {vertex_of_point[polygon[0]],
                                               vertex_of_point[polygon[corner - 1]], vertex});
    }
    polygon.clear();
  }
  std::ranges::move(offcuts, std::back_inserter(polygons_));
  std::erase_if(polygons_, [](const Polygon& polygon) { return polygon.empty(); });
  return mesh;
}

}  // namespace lowbeam
