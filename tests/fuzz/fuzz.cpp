// libFuzzer's target for every reader, chosen by --reader=NAME. --seeds=FOLDER first writes that
// reader's sound files there. Anything but an InputError ends the run, and is a finding.
#include <fstream>

#include "app/garage.hpp"
#include "app/save_keeper.hpp"
#include "audio/recorded_loop.hpp"
#include "game/drive.hpp"
#include "height_files.hpp"
#include "import/content.hpp"
#include "import/heights/landscape.hpp"
#include "import/native_archive.hpp"
#include "json_mutator.hpp"
#include "null_device.hpp"
#include "osm_maps.hpp"
#include "render/renderer.hpp"
#include "world/survey.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using Seeds = std::vector<std::string>;

std::string seed_file(std::string_view name) {
  return read_file(std::filesystem::path(LOWBEAM_SEEDS) / name, max_file_bytes);
}

// What the game has written it must read, so here even an InputError is a finding.
auto reading_back(const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

void drive_briefly(Drive& drive, double seconds) {
  drive.advance(seconds);
  const BodyState& body = drive.simulation().state().car.body;
  LB_ASSERT(std::isfinite(length(body.pose.position) + length(body.velocity)));
}

const World& lane() {
  static const World world = world_from(R"({"version": 1, "size_m": [200, 700],
      "roads": [{"points": [[0, -300], [0, 0], [30, 300]]}], "woods": {"tries_per_hectare": 0},
      "missions": [{"id": "dash", "kind": "sprint", "rivals": 1, "route": [[0, -200], [30, 280]]}]})");
  return world;
}

void draw(const Drive& drive) {
  static const CarModel car = built_in_car().make_model();
  NullDevice device;
  Renderer renderer(device, drive.simulation().world(), car, tiers[0]);
  renderer.resize({320, 180}, 1);
  renderer.draw(drive.snapshot());
}

void read_world(std::string_view text) {
  constexpr float small_m = 1500;  // a larger one takes seconds to build here
  WorldFile file = parse_world_file(text);
  const std::string written = write_world_file(file);
  LB_ASSERT(write_world_file(reading_back([&] { return parse_world_file(written); })) == written);
  if (std::max(file.size_m.x, file.size_m.y) > small_m) return;
  const World world = build_world(std::move(file));
  Drive drive(world, Options{}.outlook_in(world), true);
  drive_briefly(drive, 0.1);
  if (const size_t missions = drive.simulation().missions().size(); missions > 0) {
    drive.start_mission(text.size() % missions);
    drive_briefly(drive, 0.1);
  }
  // The length stands in for a die, so that a finding repeats.
  if (text.size() % 8 == 0) draw(drive);
  if (text.size() % 8 == 1) survey_world(world);
}

Seeds world_seeds() {
  return {forest_text(), seed_file("countryside.json"), seed_file("city.json"),
          seed_file("island.json")};
}

// 16-bit stereo, and long enough for a loop at 4000 rpm.
std::string tone() {
  std::vector<float> samples(2000);
  for (size_t i = 0; i < samples.size(); ++i) samples[i] = exact::sin(ratio(i, 9)) / 2;
  return wav_header(8000, samples.size() / 2) + wav_samples(samples);
}

void drive_car(Car car) {
  Drive drive(lane(), {}, false, std::move(car));
  drive.controls = {.steer = 0.4f, .throttle = 1, .boost = true};
  drive_briefly(drive, 1);
}

void read_car(std::string_view text) {
  Car car = parse_car_file(text, [](std::string_view) { return tone(); });
  if (text.size() % 8 == 0) car.make_model();
  drive_car(std::move(car));
}

Seeds car_seeds() {
  Seeds seeds{seed_file("car.json")};
  for (const EmbeddedFile& car : built_in_cars()) seeds.emplace_back(car.bytes);
  return seeds;
}

void read_model(std::string_view text) {
  const auto lacks = [](std::string_view) -> std::string { throw InputError("it is missing"); };
  drive_car(open_car("car.gltf", text, lacks));
}

void read_saved(std::string_view text) {
  static const Options usual;
  const Save save = parse_save(text);
  LB_ASSERT(reading_back([&] { return parse_save(write_save(save)); }) == save);
  MemoryStorage storage;
  SaveKeeper(storage).import_save(text);
  LB_ASSERT(SaveKeeper(storage).save() == save);
  for (const auto& [world, progress] : save.worlds) {
    for (const auto& [mission, best] : progress.bests) {
      const Ghost ghost = Ghost::unpack(best.ghost);
      for (int step = 0; const std::optional<Pose> pose = ghost.at(step); step += 17) {
        LB_ASSERT(std::isfinite(length(pose->position) + length(pose->rotation)));
      }
    }
  }
  Options options = usual;
  for (const auto& [name, value] : save.settings) options.set(name, value);
}

Seeds save_seeds() {
  Drive drive(lane(), {}, true);
  drive.start_mission(0);
  drive.advance(6);
  const std::map<std::string, WorldProgress> worlds{
      {"Café", {{{"dash", {2, 40, 5000, drive.ghost_of_run()}}}, {3, 9}}}};
  return {write_save({{{"units", "imperial"},
                       {"assists", "abs,traction"},
                       {"brightness", "1.5"},
                       {"car", "van"},
                       {"key-go", "w"},
                       {"quality", "low"},
                       {"volume", "0.5"}},
                      worlds})};
}

void read_replay(std::string_view text) {
  static const Car at_hand = built_in_car();
  Replay replay = parse_replay(text, at_hand);
  const std::string written = write_replay(replay);
  LB_ASSERT(write_replay(reading_back([&] { return parse_replay(written, at_hand); })) == written);
  replay.world = WorldChoice::of(lane().file);
  Drive drive(lane(), {}, false, at_hand);
  drive.play(std::move(replay));
  drive_briefly(drive, 0.6);
  drive.seek(0.3);
}

Seeds replay_seeds() {
  Seeds seeds;
  for (const bool is_mission : {false, true}) {
    Drive drive(lane(), {}, false);
    if (is_mission) drive.start_mission(0);
    for (int i = 0; i < 12; ++i) {
      drive.controls = {.steer = ratio(i, 12), .throttle = 1, .reset = i == 9, .shift = i % 2};
      drive.advance(0.05);
      if (i == 3) drive.leave_mission();
      if (i == 5) drive.set_outlook({.rain = 0.7f, .forecast = Forecast::Storm});
      if (i == 7) drive.change_car(parse_car_file(find_file(built_in_cars(), "van"), {}));
    }
    seeds.push_back(write_replay(drive.replay()));
  }
  return seeds;
}

// The last byte stands for the file's name and the flags.
void read_heights(std::string_view bytes) {
  if (bytes.empty()) return;
  const auto choice = static_cast<uint8_t>(bytes.back());
  NamedFile file{std::array{"a.r16", "a.r32", "N43E007.hgt", "a"}[choice % 4],
                 std::string(bytes.substr(0, bytes.size() - 1))};
  if (content_of(file.name, file.bytes) == Content::Archive) file = unpack_archive(file, 1 << 20);
  HeightScale scale;
  if ((choice & 4) != 0) scale.cell_m = Vec2{20, 25};
  if ((choice & 8) != 0) scale.range_m = Vec2{-30, 90};
  if ((choice & 16) != 0) scale.grid = Int2{24, 24};
  Heightmap map = read_heightmap(file.name, file.bytes, scale);
  LB_ASSERT(std::ranges::all_of(map.heights_m.cells, [](float m) { return std::isfinite(m); }));
  if (choice < 224 || std::max(map.size_m().x, map.size_m().y) > 1500) return;
  const std::string written = write_world_file(make_landscape(std::move(map), {"Land"}).file);
  reading_back([&] { return parse_world_file(written); });
}

Seeds height_seeds() {
  constexpr Int2 size{24};
  std::vector<float> floats;
  for_each_cell(Int2{0}, size - 1, [&](Int2 at) { floats.push_back(ratio(hills(at), 300)); });
  const auto packed = [](Int2 at, int channel) {
    return (100'000 + hills(at)) >> (16 - 8 * channel);
  };
  const GeoTiff utm{.tiled = true,
                    .scale = {20, 20, 0},
                    .tie = {0, 0, 0, 500'000, 5'000'000, 0},
                    .keys = {1024, 0, 1, 1, 3072, 0, 1, 32632, 4099, 0, 1, 9002}};
  return {grey_png(size, 16, hills) + '\xe7',
          grey_png(size, 8, hills) + '\3',
          png_file(size, 8, 3, packed) + '\3',
          raw_file(size, false, hills) + '\xe4',
          std::string(reinterpret_cast<const char*>(floats.data()), 4 * floats.size()) + '\xe5',
          GeoTiff{}.bytes<int16_t>() + '\3',
          GeoTiff{COMPRESSION_LZW, true, "wb"}.bytes<uint8_t>() + '\3',
          GeoTiff{COMPRESSION_ADOBE_DEFLATE, false, "w8"}.bytes<double>() + '\7',
          utm.bytes<float>() + '\xe3'};
}

void read_osm(std::string_view bytes) {
  const std::string written = write_world_file(import_osm(bytes, {.name = "Town"}).file);
  WorldFile file = reading_back([&] { return parse_world_file(written); });
  if (std::max(file.size_m.x, file.size_m.y) < 1500) build_world(std::move(file));
}

Seeds osm_seeds() {
  MapText roads;
  roads.way(ring({0, 0}, 20, 1), "highway=primary junction=roundabout");
  roads.way({{0, 20}, {0, 60}, {30, 90}}, "highway=residential lanes=2 maxspeed=30 width=6.5");
  roads.way({{-60, 40}, {60, 45}}, "highway=motorway bridge=yes layer=1");
  roads.way({{60, 45}, {50, 80}, {30, 90}}, "highway=motorway_link oneway=-1 tunnel=yes");
  MapText areas;
  areas.node({0, 0}, "highway=traffic_signals");
  areas.way({{-50, 0}, {0, 0}, {50, 0}}, "highway=secondary name=High");
  areas.way({{-90, 70}, {90, 80}}, "natural=coastline");
  areas.way({{-40, -60}, {-30, 70}}, "waterway=river width=8");
  areas.way(box({10, -50}, {40, -20}), "natural=water");
  areas.multipolygon({{areas.way(box({0, 10}, {40, 50}), ""), "outer"},
                      {areas.way(box({10, 20}, {20, 30}), ""), "inner"}},
                     "building=yes height=12 building:levels=3 roof:shape=gabled");
  return {roads.xml(), areas.xml(), plain_street_pbf()};
}

void read_recording(std::string_view bytes) {
  loop_from(read_wav(bytes), 22'000.0f / static_cast<float>(1 + bytes.size() % 6), true);
}

struct Reader {
  std::string_view name;
  void (*read)(std::string_view);
  Seeds (*seeds)();
};

constexpr std::array<Reader, 8> readers{
    {{"world", read_world, world_seeds},
     {"car", read_car, car_seeds},
     {"save", read_saved, save_seeds},
     {"replay", read_replay, replay_seeds},
     {"heights", read_heights, height_seeds},
     {"osm", read_osm, osm_seeds},
     {"wav", read_recording, [] { return Seeds{tone()}; }},
     {"gltf", read_model, [] { return Seeds{seed_file("cart.gltf")}; }}}};

// libFuzzer's callbacks take no argument of ours.
struct Run {
  const Reader* reader = nullptr;
  JsonMutator mutator;
};

Run& run() {
  static Run only;
  return only;
}

void start(std::span<char*> arguments) {
  const auto flag = [&](std::string_view name) {
    for (const std::string_view argument : arguments) {
      if (argument.starts_with(name)) return argument.substr(name.size());
    }
    return std::string_view{};
  };
  run().reader = std::ranges::find(readers, flag("--reader="), &Reader::name);
  LB_ASSERT(run().reader != readers.end());
  const std::filesystem::path folder = flag("--seeds=");
  if (folder.empty()) return;
  int number = 0;
  for (const std::string& seed : run().reader->seeds()) {
    run().reader->read(seed);  // one that was refused would test little
    std::ofstream(folder / std::format("seed-{}", ++number), std::ios::binary) << seed;
  }
}

}  // namespace
}  // namespace lowbeam

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  lowbeam::start({*arguments, static_cast<size_t>(*count)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    lowbeam::run().reader->read({reinterpret_cast<const char*>(data), size});
  } catch (const lowbeam::InputError& error) {
    lowbeam::run().mutator.learn_from(error.what());
  }
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  lowbeam::Random random{seed};
  const std::string json =
      random.chance(0.9f)
          ? lowbeam::run().mutator.mutate({reinterpret_cast<const char*>(data), size}, random)
          : "";
  if (json.empty() || json.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  return json.copy(reinterpret_cast<char*>(data), max_size);
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
