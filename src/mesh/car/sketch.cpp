#include "mesh/car/sketch.hpp"

#include "mesh/car/skins.hpp"

namespace lowbeam::coachwork {
namespace {

// Joins sections, each from the sill or the belt up and over to the middle, in order from the tail.
void add_hull(Mesh& mesh, const std::vector<std::vector<Vec3>>& sections, const auto& skin_at) {
  const int spans = static_cast<int>(sections.size()) - 1;
  const int bands = static_cast<int>(sections[0].size()) - 1;
  Mesh smooth;
  add_grid(smooth, spans, bands,
           [&](int column, int row) { return Vertex{sections[spans - column][row]}; });
  smooth_normals(smooth);
  for (int span = 0; span < spans; ++span) {
    for (int band = 0; band < bands; ++band) {
      add_grid(mesh, 1, 1, [&](int column, int row) {
        Vertex vertex = smooth.vertices[(band + row) * (spans + 1) + spans - span - 1 + column];
        if (vertex.position.x == 0) vertex.normal = normalize(vertex.normal * Vec3{0, 1, 1});
        vertex.skin = skin_at(static_cast<size_t>(span), static_cast<size_t>(band));
        return vertex;
      });
    }
  }
}

// Dark patches on the flank, behind the wheels.
void add_arches(Mesh& mesh, const Loft& loft) {
  for (const float hub_z : {-loft.axle_z, loft.axle_z}) {
    std::array<Vec3, 7> corners{};
    for (size_t i = 0; i < corners.size(); ++i) {
      const Vec2 out = direction_of(mix(-1.9f, 1.9f, ratio(i, corners.size() - 1))) * loft.arch_m;
      corners[i] = {loft.body_high.x * loft.style->body.plan(hub_z) + 0.004f,
                    loft.usual.wheel_radius_m + out.y, hub_z + out.x};
    }
    add_face(mesh, {}, corners, skins::shadow);
  }
}

void add_end(Mesh& mesh, std::vector<Vec3> section, float end, Skin skin) {
  section.push_back(section.front() * Vec3{0, 1, 1});
  if (end < 0) std::ranges::reverse(section);
  add_face(mesh, {}, section, skin);
}

// A patch that stands clear of the sketch, whose ends are flat.
void add_patch(Mesh& mesh, float end, float z, Vec2 low, Vec2 high, Skin skin) {
  std::array<Vec3, 4> corners{{{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}}};
  if (end < 0) std::ranges::reverse(corners);
  add_face(mesh, {}, corners, skin);
}

void add_face_of_car(Mesh& mesh, const Face& face, float end, Vec3 corner, bool is_tiny) {
  const float z = corner.z + 0.02f * end;
  const bool is_on_top = face.lamp.elevation == Elevation::Plan;
  const float top_y = is_on_top ? corner.y : std::min(face.lamp.high().y, corner.y);
  const float height_m = is_on_top ? 0.1f : face.lamp.high().y - face.lamp.low().y;
  const Vec2 low{std::min(face.lamp.low().x, corner.x - 0.2f), top_y - height_m};
  const Vec2 high{corner.x, top_y};
  if (is_tiny) {
    add_patch(mesh, end, z, low, high, end > 0 ? skins::headlamp : skins::tail_lamp);
    return;
  }

  const float inner_x = high.x - 0.08f;
  const float middle_y = (low.y + high.y) / 2;
  add_patch(mesh, end, z, {inner_x, low.y}, high, skins::indicator);
  if (end > 0) {
    add_patch(mesh, end, z, low, {inner_x, high.y}, skins::headlamp);
  } else {
    add_patch(mesh, end, z, low, {inner_x, middle_y}, skins::brake_lamp);
    add_patch(mesh, end, z, {low.x, middle_y}, {inner_x, high.y}, skins::tail_lamp);
  }
  add_patch(mesh, end, z + 0.02f * end, {0, face.plate_y - 0.055f}, {0.24f, face.plate_y + 0.055f},
            skins::plate);
  for (const Outline* opening : {&face.grille, &face.intake}) {
    if (end < 0 || !opening->exists()) continue;
    add_patch(mesh, end, z, {0, opening->low().y},
              {low.x - 0.03f, std::min(opening->high().y, top_y)}, skins::plastic);
  }
}

void add_lower_body(Mesh& mesh, const Loft& loft, bool is_tiny) {
  const float cowl_z = loft.cowl_z(0.4f);
  std::vector<float> stations{loft.tail_z(), cowl_z, loft.nose_z()};
  if (!is_tiny) {
    stations = {loft.tail_z(), -loft.axle_z - 0.4f,          -loft.axle_z + 0.3f,   0,
                cowl_z,        (cowl_z + loft.nose_z()) / 2, loft.nose_z() - 0.25f, loft.nose_z()};
  }
  std::vector<std::vector<Vec3>> sections;
  for (const float station : stations) {
    const float z = std::clamp(station, loft.tail_z() + 0.08f, loft.nose_z() - 0.1f);
    const float x = loft.body_high.x * loft.style->body.plan(station) * (station == z ? 1 : 0.92f);
    const float sill_y = loft.style->body.sill(z);
    const float top_y = loft.deck_y(x * 0.8f, z);
    sections.push_back({{x, sill_y, z}, {x, top_y, z}, {0, top_y, z}});
    if (!is_tiny) {
      sections.back() = {{x * 0.97f, sill_y, z},
                         {x, top_y - 0.18f, z},
                         {x * 0.9f, top_y, z},
                         {0, loft.deck_y(0, z), z}};
    }
  }
  add_hull(mesh, sections, [&](size_t span, size_t band) {
    const bool is_bed = loft.style->hold == Hold::Bed && !is_tiny && span < 2 && band == 2;
    return is_bed ? skins::plastic : skins::paint;
  });
  add_end(mesh, sections.front(), -1, skins::paint);
  add_end(mesh, sections.back(), 1, skins::paint);
  const size_t shoulder = sections[0].size() - 2;
  add_face_of_car(mesh, loft.style->rear, -1, sections.front()[shoulder], is_tiny);
  add_face_of_car(mesh, loft.style->front, 1, sections.back()[shoulder], is_tiny);
}

void add_house(Mesh& mesh, const Loft& loft, const Trim& trim, bool is_tiny) {
  const HouseLines& lines = loft.style->house;
  const bool is_upright = lines.rear_window.elevation == Elevation::Back;
  const float foot_z = is_upright ? loft.house_low.z + 0.08f : lines.rear_window.low().y - 0.12f;
  const float head_z =
      is_upright ? foot_z + 0.02f + lines.lean * 0.4f : lines.rear_window.high().y + 0.1f;
  std::vector<float> stations{foot_z, head_z, lines.header_z - 0.12f, loft.cowl_z(0.4f)};
  if (!is_tiny) stations.insert(stations.begin() + 2, lines.pillars_z.x);
  std::vector<std::vector<Vec3>> sections;
  for (const float z : stations) {
    const Vec3 foot{lines.half_width(z), loft.deck_y(0.8f, z) - 0.02f, z};
    const bool is_end = z == stations.front() || z == stations.back();
    const float top_y = is_end ? foot.y + 0.01f : loft.roof_y(0.4f, z);
    const Vec3 top{foot.x - lines.tumblehome * (top_y - foot.y), top_y, z};
    sections.push_back({foot, top, {0, top_y, z}});
    if (!is_tiny) {
      sections.back() = {
          foot, mix(foot, top, 0.88f), top - left_axis * 0.07f, {0, top_y + 0.02f, z}};
    }
  }
  const size_t last = stations.size() - 2;
  add_hull(mesh, sections, [&](size_t span, size_t band) {
    const bool is_top = band + 2 == sections[0].size();
    const bool is_glass =
        is_top ? span == 0 || span == last : band == 0 && span > 0 && (!trim.panelled || span > 1);
    return is_glass ? skins::glass : skins::paint;
  });
}

}  // namespace

Mesh sketch_body(const Loft& loft, const Trim& trim, bool is_tiny) {
  Mesh mesh;
  add_lower_body(mesh, loft, is_tiny);
  add_house(mesh, loft, trim, is_tiny);
  if (!is_tiny) add_arches(mesh, loft);
  return mesh;
}

}  // namespace lowbeam::coachwork
