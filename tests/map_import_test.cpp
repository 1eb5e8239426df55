#include "import/map_import.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

#include "city_checks.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "import/map_painting.hpp"
#include "import/map_pictures.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void append(void* text, void* bytes, int count) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
}

std::string as_jpeg(const Bitmap& bitmap, int quality) {
  std::string bytes;
  stbi_write_jpg_to_func(append, &bytes, bitmap.size.x, bitmap.size.y, 4, bitmap.cells.data(),
                         quality);
  return bytes;
}

std::string as_png(const Bitmap& bitmap) {
  std::string bytes;
  stbi_write_png_to_func(append, &bytes, bitmap.size.x, bitmap.size.y, 4, bitmap.cells.data(), 0);
  return bytes;
}

Bitmap blurred(const Bitmap& bitmap) {
  return bitmap.transformed([&](Int2 at) {
    Vec4 sum{0};
    for_each_cell(at - 1, at + 1, [&](Int2 near) { sum += Vec4{bitmap.nearest(near)}; });
    return Pixel{sum / 9.0f + 0.5f};
  });
}

void paint(Bitmap& bitmap, Ink ink, Vec2 from, Vec2 to, float radius) {
  bitmap.for_each([&](Int2 at) {
    if (distance_to_segment(Vec2{at}, from, to) < radius) bitmap[at] = colour_of(ink);
  });
}

float length_of(const World& world, RoadClass kind) {
  float length_m = 0;
  for (const Road& road : world.roads().roads()) {
    length_m += road.profile.kind == kind ? road.length_m : 0;
  }
  return length_m;
}

TEST(MapImport, TheMetroIsItsOwnMap) {
  const std::filesystem::path folder = std::filesystem::path(LOWBEAM_SOURCE_DIR) / "worlds/metro";
  std::ostringstream bytes;
  bytes << std::ifstream(folder / "map.png", std::ios::binary).rdbuf();
  const MapImport map = import_map(decode_bitmap(bytes.str()), "Metro", {});
  WorldFile built_in = metro_file();
  built_in.pastimes = {};
  EXPECT_TRUE(write_world_file(parse_world_file(map.world_json)) == write_world_file(built_in))
      << "run: lowbeam import worlds/metro/map.png --out Metro, and copy its roads and city";
  EXPECT_THAT(map.skipped, testing::IsEmpty());
}

TEST(MapImport, SoftEdgesAndJpegNoiseDoNoHarm) {
  const MapImport clean_map = import_map(draw_template(), "clean", {});
  const MapImport noisy_map =
      import_map(decode_bitmap(as_jpeg(blurred(draw_template()), 60)), "noisy", {});
  const World clean = world_from(clean_map.world_json);
  const World noisy = world_from(noisy_map.world_json);
  EXPECT_THAT(clean_map.skipped, testing::IsEmpty());
  EXPECT_THAT(noisy_map.skipped, testing::IsEmpty());
  for (const World* world : {&clean, &noisy}) {
    expect_sound_roads(*world);
    EXPECT_EQ(world->file.city.districts.size(), district_style_names.size());
    EXPECT_EQ(world->file.city.water.size(), 1);
    EXPECT_EQ(world->file.city.parks.size(), 1);
    EXPECT_GT(survey_world(*world).tunnel_m, 400);
  }
  for (const RoadClass kind :
       {RoadClass::Street, RoadClass::Avenue, RoadClass::Expressway, RoadClass::Ramp}) {
    EXPECT_GT(length_of(clean, kind), 800);
    EXPECT_NEAR(length_of(noisy, kind) / length_of(clean, kind), 1, 0.04f);
  }
  EXPECT_NEAR(ratio(noisy.city.buildings().size(), clean.city.buildings().size()), 1, 0.04f);
}

TEST(MapImport, ScribblesMakeSoundCities) {
  for (uint32_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    Random random{scramble(seed)};
    Bitmap map(Int2{400}, colour_of(static_cast<Ink>(seed - 1)));
    const auto scribble = [&](Ink ink, int count, float radius) {
      for (int i = 0; i < count; ++i) {
        const Vec2 middle = 100.0f + random.in_unit_square() * 200.0f;
        const Vec2 reach = direction_of(random.spread(pi)) * 170.0f;
        paint(map, ink, middle - reach, middle + reach, radius);
        if (ink == Ink::Avenue && i == 0) {
          paint(map, Ink::Tunnel, middle - reach / 2.0f, middle + reach / 2.0f, radius);
        }
      }
    };
    scribble(static_cast<Ink>(seed % 6), 1, 70);
    scribble(Ink::Park, 1, 12);
    scribble(Ink::Water, 1, 16);
    scribble(Ink::Avenue, 4, 3);
    scribble(Ink::Street, 2, 2.5f);
    scribble(Ink::Expressway, 2, 3.5f);
    const World world = world_from(import_map(map, "scribble", 4.0f).world_json);
    EXPECT_GT(world.roads().total_length_m(), 4000);
    expect_sound_roads(world);
    expect_buildings_clear(world);
  }
}

TEST(MapImport, SaysWhatItLeftOut) {
  Bitmap map(Int2{300}, colour_of(Ink::Water));
  paint(map, Ink::Neon, {90, 90}, {90, 200}, 70);
  paint(map, Ink::OldTown, {240, 60}, {240, 80}, 40);
  paint(map, Ink::Avenue, {100, 200}, {280, 240}, 3);
  EXPECT_THAT(import_map(map, "isles", 4.0f).skipped,
              testing::ElementsAre(HasSubstr("leads nowhere"), HasSubstr("no road joins them")));
}

TEST(MapImport, ClearPixelsAreCountry) {
  Bitmap map(Int2{200}, Pixel{0});
  paint(map, Ink::Neon, {100, 100}, {100, 100}, 60);
  const World world = world_from(import_map(decode_bitmap(as_png(map)), "dot", 4.0f).world_json);
  EXPECT_EQ(world.ground.zones().district_at({0, 0}), 0);
  EXPECT_FALSE(world.ground.zones().district_at({350, 350}));
}

TEST(MapImport, RefusesBadPicturesWithTheCause) {
  const Bitmap town(Int2{128}, colour_of(Ink::Neon));
  Random random;
  const Bitmap photograph = town.transformed([&](Int2) { return pixel_from_hex(random.next()); });
  Bitmap speck(Int2{1024}, colour_of(Ink::Water));
  paint(speck, Ink::Neon, {500, 500}, {500, 500}, 9);
  std::string huge = as_png(town);
  huge[18] = '\x27';  // the width, in the header
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {forest_text(), "not a PNG or JPEG"},
      {as_png(photograph).substr(0, 2000), "cut off"},
      {as_jpeg(photograph, 90).substr(0, 2000), "cut off"},
      {huge, "limit of 8192"},
      {as_png(Bitmap(Int2{8})), "limit of 64"},
      {as_png(Bitmap({1000, 70})), "each side must be"},
      {as_png(Bitmap(Int2{128}, pixel_from_hex(0x406060))), "none of the key's colours"},
      {as_png(Bitmap(Int2{128}, colour_of(Ink::Water))), "no district"},
      {as_png(speck), "room for a block"}};
  for (const std::pair<std::string, std::string>& mistake : cases) {
    EXPECT_THAT([&] { import_map(decode_bitmap(mistake.first), "bad", {}); },
                ThrowsMessage<InputError>(HasSubstr(mistake.second)));
  }
}

}  // namespace
}  // namespace lowbeam
