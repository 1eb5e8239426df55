#include <set>

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "game/car.hpp"
#include "mesh/car/shell.hpp"

namespace lowbeam {
namespace {

using coachwork::Shell;

float area_of(const Mesh& mesh) {
  float area = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return mesh.vertices[mesh.indices[i + k]].position; };
    area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  return area;
}

struct Bounds {
  Vec3 low{1e9f};
  Vec3 high{-1e9f};

  void add(Vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Mesh& mesh) {
    for (const Vertex& vertex : mesh.vertices) add(vertex.position);
  }
  Vec3 size() const { return high - low; }
};

const Mesh& mesh_of(const CarModel& model, Panel panel) {
  return std::ranges::find(model.pieces, panel, &CarPiece::panel)->mesh;
}

Bounds body_of(const CarModel& model) {
  Bounds bounds;
  for (const CarPiece& piece : model.pieces) {
    if (piece.mount != Mount::Body || piece.panel == Panel::LeftMirror ||
        piece.panel == Panel::RightMirror) {
      continue;
    }
    bounds.add(piece.mesh);
  }
  return bounds;
}

class EveryStyle : public testing::TestWithParam<int> {
 protected:
  BodySpec body = usual_body(static_cast<BodyStyle>(GetParam()));
};

INSTANTIATE_TEST_SUITE_P(Bodies, EveryStyle, testing::Range(0, 6), [](const auto& info) {
  return std::string(body_style_names[info.param]);
});

TEST(Shell, CutsAStripThinnerThanItsCellsAndLosesNothing) {
  using namespace coachwork::measures;
  const auto make = [] {
    return Shell({{0, 0, -1}, {1, 1, 1}}, [](Vec3 p) { return p; }, [](Vec3) { return 0.0f; });
  };
  Shell shell = make();
  Mesh cut;
  shell.cut({y > 0.31f, z > 0, y < 0.32f, z < 0.5f}, {}, cut);
  EXPECT_NEAR(area_of(cut), 0.005f, 1e-5f);
  shell.cut({}, {}, cut);
  Mesh whole;
  make().cut({}, {}, whole);
  EXPECT_NEAR(area_of(cut), area_of(whole), 1e-3f);
}

TEST_P(EveryStyle, HasEveryPanelAsAPieceWhereItsShapeSays) {
  for (body.trim = 0; body.trim < 3; ++body.trim) {
    const CarModel model = make_car(body);
    EXPECT_LE(model.pieces.size() + 2, max_car_pieces) << "with the plates' letters";
    for (size_t i = 1; i < panel_count; ++i) {
      const auto panel = static_cast<Panel>(i);
      ASSERT_TRUE(std::ranges::count(model.pieces, panel, &CarPiece::panel) > 0) << i;
      const Mesh& mesh = mesh_of(model, panel);
      EXPECT_GT(area_of(mesh), 0.02f) << i;
      if (is_wheel(panel)) continue;
      Bounds bounds;
      bounds.add(mesh);
      EXPECT_LT(distance((bounds.low + bounds.high) / 2.0f, model.shape.panels[i].centre), 0.25f)
          << "panel " << i << " of trim " << body.trim;
    }
  }
}

TEST_P(EveryStyle, OpensItsDoorsAndLidsAwayFromItself) {
  const CarShape shape = shape_of(body);
  const auto swing = [&](Panel which) {
    const PanelShape& panel = shape.panel(which);
    return cross(panel.hinge_axis, panel.centre - panel.hinge);
  };
  EXPECT_GT(swing(Panel::Bonnet).y, 0.2f);
  EXPECT_LT(swing(Panel::Boot).z, 0);
  EXPECT_GT(swing(Panel::LeftDoor).x, 0.3f);
  EXPECT_LT(swing(Panel::RightDoor).x, -0.3f);
  EXPECT_LT(swing(Panel::FrontBumper).y, -0.3f);
  EXPECT_LT(swing(Panel::RearBumper).y, -0.3f);
}

TEST_P(EveryStyle, FitsTheSizesThatItIsGiven) {
  Random random{static_cast<uint32_t>(GetParam())};
  const BodySpec usual = body;
  for (int i = 0; i < 4; ++i) {
    const CarModel model = make_car(body);
    const Bounds bounds = body_of(model);
    EXPECT_NEAR(bounds.size().z, body.length_m, 0.15f);
    EXPECT_NEAR(bounds.size().x, body.width_m, 0.06f);
    EXPECT_NEAR(bounds.high.y, body.height_m, 0.03f);
    EXPECT_GT(bounds.low.y, 0.05f);

    Bounds hull;
    for (const Vec3 point : model.shape.hull) hull.add(point);
    EXPECT_LT(distance(hull.high, bounds.high), 0.17f);
    EXPECT_NEAR(hull.low.z, bounds.low.z, 0.2f);

    for (const CarPiece& piece : model.pieces) {
      for (const Vertex& vertex : piece.mesh.vertices) {
        ASSERT_NEAR(length(vertex.normal), 1, 0.01f);
        if (piece.mount != Mount::Body || vertex.skin.finish != 0) continue;
        const Vec3 from_hub = glm::abs(vertex.position) - model.shape.hub(0);
        ASSERT_FALSE(std::abs(from_hub.x) < body.tyre_width_m / 2 &&
                     length(Vec2{from_hub.y, from_hub.z}) < body.wheel_radius_m)
            << "paint inside a wheel";
      }
    }
    body.length_m = usual.length_m * random.between(0.82f, 1.15f);
    body.wheelbase_m = body.length_m * random.between(0.56f, 0.66f);
    body.width_m = usual.width_m * random.between(0.85f, 1.1f);
    body.height_m = usual.height_m * random.between(0.9f, 1.25f);
    body.wheel_radius_m = usual.wheel_radius_m * random.between(0.85f, 1.1f);
  }
}

TEST_P(EveryStyle, HasThreeLighterLikenessesForTheTraffic) {
  constexpr std::array<size_t, 3> budgets{2500, 400, 70};
  for (int detail = 0; detail < 3; ++detail) {
    const Mesh mesh = make_traffic_car(body, detail);
    EXPECT_LE(mesh.indices.size() / 3, budgets[detail]);
    Bounds bounds;
    bounds.add(mesh);
    EXPECT_NEAR(bounds.size().z, body.length_m, 0.2f);
    EXPECT_NEAR(bounds.high.y, body.height_m, 0.08f);
    std::set<CarFinish> finishes;
    for (const Vertex& vertex : mesh.vertices) {
      finishes.insert(static_cast<CarFinish>(vertex.skin.finish));
    }
    using enum CarFinish;
    for (const CarFinish finish : {Paint, Glass, Headlamp, TailLamp}) {
      EXPECT_TRUE(finishes.contains(finish)) << detail;
    }
    EXPECT_EQ(finishes.contains(BrakeLamp) && finishes.contains(Indicator), detail < 2);
  }
}

TEST(Bodies, NoTwoBuiltInCarsShareAStyleAndATrim) {
  std::set<std::pair<BodyStyle, uint32_t>> seen;
  for (const EmbeddedFile& file : built_in_cars()) {
    const BodySpec body = built_in_car(file.name).brochure.body;
    EXPECT_TRUE(seen.emplace(body.style, body.trim % 3).second) << file.name;
  }
}

}  // namespace
}  // namespace lowbeam
