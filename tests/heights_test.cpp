#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include <gmock/gmock.h>
#include <unistd.h>

#include "app/native_import.hpp"
#include "core/error.hpp"
#include "game/drive.hpp"
#include "height_files.hpp"
#include "import/heights/filters.hpp"
#include "import/heights/landscape.hpp"
#include "import/heights/under_map.hpp"
#include "import/heights/under_painting.hpp"
#include "import/native_archive.hpp"
#include "platform/native_reading.hpp"
#include "world/survey.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

HeightScale metre_levels() { return {.cell_m = Vec2{10}, .range_m = Vec2{0, 65'535}}; }

float worst_error(const Heightmap& map, const auto& expected) {
  float worst = 0;
  map.heights_m.for_each([&](Int2 at) {
    const float error = std::abs(map.heights_m[at] - static_cast<float>(expected(at)));
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  });
  return worst;
}

auto refuses(std::string_view cause) { return ThrowsMessage<InputError>(HasSubstr(cause)); }

TEST(Heights, A16BitRampKeepsEveryLevelInTheSavedWorld) {
  const auto ramp = [](Int2 at) { return at.y * 256 + at.x; };
  for (const auto& [name, bytes] : {std::pair{"a.png", grey_png(Int2{256}, 16, ramp)},
                                    {"a.r16", raw_file(Int2{256}, false, ramp)}}) {
    for (const HeightScale& scale : {HeightScale{}, {Vec2{12}, Vec2{37, 140.3f}}}) {
      const MadeLandscape made = make_landscape(read_heightmap(name, bytes, scale), {"Ramp"});
      const HeightGrid grid = parse_world_file(write_world_file(made.file)).land.heights;
      std::set<float> heights_m;
      for_each_cell(Int2{0}, Int2{255},
                    [&](Int2 at) { heights_m.insert(grid.height_at_node(at)); });
      EXPECT_EQ(heights_m.size(), 65'536) << name;
    }
  }
}

TEST(Heights, EveryKindOfPngAndRawFileGivesTheSameLand) {
  constexpr Int2 size{70, 45};
  for (int channels = 1; channels <= 4; ++channels) {
    const std::string png = png_file(size, 16, channels, [&](Int2 at, int channel) {
      return channels % 2 == 0 && channel == channels - 1 ? 65'535 : hills(at);
    });
    EXPECT_EQ(worst_error(read_heightmap("misnamed.hgt", png, metre_levels()), hills), 0);
  }
  HeightScale oblong = metre_levels();
  oblong.grid = size;
  for (const bool is_high_first : {false, true}) {
    const Heightmap map = read_heightmap("A.RAW", raw_file(size, is_high_first, hills), oblong);
    EXPECT_EQ(map.heights_m.size, size);
    EXPECT_EQ(worst_error(map, hills), 0);
  }
}

TEST(Heights, EightBitsMakeSlopesAndNotTerraces) {
  for (const int tread : {3, 11, 40}) {
    for (const int bits : {8, 16}) {
      const std::string png = grey_png(
          {400, 20}, bits, [&](Int2 at) { return (50 + at.x / tread) * (bits == 8 ? 1 : 257); });
      const Heightmap map = read_heightmap("a.png", png, {.range_m = Vec2{0, 255}});
      for (int x = 60; x < 340; ++x) {
        const float rise_m = map.heights_m[{x + 1, 10}] - map.heights_m[{x, 10}];
        ASSERT_NEAR(rise_m * static_cast<float>(tread), 1, 0.15f) << tread << " at " << x;
      }
      EXPECT_LE(worst_error(map, [&](Int2 at) { return 50 + at.x / tread; }), 0.501f);
    }
  }
}

TEST(Heights, SpecksAndClearPixelsAreFilledButLowGroundStays) {
  const auto bowl = [](Int2 at) { return std::max(0, 300 * (at.x + at.y - 6)); };
  const std::string png = png_file(Int2{90}, 16, 2, [&](Int2 at, int channel) {
    if (channel == 1) return at / 4 == Int2{15, 5} ? 0 : 65'535;
    return at / 3 == Int2{12, 20} || at / 4 == Int2{15, 5} ? 0 : bowl(at);
  });
  const Heightmap map = read_heightmap("a.png", png, metre_levels());
  EXPECT_LT(worst_error(map, bowl), 200);
  EXPECT_THAT(map.skipped, Contains(HasSubstr("25 void samples")));
}

TEST(Heights, MetresPackedIntoColoursAreUnpacked) {
  const auto height_m = [](Int2 at) { return ratio(hills(at), 50); };
  for (const Vec2 packing : {Vec2{-10'000, 0.1f}, Vec2{-32'768, 1 / 256.0f}}) {
    const std::string png = png_file(Int2{40}, 8, 3, [&](Int2 at, int channel) {
      return static_cast<int>((height_m(at) - packing.x) / packing.y) >> (16 - 8 * channel);
    });
    EXPECT_LT(worst_error(read_heightmap("a.png", png), height_m), 0.11f);
  }
}

const std::string& tile() {
  static const std::string bytes = raw_file(Int2{1201}, true, [](Int2 at) {
    return at / 10 == Int2{60, 30} ? -32'768 : at.x + 2 * at.y - 100;
  });
  return bytes;
}

TEST(Heights, AnSrtmTileLiesWhereItsNameSaysAndHasNoVoids) {
  for (const auto& [name, corner] :
       {std::pair{"N43E007.hgt", LatLon{43, 7}}, {"copy of s09w140.SRTMGL3.HGT", {-9, -140}}}) {
    std::array tiles{NamedHeightmap{name, read_heightmap(name, tile())}};
    std::vector<std::string> assumed;
    const LatLon in_void{corner.latitude + 1 - 305 / 1200.0, corner.longitude + 605 / 1200.0};
    const GroundHeights ground = heights_under(tiles, {corner, in_void}, assumed);
    EXPECT_NEAR(ground.at(corner), 2300, 0.01f);
    EXPECT_NEAR(ground.at(in_void), 605 + 610 - 100, 2);
    EXPECT_THAT(assumed, IsEmpty());
    EXPECT_NEAR(tiles[0].map.cell_m.x, corner.latitude > 0 ? 67.4f : 91.8f, 0.1f);
  }
  EXPECT_THAT(read_heightmap("tile.hgt", tile()).assumed, Contains(HasSubstr("holds no place")));
}

TEST(Heights, AMapIsToldWhatItsHeightsDoNotCover) {
  std::vector tiles{NamedHeightmap{"N43E007.hgt", read_heightmap("N43E007.hgt", tile())}};
  std::vector<std::string> assumed;
  const GeoBox aberdeen{{57.14, -2.11}, {57.16, -2.08}};
  EXPECT_THAT([&] { heights_under(tiles, aberdeen, assumed); },
              ThrowsMessage<InputError>(testing::ContainsRegex("does not cover.*N57W003.hgt")));
  const GeoBox astride{{43.5, 7.97}, {43.52, 8.01}};
  heights_under(tiles, astride, assumed);
  EXPECT_THAT(assumed, Contains(testing::ContainsRegex("25%.*N43E008.hgt")));

  assumed.clear();
  tiles.push_back({"N43E008.hgt", read_heightmap("N43E008.hgt", tile())});
  EXPECT_NEAR(heights_under(tiles, astride, assumed).at({43.5, 8.01}), 12 + 1200 - 100, 0.01f);
  EXPECT_THAT(assumed, IsEmpty());

  tiles = {{"a.png",
            read_heightmap("a.png", grey_png({50, 30}, 16, hills), {.range_m = Vec2{0, 65'535}})}};
  EXPECT_NEAR(heights_under(tiles, aberdeen, assumed).at({57.16, -2.08}), hills({49, 0}), 5);
  EXPECT_THAT(assumed, Contains(HasSubstr("stretched over the map")));

  // A guessed height must not become a cliff when it is squeezed onto a small map.
  tiles = {{"a.png", read_heightmap("a.png", grey_png(Int2{200}, 16, hills))}};
  heights_under(tiles, {{50, 8}, {50.003, 8.005}}, assumed);
  EXPECT_LT(range_of(tiles[0].map.heights_m).y, 40);
}

TEST(Heights, APaintedCityRisesGentlyFromItsQuays) {
  WorldFile city{.size_m = {2000, 1000}};
  city.city.water = {{{-1000, -500}, {-600, -500}, {-600, 500}, {-1000, 500}}};
  std::vector<std::string> assumed;
  lay_under_painting(read_heightmap("N43E007.hgt", tile()), false, city, assumed);
  const HeightGrid& heights = city.land.heights;
  EXPECT_NEAR(heights.height_m({-595, 300}), 0, 0.05f);
  EXPECT_GT(heights.height_m({900, 300}), 40);
  for (int x = -1000; x < 1000; x += 10) {
    ASSERT_LT(heights.height_m({x + 10, 300}) - heights.height_m({x, 300}), 0.9f);
  }
}

TEST(Heights, GeoTiffsAgreeWhateverTheirLayoutAndNumbers) {
  for (const GeoTiff& tiff : {GeoTiff{},
                              {COMPRESSION_LZW, true},
                              {COMPRESSION_ADOBE_DEFLATE, false, "w8"},
                              {COMPRESSION_ZSTD, true},
                              {COMPRESSION_NONE, true, "wb"}}) {
    for (const std::string& bytes :
         {tiff.bytes<int16_t>(), tiff.bytes<uint16_t>(), tiff.bytes<int32_t>(), tiff.bytes<float>(),
          tiff.bytes<double>()}) {
      const Heightmap map = read_heightmap("a", bytes);
      EXPECT_LT(worst_error(map, GeoTiff::height_m), 0.6f) << tiff.compression;
      EXPECT_THAT(map.skipped, Contains(HasSubstr("1 void")));
      EXPECT_LT(distance(map.cell_m, Vec2{80.2f, 111.1f}), 0.1f);
      // The tie is the first cell's corner, and not its middle.
      EXPECT_LT(length(map.place.value_or(Georeference{}).sample_at({43.9995, 7.0005})), 1e-6);
      EXPECT_THAT([&] { read_heightmap("a", bytes.substr(0, bytes.size() - 40)); },
                  refuses("cut off"));
    }
  }
}

TEST(Heights, ProjectedGeoTiffsKeepTheirScaleAndPlace) {
  // UTM puts 45 N on a central meridian at 0.9996 of the meridian's 4,984,944.4 m.
  const GeoTiff utm{.scale = {30, 30, 0},
                    .tie = {10, 5, 0, 500'000, 4'982'950.4, 0},
                    .keys = {1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 32632}};
  const Heightmap map = read_heightmap("a", utm.bytes<float>());
  const Georeference place = map.place.value_or(Georeference{});
  EXPECT_EQ(map.cell_m, Vec2{30});
  EXPECT_LT(distance(place.sample_at({45, 9}), glm::dvec2{10, 5}), 0.01);
  // And the edge of a zone, on the equator, at 166,021.44 m.
  EXPECT_NEAR(place.projection.project({0, 6}).x, 166'021.44, 0.05);
  EXPECT_NEAR(place.place_of(place.sample_at({47.3, 11.2})).longitude, 11.2, 1e-7);

  const GeoTiff feet{.scale = {100, 100, 0},
                     .keys = {1024, 0, 1, 1, 3072, 0, 1, 2285, 3076, 0, 1, 9003}};
  std::array tiles{NamedHeightmap{"a", read_heightmap("a", feet.bytes<float>())}};
  EXPECT_NEAR(tiles[0].map.cell_m.x, 30.48f, 0.01f);
  EXPECT_NEAR(tiles[0].map.heights_m.cells[0], 20 * 0.3048f, 0.2f);
  std::vector<std::string> assumed;
  EXPECT_THAT([&] { heights_under(tiles, {}, assumed); }, refuses("gdalwarp"));
}

TEST(Heights, BadFilesAreRefusedWithTheirCause) {
  const std::string png = grey_png(Int2{64}, 16, hills);
  std::string vast = png;
  vast.replace(16, 8, high_byte_first(20'000, 4) + high_byte_first(20'000, 4));
  const std::vector<std::array<std::string, 3>> files{
      {"a.png", "", "empty"},
      {"a.png", png.substr(0, png.size() / 2), "cut off"},
      {"a.png", vast, "20000x20000 is larger than the limit"},
      {"a.png", grey_png({1, 9}, 8, hills), "too few"},
      {"a.png", png_file(Int2{9}, 8, 3, [](Int2, int channel) { return 250 - 100 * channel; }),
       "in colour"},
      {"a.png", png_file(Int2{9}, 8, 2, [](Int2, int) { return 0; }), "no heights"},
      {"N43E007.hgt", tile().substr(0, 2'000'000), "cut off"},
      {"a.r16", raw_file({64, 63}, false, hills), "--grid"},
      {"a.txt", "hello", "not a heightmap"}};
  for (const auto& file : files) {
    EXPECT_THAT([&] { read_heightmap(file[0], file[1]); }, refuses(file[2]));
  }
  const std::string fine = GeoTiff{.scale = {1e-60, 1e-60, 0}}.bytes<float>();
  EXPECT_THAT([&] { read_heightmap("a", fine, {Vec2{20}}); }, refuses("give --height-range"));
  EXPECT_THAT([] { read_heightmap("a.r16", "12345678", {.grid = Int2{3, 2}}); },
              refuses("needs 12"));
  EXPECT_THAT([&] { make_landscape(read_heightmap("a", png, {Vec2{1}}), {}); },
              refuses("63 by 63 m"));
  EXPECT_THAT([&] { make_landscape(read_heightmap("a", png), {.water_m = 8000}); },
              refuses("too wet"));
}

TEST(Heights, FloatsThatBarelyDifferAreFlatLand) {
  const std::string floats = std::string(12, '\0') + high_byte_first(1 << 24, 4);  // 1e-45
  const Heightmap map = read_heightmap("a.r32", floats, {.range_m = Vec2{5, 90}});
  EXPECT_EQ(worst_error(map, [](Int2) { return 5; }), 0);
}

TEST(Heights, AGzipFileIsUnpackedWithinALimit) {
  const fs::path path = fs::temp_directory_path() / std::format("lowbeam-{}.gz", getpid());
  gzFile file = gzopen(path.c_str(), "wb1");
  gzfwrite(tile().data(), 1, tile().size(), file);
  gzclose(file);
  const NamedFile packed{"N43E007.hgt.gz", read_file(path, 1 << 24)};
  fs::remove(path);
  const NamedFile unpacked = unpack_archive(packed, 1 << 24);
  EXPECT_EQ(unpacked.name, "N43E007.hgt");
  EXPECT_TRUE(unpacked.bytes == tile());
  EXPECT_THAT([&] { unpack_archive(packed, 1 << 20); }, refuses("limit of 1 MiB"));
  EXPECT_THAT([&] { unpack_archive({"a.gz", packed.bytes.substr(0, 900)}, 1 << 24); },
              refuses("cut off"));
}

TEST(Heights, AZipArchiveOfOneFileIsUnpacked) {
  // Written by Python's zipfile: d/a.r16, which holds "ab" 40 times.
  constexpr std::string_view hex =
      "504b030414000000080000002100600c0150070000005000000007000000642f612e7231364b4c4aa42a0400"
      "504b0102140314000000080000002100600c0150070000005000000007000000000000000000000080010000"
      "0000642f612e723136504b05060000000001000100350000002c0000000000";
  std::string zip;
  for (size_t i = 0; i < hex.size(); i += 2) {
    zip += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  const NamedFile file = unpack_archive({"x.zip", zip}, 100);
  EXPECT_EQ(file.name, "a.r16");
  EXPECT_THAT(file.bytes, testing::MatchesRegex("(ab){40}"));
  for (size_t length = 4; length < zip.size() - 2; ++length) {
    EXPECT_THAT([&] { unpack_archive({"x.zip", zip.substr(0, length)}, 100); }, refuses("cut off"));
  }
}

void expect_a_good_drive(const World& world, int seconds) {
  const Survey survey = survey_world(world);
  EXPECT_LE(survey.steepest_grade, 0.185f);
  const auto is_steep = [](const RoadSample& sample) { return std::abs(sample.grade) > 0.125f; };
  EXPECT_LT(ratio(std::ranges::count_if(world.roads().samples(), is_steep),
                  world.roads().samples().size()),
            0.02f);
  EXPECT_EQ(survey.dead_ends, 0);
  EXPECT_GT(survey.trees, 100);
  EXPECT_LT(survey.deck_m + survey.tunnel_m, 0.1f * world.roads().total_length_m());
  EXPECT_TRUE(world.roads().roads()[0].closed);
  for (const RoadSample& sample : world.roads().samples()) {
    ASSERT_GT(sample.height_m, world.ground.water_at(sample.position).level_m);
    ASSERT_LT(std::abs(sample.curvature), 1 / 16.0f);
  }
  Drive drive(world, Options{}.outlook_in(world), true, built_in_car());
  drive.skip(seconds);
  const auto& tally = drive.simulation().state().tally;
  EXPECT_EQ(tally.impacts + tally.resets, 0);
  EXPECT_GT(tally.distance_m(), 9 * seconds);
}

TEST(HeightsAlone, AnIslandGetsASeaBedAndALoopOnDryLand) {
  const std::string png = grey_png(Int2{200}, 8, [](Int2 at) {
    return std::max(0, hills(at) / 400 + 100 - static_cast<int>(2 * length(Vec2{at - 100})));
  });
  const MadeLandscape made = make_landscape(read_heightmap("a.png", png), {"Island"});
  EXPECT_THAT(made.assumed,
              testing::IsSupersetOf(
                  {HasSubstr("--cell-m"), HasSubstr("--height-range"), HasSubstr("--water")}));
  const World world = world_from(write_world_file(made.file));
  EXPECT_GT(world.ground.at(world.file.size_m / 2.1f).depth_m(), 5);
  EXPECT_GT(world.roads().total_length_m(), 3000);
  expect_a_good_drive(world, 60);
}

TEST(HeightsAlone, AnyShapeGetsARoad) {
  const std::vector<std::pair<Int2, LevelAt>> shapes{
      {{2, 2}, [](Int2) { return 9; }}, {{300, 70}, hills}, {{33, 90}, hills}};
  for (const auto& [size, level_at] : shapes) {
    SCOPED_TRACE(size.x);
    const WorldFile file =
        make_landscape(read_heightmap("a", grey_png(size, 16, level_at)), {"A"}).file;
    EXPECT_EQ(file.land.heights.frame().size, size);
    expect_a_good_drive(world_from(write_world_file(file)), 20);
  }
}

TEST(HeightsAlone, RealHeightmapsDrive) {
  const fs::path folder = fs::path(LOWBEAM_SOURCE_DIR) / "../shared/data/height";
  if (!exists(folder)) GTEST_SKIP() << folder << " is absent";
  for (const char* name : {"N43E007.hgt", "borders-601x417-16bit.png", "ulm-1201-8bit.png"}) {
    SCOPED_TRACE(name);
    const Imported made =
        import_world({.heights = {folder / name}}, [](std::string_view, float) {});
    const World world = world_from(made.world_json);
    EXPECT_GT(world.roads().total_length_m(), 8000);
    EXPECT_TRUE(world.file.water.level_m);
    expect_a_good_drive(world, 60);
  }
}

}  // namespace
}  // namespace lowbeam
