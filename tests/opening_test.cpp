#include <array>
#include <filesystem>
#include <fstream>
#include <thread>

#include <SDL3/SDL.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "app/game.hpp"
#include "app/native_opener.hpp"
#include "height_files.hpp"
#include "platform/sdl/window.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string world_naming(std::string_view piece) {
  return std::format(
      R"({{"version": 1, "name": "Body", "size_m": [300, 300], "roads": [{{"points": [[0, -100], [0, 100]]}}],
          "city": {{"pieces": [{{"replaces": "water tank", "file": "{}"}}]}}}})",
      piece);
}

std::string model_naming(std::string_view buffer) {
  return std::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
          "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
          "accessors": [{{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126}}],
          "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
          "buffers": [{{"uri": "{}", "byteLength": 36}}]}})",
      buffer);
}

std::string car_with(std::string_view more) {
  return std::format(
      R"({{"name": "roads", "body": "van", "drive": "front", "mass_kg": 1200, "power_kw": 90,
                         "power_rpm": 6000, "torque_nm": 160, "torque_rpm": 4000 {}}})",
      more);
}

// A world's folder, with a sound copy of its model both within it and outside.
class Opening : public testing::Test {
 protected:
  Opening() {
    const std::array<Vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    for (const std::string folder : {"town/kit", "outside", "town too"}) {
      write(folder + "/piece.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
      write(folder + "/piece.gltf", model_naming("piece.bin"));
    }
    fs::create_directory_symlink(root / "outside", root / "town/link");
    write("town/world.json", world_naming("kit/piece.gltf"));
  }
  ~Opening() override { fs::remove_all(root); }

  fs::path write(const std::string& name, std::string_view bytes) const {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name, std::ios::binary) << bytes;
    return root / name;
  }

  static void expect_confined(const fs::path& path) {
    EXPECT_THAT([&] { open_paths({&path, 1}); },
                ThrowsMessage<InputError>(HasSubstr("outside the folder")));
  }

  fs::path root = fs::temp_directory_path() / std::format("lowbeam-opening-{}", getpid());
};

TEST_F(Opening, NoFileCanNameOneOutsideItsFolder) {
  for (const std::string& way_out :
       {std::string("../outside"), std::string(R"(..\\outside)"), std::string("kit/../../outside"),
        std::string("../town too"), std::string("link"), std::string("missing/../link"),
        (root / "outside").string()}) {
    SCOPED_TRACE(way_out);
    expect_confined(write("town/a.json", world_naming(way_out + "/piece.gltf")));
    expect_confined(write("town/a.json", car_with(R"(, "model": ")" + way_out + "/piece.gltf\"")));
    expect_confined(write("town/a.gltf", model_naming(way_out + "/piece.bin")));
    expect_confined(write("town/a.json", world_naming("a.gltf")));
  }
  expect_confined(write("town/a.gltf", model_naming("%2e%2e%2foutside/piece.bin")));
  fs::create_directory(root / "hollow");
  fs::create_symlink(root / "town/world.json", root / "hollow/world.json");
  expect_confined(root / "hollow");

  const fs::path within = write("town/a.json", world_naming(R"(link\\..\\kit/piece.gltf)"));
  EXPECT_TRUE(open_paths({&within, 1}).world);
}

TEST_F(Opening, JsonIsToldApartByItsOutermostKeys) {
  EXPECT_EQ(content_of("a", "\xef\xbb\xbf\r\n" + car_with("")), Content::Car);
  EXPECT_EQ(content_of("a", R"({"name": "a \"body\": b", "SIZE_M" : [1, 1]})"), Content::World);
  EXPECT_EQ(content_of("a", R"({"car": {"body": "van"}, "lowbeam_replay": 1})"), Content::Replay);
  EXPECT_EQ(content_of("a", "// 17\" wheels {\n/* [ */" + car_with("")), Content::Car);
  EXPECT_EQ(content_of("a", "/*"), Content::OtherJson);
  EXPECT_EQ(content_of("a", R"({"name": "cut off\)"), Content::OtherJson);
}

TEST_F(Opening, WhatIsDroppedOnTheWindowIsDrivenAndABadFileChangesNothing) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
  Window window("test", {320, 180});
  Game game(strip(), {}, {});
  Opener opener;
  const auto drop = [&](std::initializer_list<fs::path> paths) {
    for (const fs::path& path : paths) {
      SDL_Event event{.drop = {.type = SDL_EVENT_DROP_FILE, .data = path.c_str()}};
      SDL_PushEvent(&event);
    }
    SDL_Event complete{.type = SDL_EVENT_DROP_COMPLETE};
    SDL_PushEvent(&complete);
    Input input;
    do {
      window.poll(input);
      opener.update(window.exchange_files({}), game);
      game.frame(input, {{320, 180}}, 0.01);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    } while (opener.is_busy());
  };
  drop({root / "town"});
  EXPECT_EQ(game.world().file.name, "Body");
  EXPECT_EQ(game.world().file.city.pieces.at(0).corners.size(), 3);
  drop({root / "town/kit/piece.bin", write("van.json", car_with(""))});
  EXPECT_EQ(game.drive().car().name, "roads");

  const fs::path heights = write("Hills.png", grey_png(Int2{60}, 16, hills));
  drop({heights});
  EXPECT_EQ(game.world().file.name, "Hills");
  drop({heights, write("Lane.osm", R"(<osm version="0.6"><node id="1" lat="50" lon="8"/>
      <node id="2" lat="50.004" lon="8.004"/><way id="1"><nd ref="1"/><nd ref="2"/>
      <tag k="highway" v="residential"/></way></osm>)")});
  EXPECT_EQ(game.world().file.name, "Lane");
  EXPECT_FALSE(game.world().file.land.heights.is_flat());

  for (const auto& [bad, cause] :
       {std::pair{write("cut.json", forest_text().substr(0, 400)), "not valid JSON"},
        {write("empty.png", ""), "empty.png: the file is empty"},
        {write("notes.txt", "hello"), "notes.txt: not a world"},
        {root / "gone.json", "No such file"},
        {root / "outside", "world.json: No such file"}}) {
    while (!game.notice().empty()) game.frame({}, {{320, 180}}, 0.25);
    const auto step = game.drive().simulation().state().step;
    drop({bad});
    while (game.notice().starts_with("Opening")) game.frame({}, {{320, 180}}, 0.25);
    EXPECT_THAT(game.notice(), HasSubstr(cause));
    EXPECT_EQ(game.world().file.name, "Lane");
    EXPECT_GT(game.drive().simulation().state().step, step);
  }
}

TEST_F(Opening, WithNoDialogAFileIsKeptInDownloadsAndReplacesNone) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_FILE_DIALOG_DRIVER, "none", SDL_HINT_OVERRIDE);
  write("user-dirs.dirs", std::format("XDG_DOWNLOAD_DIR=\"{}\"\n", (root / "town").string()));
  SDL_setenv_unsafe("XDG_CONFIG_HOME", root.c_str(), 1);
  Window window("test", {320, 180});
  EXPECT_THAT(window.exchange_files({.to_keep = NamedFile{"world.json", "new"}}).message,
              HasSubstr("town/world 2.json"));
  EXPECT_EQ(fs::file_size(root / "town/world 2.json"), 3);
  EXPECT_GT(fs::file_size(root / "town/world.json"), 3);
  EXPECT_THAT(window.exchange_files({FileKind::Car}).message, HasSubstr("Drop the file"));
}

}  // namespace
}  // namespace lowbeam
