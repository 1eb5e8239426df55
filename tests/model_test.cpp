#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "app/garage.hpp"
#include "core/error.hpp"
#include "game/proving_ground.hpp"
#include "import/gltf.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

// A .gltf file and its buffer.
struct Scene {
  Json json = Json::parse(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"children": []}]})");
  std::string buffer;

  int add_accessor(std::span<const std::byte> bytes, size_t count, const char* type,
                   int component) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    json["buffers"][0] = {{"uri", "my%20car.bin"}, {"byteLength", buffer.size()}};
    json["accessors"].push_back({{"bufferView", json["bufferViews"].size() - 1},
                                 {"count", count},
                                 {"type", type},
                                 {"componentType", component}});
    return static_cast<int>(json["accessors"].size()) - 1;
  }

  void add(const Mesh& mesh, Json node = Json::object()) {
    std::vector<Vec3> points;
    points.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) points.push_back(vertex.position);
    const int positions =
        add_accessor(std::as_bytes(std::span(points)), points.size(), "VEC3", 5126);
    const int indices =
        add_accessor(std::as_bytes(std::span(mesh.indices)), mesh.indices.size(), "SCALAR", 5125);
    node["mesh"] = json["meshes"].size();
    json["meshes"].push_back(
        {{"primitives",
          Json::array({{{"attributes", {{"POSITION", positions}}}, {"indices", indices}}})}});
    json["nodes"][0]["children"].push_back(json["nodes"].size());
    json["nodes"].push_back(node);
  }

  Car open() const {
    return open_car("car.gltf", json.dump(), [this](std::string_view name) {
      if (name != "my car.bin") throw InputError("{} is missing", name);
      return buffer;
    });
  }
};

enum class Rig : uint8_t { Named, Unnamed, Axles, OneMesh, Mirrored };

// Its cabin is behind the middle, which tells its ends apart.
Scene cart(Rig rig) {
  Scene scene;
  Mesh body;
  add_box(body, {{0, 0.6f, 0}}, {0.7f, 0.3f, 2}, {});
  add_box(body, {{0, 1.1f, -0.8f}}, {0.6f, 0.2f, 0.7f}, {});
  add_cylinder(body, {{0, 1, -2.1f}, turn_about(left_axis, pi / 2)}, 0.35f, 0.1f, {});  // a spare
  const Quat sideways = turn_about(forward_axis, pi / 2);
  for (const auto& [z, name] : {std::pair{1.3f, "Wheel_Front"}, {-1.3f, "WHEEL.rear"}}) {
    Mesh axle;
    for (const float x : {0.85f, -0.85f}) {
      Mesh wheel;
      add_cylinder(wheel, {{rig == Rig::Mirrored ? 0.85f : x, 0.35f, z}, sideways}, 0.35f, 0.12f,
                   {});
      append(axle, wheel);
      if (rig == Rig::Named) scene.add(wheel, {{"name", name}});
      if (rig == Rig::Unnamed) scene.add(wheel);
      if (rig == Rig::Mirrored) scene.add(wheel, {{"scale", {x / 0.85f, 1, 1}}});
    }
    if (rig == Rig::Axles) scene.add(axle);
    if (rig == Rig::OneMesh) append(body, axle);
  }
  scene.add(body);
  return scene;
}

void expect_the_cart(const Car& car) {
  const CarShape& shape = car.spec.shape;
  const float scale = car.brochure.body.length_m / 4.2f;
  EXPECT_NEAR(scale, 1, 0.1f);
  EXPECT_NEAR(shape.wheelbase_m, 2.6f * scale, 0.01f);
  EXPECT_NEAR(shape.track_m, 1.7f * scale, 0.01f);
  EXPECT_NEAR(shape.wheel_radius_m, 0.35f * scale, 0.015f);
  EXPECT_LT(std::ranges::max(shape.hull, {}, [](Vec3 corner) { return corner.y; }).z, 0);
  int wheels = 0;
  for (const CarPiece& piece : car.model->pieces) {
    if (piece.mount != Mount::Wheel) continue;
    ++wheels;
    for (size_t i = 0; i < piece.mesh.indices.size(); i += 3) {
      const auto corner = [&](size_t k) { return piece.mesh.vertices[piece.mesh.indices[i + k]]; };
      const Vec3 facing =
          cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
      ASSERT_LT(length(corner(0).position), 0.42f);
      ASSERT_GE(dot(facing, corner(0).position), -1e-6f);
      ASSERT_GE(dot(facing, corner(0).normal), -1e-6f);
    }
  }
  EXPECT_EQ(wheels, 4);
  EXPECT_EQ(car.model_wheels, 4);
}

std::string complaint_about(const auto& open) {
  try {
    open();
  } catch (const InputError& error) {
    return error.what();
  }
  return "none";
}

TEST(Model, WheelsAreFoundByNameOrByShape) {
  for (const Rig rig : {Rig::Named, Rig::Unnamed, Rig::Axles, Rig::OneMesh, Rig::Mirrored}) {
    SCOPED_TRACE(static_cast<int>(rig));
    expect_the_cart(cart(rig).open());
  }
}

TEST(Model, AnyScaleOrAxisGivesTheSameCar) {
  constexpr double half = std::numbers::sqrt2 / 2;
  for (const Json& root : {Json{{"scale", {0.01, 0.01, 0.01}}}, Json{{"scale", {100, 100, 100}}},
                           Json{{"scale", {-1, -1, -1}}}, Json{{"rotation", {half, 0, 0, half}}},
                           Json{{"rotation", {0, half, 0, half}}},
                           Json{{"rotation", {0, 1, 0, 0}}, {"translation", {40, -7, 300}}}}) {
    SCOPED_TRACE(root.dump());
    Scene scene = cart(Rig::Named);
    scene.json["nodes"][0].update(root);
    expect_the_cart(scene.open());
  }
  Scene z_up = cart(Rig::OneMesh);
  z_up.json["nodes"][0]["rotation"] = {half, 0, 0, half};
  expect_the_cart(z_up.open());
}

TEST(Model, OneWithNoWheelsBorrowsSomeAndDrives) {
  Scene scene = cart(Rig::Named);
  scene.json["nodes"][0]["children"] = Json::array({5});
  const Car car = scene.open();
  EXPECT_EQ(car.model_wheels, 0);
  EXPECT_EQ(std::ranges::count(car.model->pieces, Mount::Wheel, &CarPiece::mount), 4);
  EXPECT_TRUE(test_acceleration(car.spec, Track::Dry, 100).to_100kmh_s);
}

TEST(Model, ItCollidesAtItsOwnNoseAndDents) {
  Scene scene = cart(Rig::Mirrored);
  scene.json["nodes"][0]["scale"] = {100, 100, 100};
  const Car car = scene.open();
  const World world = strip(R"(, "planted": [[0, 100]])");
  Simulation simulation(world, car.spec);
  put_car(simulation, {0, 95}, 0, 15);
  while (simulation.state().tally.impacts == 0 && simulation.state().step < 120) {
    simulation.step({});
  }
  EXPECT_NEAR(simulation.state().car.damage.dents[0].centre.z,
              2 * car.brochure.body.length_m / 4.2f, 0.15f);
  EXPECT_GT(car.model->pieces[0].mesh.vertices.size(), 1000);
}

TEST(Model, ABrokenOneIsRefusedWithItsCause) {
  const auto with = [](const char* pointer, const Json& value) {
    Scene scene = cart(Rig::Named);
    scene.json[Json::json_pointer(pointer)] = value;
    return complaint_about([&] { scene.open(); });
  };
  EXPECT_EQ(with("/buffers/0/uri", "other.bin"), "car.gltf: other.bin is missing");
  EXPECT_THAT(with("/accessors/0/count", 100'000), HasSubstr("runs past the end"));
  EXPECT_THAT(with("/accessors/0/count", 4'000'000'000), HasSubstr("limit"));
  EXPECT_THAT(with("/accessors/0/count", 3), HasSubstr("a triangle names vertex"));
  EXPECT_THAT(with("/bufferViews/0/byteOffset", 1'000'000),
              HasSubstr("past the end of its buffer"));
  EXPECT_THAT(with("/meshes/0/primitives/0/attributes/NORMAL", 1), HasSubstr("of NORMAL, and"));
  EXPECT_THAT(with("/accessors/0/sparse", Json::parse(R"({"count": 1000000,
      "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 0}})")),
              HasSubstr("changes more than it has"));
  EXPECT_THAT(with("/nodes/1/mesh", 99), HasSubstr("no mesh 99"));
  EXPECT_THAT(with("/nodes/1/children", Json::array({0})), HasSubstr("inside itself"));
  EXPECT_THAT(with("/nodes/1/translation", {1e300, 0, 0}), HasSubstr("infinitely far"));
  EXPECT_THAT(with("/nodes/0/children", {1, 2, 3, 4}), HasSubstr("no body"));
  EXPECT_THAT(with("/extensionsRequired", Json::array({"KHR_draco_mesh_compression"})),
              HasSubstr("without compression"));
  for (const auto& [bytes, cause] : {std::pair<std::string, const char*>{"", "empty"},
                                     {"glTF\2", "cut off"},
                                     {"solid cube", "not valid JSON"},
                                     {"[]", "not a glTF model"},
                                     {std::string(100'000, '['), "nested more than 32"}}) {
    const std::string& file = bytes;
    EXPECT_THAT(complaint_about([&] { open_car("car.glb", file, {}); }), HasSubstr(cause));
  }
}

TEST(Model, RealVehiclesDrive) {
  const std::filesystem::path folder = LOWBEAM_SOURCE_DIR "/../shared/data/gltf";
  if (!exists(folder)) GTEST_SKIP() << "no sample models";
  for (const auto& [name, triangles, textured] :
       {std::tuple{"basic_buggy.glb", 4107, false},
        {"kenney-racing/vehicle-truck-red.glb", 946, true}}) {
    const std::filesystem::path path = folder / name;
    const auto read = [&](std::string_view file) {
      return (std::ostringstream()
              << std::ifstream(path.parent_path() / file, std::ios::binary).rdbuf())
          .str();
    };
    const Car car = open_car(name, read(path.filename().string()), read);
    EXPECT_EQ(car.model_triangles, triangles);
    EXPECT_EQ(car.model_wheels, 4);
    EXPECT_TRUE(!textured || car.model->texture.side_px > 0);
    EXPECT_NEAR(test_acceleration(car.spec, Track::Dry, 100).to_100kmh_s.value_or(0), 6.8f, 1)
        << name;
  }
}

TEST(CarFile, ABrokenOneIsRefusedWithItsCause) {
  const auto with = [](const char* key, const Json& value) {
    Json car = Json::parse(find_file(built_in_cars(), "coupe"));
    car[key] = value;
    return complaint_about([&] { open_car("mine.json", car.dump(), {}); });
  };
  EXPECT_EQ(with("drive", " ALL "), "none");
  EXPECT_THAT(with("model", std::string("a\0b", 3)), HasSubstr("model: it holds a null"));
  EXPECT_EQ(with("mass_kg", nullptr), "mine.json: \"mass_kg\" is missing");
  EXPECT_THAT(with("body", "estate"), HasSubstr("body: expected one of hatchback"));
  EXPECT_THAT(with("power_kw", 412), HasSubstr("horsepower"));
  EXPECT_THAT(with("torque_nm", 900), HasSubstr("more than the peak"));
  EXPECT_THAT(with("length_m", 4580), HasSubstr("length_m: expected a number from"));
  EXPECT_THAT(with("paint", "mauve"), HasSubstr("paint: expected a colour"));
  EXPECT_THAT(with("colour", "red"), HasSubstr("unknown key"));
  EXPECT_THAT(with("version", 2), HasSubstr("newer"));
}

}  // namespace
}  // namespace lowbeam
