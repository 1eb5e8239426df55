#include <regex>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "world/file_parts.hpp"
#include "world/survey.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;

std::string forest_with(const std::string& pattern, const std::string& replacement) {
  const std::string text = std::regex_replace(forest_text(), std::regex(pattern), replacement);
  EXPECT_NE(text, forest_text()) << pattern;
  return text;
}

std::string complaint_about(std::string_view json) {
  try {
    survey_world(world_from(json));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(WorldFile, ReadsTheSameHoweverItWasSaved) {
  std::string shouting = forest_text();
  bool quoted = false;
  for (char& c : shouting) {
    quoted = quoted != (c == '"');
    if (quoted) c = static_cast<char>(std::toupper(c));
  }
  const Survey expected = survey_world(forest());
  for (const std::string& text :
       {"\xEF\xBB\xBF" + forest_text(), forest_with("\n", "\r\n"), shouting,
        "// mine\n" + forest_text(), forest_with("\"version\": 1", "\"version\": 1.0"),
        forest_with(R"(\[-184, -222\])", "[-184, -222], [-20, -262]")}) {
    const World world = world_from(text);
    EXPECT_EQ(world.roads().total_length_m(), forest().roads().total_length_m());
    EXPECT_EQ(survey_world(world).trees, expected.trees);
  }
}

TEST(WorldFile, IsRefusedWhereverItIsCutOff) {
  const std::string text = forest_text();
  for (size_t length = 0; length < text.rfind('}'); ++length) {
    ASSERT_THROW(parse_world_file(text.substr(0, length)), InputError) << length;
  }
}

TEST(WorldFile, MistakesAreNamedWithTheirPlace) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"\"version\": 1", "\"version\": 2", "world format 2"},
      {"\"version\": 1,", "", "\"version\" is missing"},
      {"\"spacing_m\"", "\"spaceing_m\"", "woods: unknown key \"spaceing_m\""},
      {"\"seed\": 1", R"("seed": 1, "SEED": 2)", "given twice"},
      {"\"gloom\": 0.4", R"("gloom": "thick")",
       "fog.gloom: expected a number from 0 to 1, found \"thick\""},
      {R"(\[118, -222\])", "[118]", "roads[0].points[1]: expected a list of 2"},
      {R"(\[118, -222\])", "[1e30, 0]",
       "roads[0].points[1][0]: expected a number from -336 to 336"},
      {R"(\[118, -222\])", "[-20, -261.9]", "less than 0.5 m"},
      {R"("name": "mill")", R"("name": "Loop")", "spawn.road: 2 roads have this name"},
      {R"("spawn": \{"road": "loop")", R"("spawn": {"road": "lane")",
       "spawn.road: expected one of loop, ridge, mill"},
      {"\"at_m\": 1400", "\"at_m\": 9000", "sites[2].at_m: 9000 m does not fit"},
      {"#e8321e", "red", "sites[0].colour: expected a colour"},
      {R"("near_m": \[45)", "\"near_m\": [-5", "fog.near_m[0]"},
  };
  for (const auto& [pattern, replacement, complaint] : mistakes) {
    EXPECT_THAT(complaint_about(forest_with(pattern, replacement)), HasSubstr(complaint));
  }
}

TEST(WorldFile, LimitsAreRefusedByName) {
  EXPECT_THAT(complaint_about(std::string(100'000, '[')), HasSubstr("nested more than 16"));
  EXPECT_THAT(complaint_about(forest_text() + std::string(max_world_bytes, ' ')),
              HasSubstr("96 MiB"));
  std::string scribble = "[118, -222]";
  for (int i = 0; i < 50; ++i) {
    scribble += std::format(", [150, {0}], [190, {0}]", -200 + ratio(i, 10));
  }
  EXPECT_THAT(complaint_about(forest_with(R"(\[118, -222\])", scribble)),
              HasSubstr("in one 16 m square"));
}

TEST(Check, FailsTreesOnARoadOrForecourt) {
  EXPECT_EQ(complaint_about(forest_text()), "accepted");
  EXPECT_THAT(complaint_about(forest_with("\"road_clearance_m\": 8.8", "\"road_clearance_m\": 3")),
              testing::AllOf(HasSubstr("woods.road_clearance_m"), HasSubstr("stands on a road")));
  const Vec2 forecourt = forest().ground.plots()[0].centre;
  EXPECT_THAT(complaint_about(forest_with(
                  "\"spacing_m\"",
                  std::format(R"("planted": [[{}, {}]], "spacing_m")", forecourt.x, forecourt.y))),
              testing::AllOf(HasSubstr("woods.planted[0]"), HasSubstr("forecourt")));
}

TEST(Check, FailsSitesThatOverlapOrBlockARoad) {
  EXPECT_THAT(complaint_about(forest_with("\"at_m\": 1400", "\"at_m\": 860")),
              HasSubstr(R"("NORTH STAR" overlaps "Larch Hollow")"));
  EXPECT_THAT(complaint_about(forest_with("\"at_m\": 205", "\"at_m\": 0")),
              HasSubstr("blocks the road \"ridge\""));
}

}  // namespace
}  // namespace lowbeam
