#include "mesh/coupe.hpp"

#include "mesh/curve.hpp"
#include "mesh/shell.hpp"
#include "mesh/wheel.hpp"

// The left half is lofted from profile curves, cut into pieces, and mirrored.
namespace lowbeam {
namespace {

constexpr float nose_z = 2.24f;
constexpr float tail_z = -2.28f;
constexpr float axle_z = coupe_shape.wheelbase_m / 2;
constexpr float arch_radius_m = coupe_shape.wheel_radius_m + 0.045f;
constexpr float gap_m = 0.009f;

float from_hub(float y, float z) {
  return length(Vec2{y - coupe_shape.wheel_radius_m, std::abs(z) - axle_z});
}

Shell loft_body(float coarseness = 1) {
  const Shell::Blank blank{
      {0, 0, tail_z}, {0.92f, 0.72f, nose_z}, 0.085f, Vec3{0.065f, 0.045f, 0.065f} * coarseness};
  // Along the car.
  const Curve deck{{-2.3f, 0.975f}, {-2.05f, 0.965f}, {-1.7f, 0.965f}, {-1.2f, 0.945f},
                   {-0.3f, 0.9f},   {0.6f, 0.89f},    {1.2f, 0.85f},   {1.7f, 0.785f},
                   {2.05f, 0.705f}, {2.3f, 0.62f}};
  const Curve sill{{-2.3f, 0.3f}, {-1.8f, 0.21f}, {-1.0f, 0.155f}, {1.0f, 0.15f}, {2.3f, 0.16f}};
  const Curve half_width{{-2.3f, 0.8f},   {-1.9f, 0.89f},  {-1.36f, 0.935f},
                         {-0.7f, 0.905f}, {0, 0.885f},     {0.7f, 0.895f},
                         {1.36f, 0.915f}, {1.85f, 0.885f}, {2.3f, 0.79f}};
  // Up the body, from sill to deck.
  const Curve flank{{0, 0.975f},  {0.1f, 0.985f},  {0.26f, 0.962f}, {0.52f, 0.992f},
                    {0.7f, 1.0f}, {0.82f, 0.975f}, {1, 0.925f}};
  const Curve nose{{0, 0.01f},    {0.14f, 0.0f}, {0.3f, 0.02f},
                   {0.58f, 0.0f}, {0.8f, 0.03f}, {1, 0.1f}};
  const Curve tail{{0, 0.12f},      {0.22f, 0.025f}, {0.42f, 0.0f}, {0.54f, 0.012f},
                   {0.64f, 0.055f}, {0.84f, 0.055f}, {1, 0.0f}};
  // Across it, from the middle out.
  const Curve wing{{0, 0}, {0.45f, 0}, {0.62f, 0.15f}, {0.82f, 1}, {1, 0.8f}};
  const Curve bulge{{0, 1}, {0.25f, 0.95f}, {0.4f, 0.1f}, {0.5f, 0}, {1, 0}};

  return {blank, [&](Vec3 p) {
            const float across = std::abs(p.x) / blank.high.x;
            const float up = p.y / blank.high.y;
            const float sweep = square(across) * (0.45f + 0.55f * square(across));
            const float z = p.z - square(ramp(1.0f, nose_z, p.z)) * (nose(up) + 0.36f * sweep) +
                            square(ramp(-1.2f, tail_z, p.z)) * (tail(up) + 0.2f * sweep);
            const float over_wheel = ease(1.0f, 0, std::abs(std::abs(z) - axle_z));
            const float top = deck(z) - 0.055f * square(across) +
                              0.05f * wing(across) * over_wheel +
                              0.018f * bulge(across) * ease(0.8f, 1.1f, z) * ease(2.15f, 1.5f, z);
            const float y = mix(sill(z), top, up);
            const float flare = 0.028f * ease(arch_radius_m + 0.17f, arch_radius_m, from_hub(y, z));
            return Vec3{p.x / blank.high.x * (half_width(z) * flank(up) + flare), y, z};
          }};
}

// Its ends sink into the deck, so its top is windscreen, roof and rear window in one sweep.
Shell loft_glasshouse(float coarseness = 1) {
  const Shell::Blank blank{
      {0, -0.5f, -2.1f}, {0.75f, 0, 1.2f}, 0.075f, Vec3{0.085f, 0.11f, 0.075f} * coarseness};
  const Curve roof{{-2.1f, 0.9f},    {-1.55f, 1.06f}, {-1.05f, 1.2f}, {-0.6f, 1.285f},
                   {-0.18f, 1.305f}, {0.16f, 1.262f}, {0.55f, 1.09f}, {1.2f, 0.77f}};
  const Curve half_width{
      {-2.1f, 0.6f}, {-1.3f, 0.72f}, {-0.4f, 0.775f}, {0.5f, 0.765f}, {1.2f, 0.72f}};
  return {blank, [&](Vec3 p) {
            const float across = p.x / blank.high.x;
            const float y = roof(p.z) + p.y - 0.05f * square(across);
            const float tumblehome = 0.5f * (y - 0.88f);
            return Vec3{across * (half_width(p.z) - tumblehome), y,
                        p.z - 0.13f * square(across) * (p.z + 0.3f)};
          }};
}

// The side of a plane where dot(normal, position) is under `limit`.
Field under(Vec3 normal, float limit) {
  return [=](const ShellPoint& p) { return dot(normal, p.position) - limit; };
}
Field over(Vec3 normal, float limit) { return under(-normal, -limit); }

// The same on the blank, where a limit follows the loft's curves.
Field blank_under(Vec3 normal, float limit) {
  return [=](const ShellPoint& p) { return dot(normal, p.blank) - limit; };
}
Field blank_over(Vec3 normal, float limit) { return blank_under(-normal, -limit); }

Field within_arch(float radius_m) {
  return [=](const ShellPoint& p) { return from_hub(p.position.y, p.position.z) - radius_m; };
}

Region grown(Region region, float margin_m) {
  for (Field& field : region) {
    field = [field, margin_m](const ShellPoint& p) { return field(p) - margin_m; };
  }
  return region;
}

Region with(Region region, const Region& more) {
  region.insert(region.end(), more.begin(), more.end());
  return region;
}

constexpr Vec3 x = left_axis;
constexpr Vec3 y = up_axis;
constexpr Vec3 z = forward_axis;

class CoupeBuilder {
 public:
  explicit CoupeBuilder(Vec3 paint) : paint_(skin_of(CarFinish::Paint, paint)) {}

  std::vector<CarPiece> build() {
    cut_arches();
    cut_front();
    cut_rear();
    cut_panels();
    cut_glasshouse();
    add_mirrors();
    add_spoiler();
    add_wheels();
    add_whole("chassis", frame_);
    return std::move(pieces_);
  }

 private:
  void add_whole(std::string_view name, Mesh left_half) {
    append(left_half, mirrored(left_half));
    pieces_.push_back({name, std::move(left_half)});
  }

  void add_pair(std::string_view name, const Mesh& left) {
    pieces_.push_back({name, left});
    pieces_.push_back({name, mirrored(left)});
  }

  // Cuts a region out with a border round it, which stays on the chassis.
  Mesh cut_with_border(Shell& shell, const Region& region, Skin skin, float border_m, Skin border) {
    Mesh mesh = shell.cut(region, skin);
    append(frame_, shell.cut(grown(region, border_m), border));
    return mesh;
  }

  Mesh cut_panel(const Region& region) {
    return cut_with_border(body_, region, paint_, gap_m, void_);
  }

  // Slats over a dark opening.
  Mesh cut_grille(const Region& opening, float low_m, float high_m, int slats) {
    Mesh mesh;
    for (int i = 1; i <= slats; ++i) {
      const float at_m = mix(low_m, high_m, ratio(i, slats + 1));
      append(mesh,
             body_.cut(with(opening, {over(y, at_m - 0.005f), under(y, at_m + 0.005f)}), slat_));
    }
    append(mesh, body_.cut(with(opening, {over(y, low_m), under(y, high_m)}), void_));
    return mesh;
  }

  void cut_arches() {
    body_.cut({within_arch(arch_radius_m), over(x, 0.6f)}, void_);
    append(frame_, body_.cut({within_arch(arch_radius_m + 0.014f), over(x, 0.6f)}, plastic_));
    for (const size_t wheel : {0, 2}) {
      const Vec3 hub = coupe_shape.hub(wheel);
      add_grid(frame_, 12, 2, [&](int column, int row) {
        const Quat turn = turn_about(x, mix(2.0f, -2.0f, ratio(column, 12)));
        const Vec3 rim{row == 2 ? 0.87f : 0.45f, row == 0 ? 0 : arch_radius_m + 0.01f, 0};
        return Vertex{Vec3{0, hub.y, hub.z} + turn * rim, x, {}, void_};
      });
    }
    add_box(frame_, {{0.22f, 0.39f, 0.03f}}, {0.22f, 0.2f, 2.0f}, void_);
    add_box(frame_, {{0.43f, 0.3f, 0}}, {0.41f, 0.135f, axle_z - arch_radius_m}, void_);
    add_box(frame_, {{0.36f, 0.42f, -1.92f}}, {0.36f, 0.15f, 0.13f}, void_);
  }

  void cut_front() {
    const Region housing{blank_over(z, 1.93f), blank_over(y, 0.575f), blank_under(y, 0.695f),
                         blank_over({1, -0.9f, 0}, -0.1f), blank_under({0, -1, -0.42f}, -1.485f)};
    const Skin lens = skin_of(CarFinish::Headlamp, {1.0f, 0.85f, 0.62f});
    Mesh lamp = body_.cut(with(grown(housing, -0.018f), {blank_over(y, 0.657f)}), lens);
    for (const float from : {0.6f, 0.73f}) {
      append(lamp, body_.cut(with(grown(housing, -0.018f),
                                  {blank_over(x, from), blank_under(x, from + 0.095f),
                                   blank_under(y, 0.645f)}),
                             lens));
    }
    append(lamp, body_.cut(housing, gloss_));
    add_pair("headlamp", lamp);

    const Field front = over(z, 1.8f);
    Mesh bumper = cut_grille({front, under({1, -0.5f, 0}, 0.13f)}, 0.49f, 0.585f, 2);
    append(bumper, cut_grille({front, under({1, 0.55f, 0}, 0.66f)}, 0.225f, 0.42f, 4));
    append(bumper,
           cut_grille({front, over({1, 0.55f, 0}, 0.75f), under(x, 0.78f)}, 0.225f, 0.44f, 3));
    append(bumper, body_.cut({over(z, axle_z), blank_under(y, 0.045f)}, plastic_));
    append(bumper, cut_panel({over(z, 1.66f), blank_under(y, 0.57f)}));
    add_box(bumper, {coupe_shape.front_plate + Vec3{0.12f, 0, -0.02f}}, {0.12f, 0.055f, 0.016f},
            plate_);
    add_whole("front bumper", bumper);
  }

  void cut_rear() {
    const Field rear = blank_under(z, -2.02f);
    const Skin red = skin_of(CarFinish::TailLamp, {1.0f, 0.005f, 0.003f});
    const Skin brake = skin_of(CarFinish::BrakeLamp, {1.0f, 0.005f, 0.003f});
    const Region housing{rear, blank_over(y, 0.47f), blank_under(y, 0.625f),
                         blank_under({0, -1, 0.55f}, -1.69f)};
    const Region cluster = with(grown(housing, -0.02f), {blank_over({1, 0.7f, 0}, 0.76f)});
    Mesh lamp = body_.cut(grown(cluster, -0.026f), brake);
    append(lamp, body_.cut(cluster, red));
    append(lamp, body_.cut(with(grown(housing, -0.02f), {blank_over(y, 0.588f)}), red));
    append(lamp, body_.cut(housing, gloss_));
    add_pair("tail lamp", lamp);

    const Vec3 reverse = coupe_shape.reversing_lamp;
    Mesh bumper = body_.cut({rear, over(x, reverse.x - 0.09f), under(x, reverse.x + 0.09f),
                             over(y, reverse.y - 0.014f), under(y, reverse.y + 0.014f)},
                            skin_of(CarFinish::ReversingLamp, {1.0f, 0.9f, 0.75f}));
    append(bumper,
           body_.cut({rear, under({1, 0.5f, 0}, 0.95f), under(y, reverse.y + 0.025f)}, plastic_));
    append(bumper, body_.cut({rear, under({1, -0.5f, 0}, 0.03f), under(y, 0.66f)}, plastic_));
    append(bumper, body_.cut({under(z, -axle_z), blank_under(y, 0.05f)}, plastic_));
    append(bumper, cut_panel({under(z, -1.62f), blank_under(y, 0.43f)}));
    add_box(bumper, {coupe_shape.rear_plate + Vec3{0.12f, 0, 0.02f}}, {0.12f, 0.055f, 0.016f},
            plate_);
    for (const float fin_x : {0.1f, 0.3f}) {
      add_box(bumper, {{fin_x, 0.335f, -2.13f}, turn_about(x, 0.2f)}, {0.008f, 0.055f, 0.12f},
              plastic_);
    }
    add_whole("rear bumper", bumper);

    Mesh exhaust;
    for (const float pipe_x : {0.47f, 0.585f}) {
      const Pose pipe{{pipe_x, 0.375f, -2.11f + (pipe_x - 0.47f) * 0.2f}, turn_about(x, -pi / 2)};
      const std::array<Vec2, 4> tip{
          {{0.048f, 0}, {0.05f, 0.13f}, {0.045f, 0.14f}, {0.039f, 0.13f}}};
      add_lathe(exhaust, pipe, tip, 14, chrome_);
      add_lathe(exhaust, pipe, std::array<Vec2, 2>{{{0.04f, 0.13f}, {0, 0.125f}}}, 14, void_);
    }
    add_pair("exhaust", exhaust);
  }

  void cut_panels() {
    append(frame_, body_.cut({blank_under(y, 0.06f)}, plastic_));
    const Region side{blank_over(x, 0.8f), blank_over(y, 0.12f)};
    Mesh door = body_.cut({over(x, 0.8f), over(z, -0.5f), under(z, -0.3f), blank_over(y, 0.53f),
                           blank_under(y, 0.555f)},
                          gloss_);
    append(door, cut_panel(with(side, {under({0, 0.12f, 1}, 0.84f), over({0, 0.32f, 1}, -0.36f)})));
    add_pair("door", door);

    Mesh wing =
        cut_grille({over(x, 0.8f), over({0, -0.25f, 1}, 0.69f), under({0, -0.25f, 1}, 0.76f)},
                   0.44f, 0.64f, 3);
    add_whole("bonnet", cut_panel({blank_over(y, 0.7f), over(z, 0.7f),
                                   blank_under({1, 0, 0.12f}, 0.8f), blank_under(z, 2.12f)}));
    add_whole("boot", cut_panel({blank_over(y, 0.635f), under(z, -1.5f), blank_under(x, 0.64f)}));
    append(wing, body_.cut({over(z, 0.7f)}, paint_));
    add_pair("front wing", wing);
    add_pair("rear quarter", body_.cut({under(z, -0.6f)}, paint_));
    append(frame_, body_.cut({}, paint_));
  }

  void cut_glasshouse() {
    Shell house = loft_glasshouse();
    house.cut({under(y, 0.8f)}, void_);
    const Skin glass = skin_of(CarFinish::Glass, {0.004f, 0.006f, 0.007f});
    const auto cut_window = [&](const Region& region, Skin seal) {
      return cut_with_border(house, region, glass, 0.016f, seal);
    };
    append(frame_, house.cut({blank_under(x, 0.2f), blank_over(z, -0.83f), blank_under(z, -0.8f)},
                             skin_of(CarFinish::BrakeLamp, {0.6f, 0.008f, 0.004f})));
    add_whole("windscreen", cut_window({blank_over(z, 0.2f), blank_under(x, 0.675f)}, plastic_));
    add_whole("rear window",
              cut_window({blank_under(z, -0.78f), blank_over(z, -1.66f),
                          blank_under({1, 0, -0.06f}, 0.67f), blank_under({1, 0, -1}, 2.17f)},
                         plastic_));
    const Region daylight{blank_under(y, -0.075f), over({0, 1, 0.035f}, 0.895f),
                          over({0, 1, 0.62f}, 0.36f)};
    append(frame_,
           house.cut(with(daylight, {over({0, 0.25f, 1}, -0.33f), under({0, 0.25f, 1}, -0.27f)}),
                     plastic_));
    add_pair("side window", cut_window(daylight, chrome_));
    add_whole("roof", house.cut({}, paint_));
  }

  void add_mirrors() {
    Mesh mirror;
    const Vec3 centre{0.93f, 0.965f, 0.46f};
    const std::array<Vec2, 5> housing{
        {{0.94f, 0}, {1, 0.15f}, {0.88f, 0.55f}, {0.5f, 0.9f}, {0, 1}}};
    const Pose forward{.rotation = turn_about(x, pi / 2)};
    add_lathe(mirror, forward, housing, 14, paint_);
    add_lathe(mirror, forward, std::array<Vec2, 2>{{{0, 0.02f}, {0.95f, 0.02f}}}, 14, gloss_);
    const Vec3 size_m{0.1f, 0.052f, 0.09f};
    for (Vertex& vertex : mirror.vertices) {
      vertex.position = centre + vertex.position * size_m;
      vertex.normal = normalize(vertex.normal / size_m);
    }
    add_box(mirror, {{0.82f, 0.905f, 0.5f}, turn_about(z, 0.5f)}, {0.08f, 0.011f, 0.028f},
            plastic_);
    add_pair("mirror", mirror);
  }

  // A lip along the boot's trailing edge.
  void add_spoiler() {
    constexpr int columns = 10;
    const std::array<Vec2, 5> section{
        {{0.05f, -0.03f}, {-0.03f, 0.028f}, {-0.028f, 0.042f}, {0.04f, 0.026f}, {0.2f, -0.008f}}};
    Mesh lip;
    add_grid(lip, 2 * columns, 4, [&](int column, int row) {
      const float across = ratio(columns - column, columns);
      const Vec2 point = section[row] * Vec2{1, ease(1.02f, 0.8f, std::abs(across))};
      const Vec3 root{across * 0.72f, 0.965f - 0.045f * square(across),
                      tail_z + 0.02f + 0.135f * square(across)};
      return Vertex{root + Vec3{0, point.y, point.x}, y, {}, gloss_};
    });
    smooth_normals(lip);
    pieces_.push_back({"spoiler", std::move(lip)});
  }

  void add_wheels() {
    const Mesh wheel = make_wheel(coupe_shape);
    const Mesh calliper = make_brake_calliper(coupe_shape);
    for (size_t i = 0; i < 4; ++i) {
      pieces_.push_back({"wheel", i % 2 == 0 ? wheel : mirrored(wheel), Mount::Wheel, i});
      pieces_.push_back({"calliper", i % 2 == 0 ? calliper : mirrored(calliper), Mount::Hub, i});
    }
  }

  Skin paint_;
  Skin void_ = skin_of(CarFinish::Matte, Vec3{0.002f});
  Skin plastic_ = skin_of(CarFinish::Matte, Vec3{0.016f});
  Skin plate_ = skin_of(CarFinish::Matte, {0.75f, 0.72f, 0.6f}, 0.12f);
  Skin gloss_ = skin_of(CarFinish::Gloss, Vec3{0.006f});
  Skin slat_ = skin_of(CarFinish::Metal, Vec3{0.08f});
  Skin chrome_ = skin_of(CarFinish::Metal, Vec3{0.7f});
  Shell body_ = loft_body();
  Mesh frame_;  // the left half of whatever never comes off
  std::vector<CarPiece> pieces_;
};

}  // namespace

Mesh make_coupe_proxy() {
  constexpr float coarseness = 6;
  Mesh half = loft_body(coarseness).cut({}, {});
  append(half, loft_glasshouse(coarseness).cut({}, {}));
  add_box(half, {{0.44f, 0.3f, 0}}, {0.44f, 0.1f, 1.95f}, {});
  for (const size_t wheel : {0, 2}) {
    add_cylinder(half, {coupe_shape.hub(wheel), turn_about(z, pi / 2)}, coupe_shape.wheel_radius_m,
                 coupe_shape.tyre_width_m / 2, {});
  }
  append(half, mirrored(half));
  return half;
}

std::vector<CarPiece> make_coupe(Vec3 paint) { return CoupeBuilder(paint).build(); }

CarShape shape_of(const BodySpec& /*body*/) { return coupe_shape; }

CarModel make_car(const BodySpec& body) {
  return {shape_of(body), make_coupe({0.68f, 0.15f, 0.01f}), make_coupe_proxy()};
}

}  // namespace lowbeam
