#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "height_files.hpp"
#include "osm_maps.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

constexpr bool is_sanitized = __has_feature(address_sanitizer);
constexpr const char* sanitizer_settings =
    R"("LSAN_OPTIONS=$LSAN_OPTIONS" VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1)";

struct Outcome {
  int exit_code;
  std::string out;
  std::string error;
};

// Runs the real program in an empty folder, with no environment.
class CommandLine : public testing::Test {
 protected:
  CommandLine() { fs::create_directories(folder / "work"); }
  ~CommandLine() override { fs::remove_all(folder); }

  // `caps` is shell text that goes before the program.
  Outcome run(const std::string& arguments, std::string_view caps = "") const {
    const std::string command =
        std::format("cd '{}/work' && {} env -i {} '{}' {} >../out 2>../error", folder.string(),
                    caps, is_sanitized ? sanitizer_settings : "", LOWBEAM_PROGRAM, arguments);
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), read("out"), read("error")};
  }

  json report(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.error;
    return json::parse(outcome.out);
  }

  std::string read(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(folder / name, std::ios::binary).rdbuf()).str();
  }

  fs::path folder = fs::temp_directory_path() / std::format("lowbeam-test-{}", getpid());
};

TEST_F(CommandLine, EveryCommandHasHelp) {
  for (const std::string command : {"", "play", "render", "sim", "bench", "check"}) {
    const Outcome outcome = run(command + " --help");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out, HasSubstr(command.empty() ? "bench" : "WORLD"));
  }
}

TEST_F(CommandLine, CheckReadsANameAFileOrAFolder) {
  fs::create_directory(folder / "work/my world");
  std::ofstream(folder / "work/my world/world.json") << forest_text();
  const json forest = report("check Forest");
  EXPECT_EQ(forest["size_m"], json({672, 624}));
  EXPECT_EQ(forest["junctions"], 5);
  EXPECT_EQ(report("check 'my world'"), forest);
  EXPECT_EQ(report("check 'my world/world.json'"), forest);
  EXPECT_NE(report("check --seed 2")["trees"], forest["trees"]);
}

TEST_F(CommandLine, AReplayCarriesItsSeedCarAndLength) {
  const json recorded =
      report("sim forest --seconds 12.5 --seed 7 --car van --rain 1 --record run");
  const json replayed = report("sim forest --replay run --fps 7");
  EXPECT_EQ(replayed["state_hash"], recorded["state_hash"]);
  EXPECT_EQ(replayed["seconds"], 12.5);
  EXPECT_EQ(replayed["replay_matches"], true);

  const Outcome elsewhere = run("sim metro --replay run --record copy");
  EXPECT_EQ(elsewhere.exit_code, 2);
  EXPECT_THAT(elsewhere.error, HasSubstr("the replay was driven in"));
  EXPECT_FALSE(fs::exists(folder / "work/copy"));
}

TEST_F(CommandLine, AShortSoakGivesEverythingBackAndAPlantedLeakFailsIt) {
  const std::string soak = "soak forest --hours 0.004 --size 48x32";
  const json clean = report(soak);
  EXPECT_EQ(clean["gpu_bytes"].size(), 2);
  EXPECT_GT(clean["edits"], 0);
  const Outcome leaky = run(soak + " --plant-leak");
  EXPECT_EQ(leaky.exit_code, 1);
  for (const char* figure : {"gpu_bytes", "gpu_objects", "heap_bytes"}) {
    EXPECT_THAT(leaky.error, HasSubstr(figure));
  }
}

TEST_F(CommandLine, SimGivesOneHashAtAnyFrameRateAndTier) {
  const json first = report("sim forest --seconds 30.5 --fps 30");
  EXPECT_GT(first["distance_m"], 300);
  for (const std::string flags :
       {"--fps 144 --quality eco", "--fps 1", "--fps 59.94 --gloom 1 --car coupe"}) {
    EXPECT_EQ(report("sim forest --seconds 30.5 " + flags)["state_hash"], first["state_hash"]);
  }
}

TEST_F(CommandLine, RenderWritesNumberedPngs) {
  EXPECT_EQ(report("render --out a.png --size 100x60 --after 2 --frames 2 --quality eco")["files"],
            json({"a-0001.png", "a-0002.png"}));
  EXPECT_EQ(read("work/a-0001.png").substr(1, 3), "PNG");
  EXPECT_EQ(read("work/a-0001.png")[19], 100);  // the low byte of the width
  EXPECT_NE(read("work/a-0001.png"), read("work/a-0002.png"));
}

TEST_F(CommandLine, BenchReportsEveryFigure) {
  const json bench = report("bench --size 160x90 --frames 3");
  for (const char* field : {"first_frame_ms", "cpu_ms", "cpu_p99_ms", "frame_ms", "draws",
                            "pipelines", "buffer_writes", "gpu_bytes"}) {
    EXPECT_GT(bench.at(field), 0) << field;
  }
  EXPECT_GT(bench["gpu_ms"].at("scene"), 0);
  EXPECT_EQ(bench["quality"], "medium");
}

TEST_F(CommandLine, BenchOfFeaturesGoesThroughEachOfThem) {
  const json bench = report("bench-features --size 160x90 --quality eco --frames 2");
  for (const char* field : {"load_world_ms", "missions", "save_bytes", "world_bytes"})
    EXPECT_GT(bench.at(field), 0) << field;
  EXPECT_TRUE(bench.contains("change_world_ms"));
}

TEST_F(CommandLine, TheTemplateImportsAndNothingIsReplacedUnasked) {
  EXPECT_EQ(report("template --out art")["water"], "#0050ff");
  const json imported = report("import art/map.png --out 'my town' --cell-m 2.5");
  EXPECT_EQ(imported["name"], "my town");
  EXPECT_EQ(imported["size_m"], json({2560, 2560}));
  EXPECT_EQ(report("check 'my town'")["buildings"], imported["buildings"]);
  EXPECT_THAT(read("work/my town/plan.png"), testing::StartsWith("\x89PNG"));
  const std::string before = read("work/my town/world.json");
  const Outcome again = run("import art/map.png --out 'my town'");
  EXPECT_EQ(again.exit_code, 2);
  EXPECT_THAT(again.error, HasSubstr("--force"));
  EXPECT_EQ(read("work/my town/world.json"), before);
}

TEST_F(CommandLine, HeightsImportAtTheScaleThatIsGiven) {
  std::ofstream(folder / "work/hills.r16") << raw_file({81, 61}, false, hills);
  const Outcome outcome = run(
      "import --height hills.r16 --grid 81x61 --cell-m 15x20 --height-range -40:60 --water none "
      "--out a/b --json");
  const json made = json::parse(outcome.out);
  EXPECT_THAT(outcome.error, HasSubstr("100%"));
  EXPECT_EQ(made["size_m"], json({1200, 1200}));
  EXPECT_EQ(made["assumed"], json::array());
  EXPECT_LT(made["height_range_m"][0], 0);
  EXPECT_EQ(report("check a/b")["road_km"], made["road_km"]);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "work/a/b"), {}), 2);
}

TEST_F(CommandLine, BadInputGetsExit2AndOneLineAndWritesNothing) {
  std::ofstream(folder / "cut.json") << forest_text().substr(0, 400);
  std::ofstream(folder / "empty.json").close();
  std::ofstream(folder / "hills.png") << grey_png(Int2{60}, 16, hills);
  std::ofstream(folder / "cut.png") << read("hills.png").substr(0, 900);
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "expected a command"},
      {"fly", "fly"},
      {"sim --wings", "--wings"},
      {"sim nowhere", "nowhere: No such file"},
      {"play nowhere", "nowhere: No such file"},
      {"check .", "world.json: No such file"},
      {"check ../empty.json", "empty.json: the file is empty"},
      {"render ../cut.json --out a.png", "cut.json: not valid JSON: parse error at line"},
      {"sim --seconds -1", "--seconds: expected a number"},
      {"sim --seconds nan", "--seconds: expected a number"},
      {"sim --fps 0", "--fps"},
      {"sim --gloom 0,5", "--gloom: expected a number from 0 to 1"},
      {"sim --rain 2", "--rain"},
      {"sim --time 25:00", "--time: expected HH:MM"},
      {"sim --seed 1.5", "--seed"},
      {"sim --quality ultra", "eco, low, medium, high"},
      {"sim --car tractor", "--car"},
      {"render", "--out is required"},
      {"render --out a.jpg", ".png"},
      {"render --out no/a.png", "no folder"},
      {"render --out a.png --size 99999x1", "--size"},
      {"render --out a.png --camera drone", "--camera"},
      {"bench --frames 0", "--frames"},
      {"import nowhere.png --out city", "nowhere.png: No such file"},
      {"import ../empty.json --out city", "empty.json: the file is empty"},
      {"import ../cut.json --out city", "cut.json: it is a world already"},
      {"import --out city", "expected a map"},
      {"import ../cut.png --out city", "cut.png: the picture is damaged or cut off"},
      {"import --height ../hills.png --out city --height-range 9:1", "--height-range"},
      {"import --height ../hills.png --out city --grid 9", "--grid"},
      {"import --height ../hills.png --out new/city --water 5000", "too wet"},
      {"import ../hills.png ../hills.png --out city", "a second heightmap"},
      {"import ../cut.json --out ../cut.json", "is not a folder"},
      {"import ../cut.json --out city --cell-m 0", "--cell-m"},
  };
  for (const auto& [arguments, cause] : mistakes) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.exit_code, 2) << arguments;
    EXPECT_THAT(outcome.error, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_TRUE(fs::is_empty(folder / "work"));
}

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// A stream of zlib's, or with 31 `window_bits` a gzip file.
std::string packed_zeros(size_t mebibytes, int window_bits) {
  std::string zeros(size_t{1} << 20, '\0');
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, 8, Z_RLE);
  // Each piece after the first stands alone, so it can be repeated. The stream is never ended.
  const auto piece = [&] {
    std::string packed(8192, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(zeros.data());
    stream.avail_in = zeros.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FULL_FLUSH);
    return packed.substr(0, packed.size() - stream.avail_out);
  };
  std::string packed = piece();
  packed += repeated(piece(), mebibytes - 1);
  deflateEnd(&stream);
  return packed;
}

std::string png_claiming(uint32_t side_px, int channels = 1) {
  return png_file(Int2{8}, 8, channels, [](Int2, int) { return 0; })
      .replace(16, 8, repeated(high_byte_first(side_px, 4), 2));
}

// Tags 322 and 323 are a tile's width and length.
std::string tiff_with_wide_tiles() {
  std::string tiff = GeoTiff{COMPRESSION_LZW, true, "wb"}.bytes<float>();
  for (const uint32_t tag : {322, 323}) {
    const size_t entry = tiff.rfind(high_byte_first(tag << 16 | TIFF_SHORT, 4));
    tiff.replace(entry + 8, 2, high_byte_first(16'000, 2));
  }
  return tiff;
}

struct PastALimit {
  std::string arguments;
  std::string refusal;
  std::string file;
  std::string bytes;
  bool is_vast = false;  // zeros follow the bytes, to 16 GiB
};

std::vector<PastALimit> inputs_past_limits() {
  const std::string deep = repeated("[", 100'000);
  const std::string png = grey_png(Int2{8}, 8, hills);
  const std::string bomb = packed_zeros(2000, MAX_WBITS);
  const auto van_with = [](std::string_view more) {
    json van = json::parse(find_file(built_in_cars(), "van"));
    van.update(json::parse(more));
    return van.dump();
  };
  const std::string gltf = R"({"asset": {"version": "2.0"}, )";
  std::string keys = R"({"roads": 0)";
  for (int i = 0; i < 100; ++i) keys += std::format(R"(, "{}": 0)", i);
  return {{"check w.json", "limit of 96 MiB", "w.json", R"({"roads":)", true},
          {"check .", "limit of 96 MiB", "world.json", R"({"roads":)", true},
          {"check w.json", "more than 16 levels", "w.json", R"({"roads":)" + deep},
          {"check w.json", "limit of 6000000 values", "w.json", "[" + repeated("0,", 6'000'000)},
          {"check w.json", "limit of 100 keys", "w.json", keys},
          {"check car.json", "limit of 4 MiB", "car.json", van_with("{}"), true},
          {"sim --car car.json", "limit of 4 MiB", "car.json", van_with("{}"), true},
          {"play save.json", "limit of 4 MiB", "save.json", R"({"lowbeam_save":)", true},
          {"sim --replay r", "limit of 16 MiB", "r", R"({"lowbeam_replay":)", true},
          {"sim --replay r", "more than 16 levels", "r", deep},
          {"check a.glb", "limit of 128 MiB", "a.glb", "glTF", true},
          {"check car.json", "limit of 128 MiB", "car.json", van_with(R"({"model": "a.glb"})")},
          {"check car.json", "limit of 128 MiB", "car.json",
           van_with(R"({"sound": {"loops": [{"file": "a.glb", "rpm": 900}]}})")},
          {"check a.gltf", "more than 32 levels", "a.gltf", gltf + R"("extras":)" + deep},
          {"check a.gltf", "limit of 250000 objects", "a.gltf",
           gltf + R"("materials": [)" + repeated("{},", 250'000)},
          {"check a.gltf", "limit of 2000000 values", "a.gltf", "[" + repeated("0,", 2'000'000)},
          {"import a.png --out a", "limit of 512 MiB", "a.png", png, true},
          {"import a.png --out a", "limit of 16385 samples", "a.png", png_claiming(16'386)},
          {"import a.png --out a", "120 million", "a.png", png_claiming(11'000)},
          {"import a.png --out a", "limit of 8192 pixels", "a.png", png_claiming(8193, 3)},
          {"import a.png --out a", "more than its pixels need", "a.png",
           png.substr(0, 33) + high_byte_first(bomb.size(), 4) + "IDAT" + bomb +
               png.substr(png.size() - 16)},
          {"import a.tif --out a", "limit of 512 MiB", "a.tif", {"II*\0", 4}, true},
          {"import a.tif --out a", "limit of 64 bytes a sample", "a.tif", tiff_with_wide_tiles()},
          {"import a.hgt --out a", "limit of 512 MiB", "a.hgt", "", true},
          {"import a.r16 --out a", "limit of 512 MiB", "a.r16", "", true},
          {"import a.r32 --out a", "limit of 512 MiB", "a.r32", "", true},
          {"import a.osm --out a", "limit of 512 MiB", "a.osm", "<osm", true},
          {"import a.pbf --out a", "limit of 512 MiB", "a.pbf", "OSMHeader", true},
          {"import b.pbf --out a", "export a smaller area", "b.pbf", plain_street_pbf(2'000'000)},
          {"import b.osm --out a", "cut off or damaged", "b.osm",
           R"(<osm version="0.6">)" + repeated("<way>", 100'000)},
          {"import b.osm --out a", "entities", "b.osm",
           R"(<!DOCTYPE osm [<!ENTITY a "a"><!ENTITY b "&a;&a;">]><osm version="0.6">&b;</osm>)"},
          {"import a.gz --out a", "limit of 512 MiB", "a.gz", packed_zeros(2000, 16 + MAX_WBITS)},
          {"import --out a" + repeated(" a.r16", 18), "limit of 16 heightmaps"},
          {"check /dev/zero", "not a file"},
          {"sim --replay /dev/zero", "not a file"},
          {"sim --car /dev/zero", "not a file"},
          {"import /dev/zero --out a", "not a file"},
          {"sim --seconds 86401", "0 to 86400"},
          {"sim --seconds 3601 --wav a.wav", "at most 3600"},
          {"sim --seconds 3601 --record r", "at most 3600"},
          {"sim --fps 1001", "1 to 1000"},
          {"sim --seed 4294967296", "0 to 4294967295"},
          {"sim --traffic 50001", "0 to 50000"},
          {"sim --time-scale 3601", "0 to 3600"},
          {"sim --spawn 0,1e6", "to 100000"},
          {"render --out a.png --size 8193x16", "16 to 8192"},
          {"render --out a.png --frames 100001", "1 to 100000"},
          {"render --out a.png --after 1e99", "0 to 86400"},
          {"render --out a.png --crash 251", "0 to 250"},
          {"render --out a.png --after-crash 61", "0 to 60"},
          {"render --out a.png --pixel-ratio 5", "0.5 to 4"},
          {"bench --cross 501", "0 to 500"},
          {"soak --hours inf", "0 to 1000"},
          {"import a.r16 --out a --grid 16386x2", "2 to 16385"},
          {"import a.r16 --out a --cell-m 5001", "0.05 to 5000"},
          {"import a.r16 --out a --height-range 0:9001", "to 9000"},
          {"import a.r16 --out a --water -11001", "-11000 to 9000"},
          {"import a.r16 --out a --centre 91,0", "-90 to 90"}};
}

// The caps are there to stop a runaway, and time nothing. AddressSanitizer maps terabytes itself.
TEST_F(CommandLine, EachInputPastItsLimitIsRefusedInLittleMemoryAndTime) {
  for (const PastALimit& input : inputs_past_limits()) {
    SCOPED_TRACE(input.arguments);
    const fs::path file = folder / "work" / input.file;
    if (!input.file.empty()) std::ofstream(file, std::ios::binary) << input.bytes;
    if (input.is_vast) fs::resize_file(file, uintmax_t{16} << 30);
    const Outcome outcome =
        run(input.arguments, is_sanitized ? "timeout 120" : "ulimit -v 1100000 && timeout 30");
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.error, HasSubstr(input.refusal));
  }
}

TEST_F(CommandLine, AFilesTextCannotDriveTheTerminal) {
  std::ofstream(folder / "work/w.json")
      << R"({"version": 1, "name": "a\u001b[2J\nb", "roads": [{"points": [[0, 0], [0, 99]]}]})";
  EXPECT_THAT(run("check w.json").out, HasSubstr("a [2J b\n"));
  run("sim w.json --seconds 0 --record r");
  EXPECT_THAT(run("sim forest --replay r").error, HasSubstr("a [2J b"));
}

TEST_F(CommandLine, TextInUtf16IsRefusedAsSuch) {
  for (const std::string_view text : {"\r\n<?xml version='1.0'?><osm/>", R"({"roads": []})"}) {
    std::string wide;
    for (const char letter : text) wide.append({letter, '\0'});
    for (const std::string& bytes : {"\xff\xfe" + wide, wide, '\0' + wide}) {
      std::ofstream(folder / "work/text", std::ios::binary) << bytes;
      EXPECT_THAT(run("check text").error, HasSubstr("UTF-16; save it as UTF-8"));
    }
  }
}

TEST_F(CommandLine, ACarFileIsCheckedTestedAndDriven) {
  std::ofstream(folder / "work/mine.json")
      << "\xEF\xBB\xBF{\"Body\": \"Hatchback\", \"drive\": \"front\", \"mass_kg\": 1200,\r\n"
         R"("power_kw": 90, "power_rpm": 6000, "torque_nm": 160, "torque_rpm": 4000})";
  EXPECT_GE(report("check mine.json")["pieces"], 21);
  const json figures = report("test-car mine.json --surface WET");
  EXPECT_NEAR(figures["zero_to_100kmh_s"], 10.7, 1);
  EXPECT_GT(figures["braking_100_to_0_m"], 50);
  EXPECT_NE(report("sim --seconds 2 --car mine.json")["state_hash"],
            report("sim --seconds 2")["state_hash"]);
}

TEST_F(CommandLine, ABrokenCarGetsExit2AndItsCause) {
  fs::create_directory(folder / "work/cars");
  std::ofstream(folder / "work/cut.glb") << "glTF";
  json car = json::parse(find_file(built_in_cars(), "van"));
  car["model"] = "../cut.glb";
  std::ofstream(folder / "work/cars/stray.json") << car;
  car["mass_kg"] = 3;
  std::ofstream(folder / "work/light.json") << car;
  for (const auto& [name, cause] : {std::pair{"cut.glb", "cut.glb: the file is cut off"},
                                    {"cars/stray.json", "outside the folder"},
                                    {"light.json", "light.json: mass_kg: expected"},
                                    {"none.glb", "The built-in cars are"}}) {
    for (const std::string command : {"check ", "test-car ", "sim --car "}) {
      const Outcome outcome = run(command + name);
      EXPECT_EQ(outcome.exit_code, 2);
      EXPECT_THAT(outcome.error, HasSubstr(cause));
    }
  }
}

}  // namespace
}  // namespace lowbeam
