#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "app/save_keeper.hpp"
#include "core/random.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

// As version 1 wrote it. Never change this: add the next version's beside it.
constexpr std::string_view version_1 =
    R"({"lowbeam_save":1,"settings":[["units","mph"],["paint"]],"worlds":[{"world":"Café",)"
    R"("missions":[{"id":"dash","medal":2,"points":40,"steps":5000,"ghost":"AAAgZAAA"}],"found":[3,9]}]})";

const std::set<uint32_t>& found_by(const SaveKeeper& keeper) {
  return keeper.progress_in("w").found;
}

TEST(Save, TheFirstVersionOpensWhole) {
  const Save expected{{{"units", "mph"}, {"paint", ""}},
                      {{"Café", {{{"dash", {2, 40, 5000, "AAAgZAAA"}}}, {3, 9}}}}};
  EXPECT_EQ(parse_save(version_1), expected);
  EXPECT_EQ(parse_save("\xef\xbb\xbf" + std::string(version_1) + "\r\n"), expected);
  EXPECT_EQ(parse_save(write_save(expected)), expected);
}

// From few names and figures, so that two saves often hold the same mission, and runs often tie.
Save random_save(Random& random) {
  constexpr std::array names{"w", "W", "Café", "東京", R"(a "b" \c)", "two\nlines", "worlds"};
  const auto name = [&] { return std::string(names[random.below(names.size())]); };
  const auto figure = [&] { return random.below(3) * (UINT32_MAX / 2); };
  Save save;
  for (uint32_t count = random.below(12); count > 0; --count) {
    const auto [setting, world, mission] = std::array{name(), name(), name()};
    save.settings[setting] = random.chance(0.2f) ? "" : name();
    save.worlds[world].found.insert(figure());
    save.worlds[world].bests[mission] = {random.below(4), figure(), figure(),
                                         std::string(random.below(3), 'A')};
  }
  return save;
}

Save merged(Save save, const Save& other) {
  save.merge(other);
  return save;
}

TEST(Save, AnyReadsBackAndMergesInAnyOrderWithNoLoss) {
  for (uint32_t seed = 1; seed <= 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random{scramble(seed)};
    const auto [a, b, c] =
        std::array{random_save(random), random_save(random), random_save(random)};
    ASSERT_EQ(parse_save(write_save(a)), a);
    ASSERT_EQ(merged(a, a), a);
    ASSERT_EQ(merged(merged(a, b), c), merged(a, merged(b, c)));
    const Save both = merged(a, b);
    ASSERT_EQ(both.worlds, merged(b, a).worlds);
    for (const auto& [world, progress] : a.worlds) {
      ASSERT_TRUE(std::ranges::includes(both.worlds.at(world).found, progress.found));
      for (const auto& [mission, run] : progress.bests) {
        ASSERT_FALSE(run.beats(both.worlds.at(world).bests.at(mission)));
      }
    }
  }
}

TEST(Save, CopiesThatPlayAndQuitInAnyOrderKeepAllThatWasWon) {
  for (uint32_t seed = 1; seed <= 20; ++seed) {
    Random random{scramble(seed)};
    MemoryStorage storage;
    std::array<std::unique_ptr<SaveKeeper>, 3> copies;
    Save won;
    for (int turn = 0; turn < 15; ++turn) {
      std::unique_ptr<SaveKeeper>& copy = copies[random.below(copies.size())];
      if (!copy || random.chance(0.3f)) copy = std::make_unique<SaveKeeper>(storage);
      const Save more = random_save(random);
      won.merge(more);
      for (const auto& [world, progress] : more.worlds) {
        for (const auto& [mission, run] : progress.bests) copy->finish(world, mission, run);
        for (const uint32_t collectible : progress.found) copy->find(world, collectible);
      }
    }
    ASSERT_EQ(SaveKeeper(storage).save().worlds, won.worlds) << seed;
  }
}

TEST(Save, OneThatOutgrowsItsLimitLosesOnlyItsLongestGhosts) {
  MemoryStorage storage;
  SaveKeeper keeper(storage);
  keeper.finish("w", "short", {.medal = 1, .ghost = "AAAA"});
  for (const char* mission : {"first", "second"}) {
    keeper.finish("w", mission, {.medal = 3, .ghost = std::string(size_t{2} << 20, 'A')});
  }
  SaveKeeper next_day(storage);
  EXPECT_EQ(next_day.take_news(), std::nullopt);
  EXPECT_EQ(next_day.progress_in("w").bests.at("second").medal, 3);
  EXPECT_EQ(next_day.progress_in("w").bests.at("short").ghost, "AAAA");
}

TEST(Save, AnImportThatWouldMakeItUnreadableIsRefused) {
  MemoryStorage storage;
  SaveKeeper keeper(storage);
  keeper.find("w", 0);
  Save full;
  for (uint32_t i = 1; i <= 10'000; ++i) full.worlds["w"].found.insert(i);
  EXPECT_THROW(keeper.import_save(write_save(full)), InputError);
  EXPECT_THAT(found_by(SaveKeeper(storage)), ElementsAre(0));
}

TEST(Save, OnlyABetterRunReplacesTheBest) {
  MemoryStorage storage;
  SaveKeeper keeper(storage);
  EXPECT_TRUE(keeper.finish("w", "m", {.medal = 2, .steps = 900}));
  EXPECT_FALSE(keeper.finish("w", "m", {.medal = 1, .steps = 800}));
  EXPECT_FALSE(keeper.finish("w", "m", {.medal = 2, .steps = 901}));
  EXPECT_TRUE(keeper.finish("w", "m", {.medal = 2, .steps = 899}));
  EXPECT_EQ(SaveKeeper(storage).progress_in("w").bests.at("m").steps, 899);
  EXPECT_EQ(parse_save(storage.texts["previous-save.json"]).worlds["w"].bests["m"].steps, 900);
}

TEST(Save, SettingsAreWrittenByThemselvesAndAnImportLosesNothing) {
  MemoryStorage storage;
  SaveKeeper keeper(storage);
  EXPECT_TRUE(storage.texts.empty());
  keeper.set("units", "kmh");
  keeper.advance(1);
  EXPECT_EQ(SaveKeeper(storage).setting("units"), "kmh");

  keeper.find("Café", 1);
  const Save before = keeper.save();
  EXPECT_THROW(keeper.import_save(version_1.substr(0, 100)), InputError);
  EXPECT_EQ(keeper.save(), before);
  keeper.import_save(version_1);
  const Save after = parse_save(SaveKeeper(storage).export_save());
  EXPECT_EQ(after.settings.at("units"), "mph");
  EXPECT_THAT(after.worlds.at("Café").found, ElementsAre(1, 3, 9));
}

TEST(Save, ADamagedOneIsLeftAloneAndPlayGoesOnFromTheCopyBefore) {
  MemoryStorage storage;
  for (const uint32_t collectible : {1, 2}) SaveKeeper(storage).find("w", collectible);
  const std::string whole = storage.texts["save.json"];
  for (size_t size = 0; size < whole.size() - 1; ++size) {
    MemoryStorage damaged;
    damaged.texts = storage.texts;
    damaged.texts["save.json"].resize(size);
    SaveKeeper keeper(damaged);
    ASSERT_THAT(keeper.take_news(), Optional(HasSubstr("damaged")));
    keeper.find("w", 7);
    SaveKeeper next_day(damaged);
    ASSERT_THAT(found_by(next_day), ElementsAre(1, 7));
    ASSERT_EQ(next_day.take_news(), std::nullopt);
    ASSERT_EQ(damaged.texts["save.json"], whole.substr(0, size));
  }
}

TEST(Save, ANewerOneIsLeftAloneAndWhatIsWonMeanwhileJoinsItLater) {
  MemoryStorage storage;
  const std::string newer = storage.texts["save.json"] = R"({"lowbeam_save": 2, "unheard_of": 1})";
  SaveKeeper keeper(storage);
  EXPECT_THAT(keeper.take_news(), Optional(HasSubstr("newer")));
  keeper.find("Café", 1);
  EXPECT_EQ(storage.texts["save.json"], newer);

  storage.texts["save.json"] = version_1;  // as if the game could now read it
  EXPECT_THAT(SaveKeeper(storage).progress_in("Café").found, ElementsAre(1, 3, 9));
}

TEST(Save, TwoTabsThatWriteAtOnceLoseNothing) {
  MemoryStorage storage;
  SaveKeeper first(storage);
  SaveKeeper second(storage);
  first.set("units", "mph");
  first.find("w", 1);
  storage.texts.clear();  // the second has not seen that write yet
  second.set("volume", "0.5");
  second.find("w", 2);
  first.advance(10);
  second.advance(10);
  EXPECT_THAT(found_by(second), ElementsAre(1, 2));
  EXPECT_EQ(second.setting("units"), "mph");
  EXPECT_EQ(SaveKeeper(storage).save(), first.save());
  EXPECT_EQ(first.setting("volume"), "0.5");
}

class SaveFolder : public testing::Test {
 protected:
  SaveFolder() { setenv("XDG_DATA_HOME", folder.c_str(), 1); }
  ~SaveFolder() override { fs::remove_all(folder); }

  // In a process of its own, whose exit code is what `work` returns.
  pid_t start_copy(const auto& work) {
    const pid_t copy = fork();
    if (copy != 0) return copy;
    SaveKeeper keeper(*storage);
    _exit(work(keeper));
  }

  static int exit_code_of(pid_t copy) {
    int status = 0;
    waitpid(copy, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  fs::path folder = fs::temp_directory_path() / std::format("lowbeam-saves-{}", getpid());
  std::unique_ptr<Storage> storage = open_storage();
};

TEST_F(SaveFolder, AWriteThatFailsAtAnyByteLeavesTheOldSaveAndTellsThePlayer) {
  SaveKeeper(*storage).find("w", 1);
  const std::string old = storage->read("save.json").value_or("");
  ASSERT_EQ(fs::file_size(folder / "lowbeam/save.json"), old.size());
  for (rlim_t room = 0; room < old.size() + 2; ++room) {
    const pid_t copy = start_copy([&](SaveKeeper& keeper) {
      std::signal(SIGXFSZ, SIG_IGN);
      const rlimit limit{room, room};
      setrlimit(RLIMIT_FSIZE, &limit);
      keeper.find("w", 2);
      return keeper.take_news().value_or("").find("could not be saved") == std::string::npos ? 1
                                                                                             : 0;
    });
    ASSERT_EQ(exit_code_of(copy), 0) << room;
    ASSERT_EQ(storage->read("save.json"), old) << room;
  }
}

TEST_F(SaveFolder, AKillDuringAWriteLeavesAWholeSave) {
  // The system kills a process that writes past this limit, in the middle of the write.
  SaveKeeper(*storage).find("w", 1);
  for (const rlim_t room : {0, 30, 500, 9000}) {
    const pid_t copy = start_copy([&](SaveKeeper& keeper) {
      std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
      const rlimit limit{room, room};
      setrlimit(RLIMIT_FSIZE, &limit);
      return keeper.finish("w", "m", {.ghost = std::string(10'000, 'A')}) ? 0 : 1;
    });
    ASSERT_EQ(exit_code_of(copy), -1);
    SaveKeeper survivor(*storage);
    EXPECT_EQ(survivor.take_news(), std::nullopt);
    EXPECT_THAT(found_by(survivor), ElementsAre(1));
  }
}

TEST_F(SaveFolder, TwoRunningCopiesLoseNothingOfEachOthers) {
  constexpr uint32_t each = 25;
  const auto collector = [&](uint32_t first) {
    return start_copy([first](SaveKeeper& keeper) {
      for (uint32_t i = 0; i < each; ++i) keeper.find("w", first + i);
      return keeper.take_news() ? 1 : 0;
    });
  };
  for (const pid_t copy : {collector(0), collector(each)}) EXPECT_EQ(exit_code_of(copy), 0);
  EXPECT_EQ(found_by(SaveKeeper(*storage)).size(), 2 * each);
}

}  // namespace
}  // namespace lowbeam
