#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "height_files.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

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

  Outcome run(const std::string& arguments) const {
    const std::string command = std::format("cd '{}/work' && env -i '{}' {} >../out 2>../error",
                                            folder.string(), LOWBEAM_PROGRAM, arguments);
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
  EXPECT_EQ(clean["gpu_bytes"].size(), 4);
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
  std::ofstream(folder / "vast.r16").close();
  fs::resize_file(folder / "vast.r16", uintmax_t{4} << 30);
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
      {"import --height ../vast.r16 --out city", "vast.r16: larger than the limit"},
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
