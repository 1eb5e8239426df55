#include "app/cli/import_flags.hpp"

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "app/options.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

using Halves = std::pair<std::string_view, std::string_view>;

Halves split(std::string_view name, std::string_view text, std::string_view marks,
             std::string_view form) {
  const size_t mark = text.find_first_of(marks);
  if (mark == std::string_view::npos) {
    throw InputError("{}: expected {}, found \"{}\"", name, form, text.substr(0, 40));
  }
  return {text.substr(0, mark), text.substr(mark + 1)};
}

void take_cell(ImportJob& job, std::string_view text) {
  const auto metres = [](std::string_view part) {
    return parse_number("cell-m", part, min_height_cell_m, max_height_cell_m);
  };
  const size_t cross = text.find_first_of("xX");
  job.scale.cell_m = {metres(text.substr(0, cross)), metres(text.substr(cross + 1))};
}

void take_range(ImportJob& job, std::string_view text) {
  const Halves halves = split("height-range", text, ":", "MIN:MAX, in metres");
  const double low_m = parse_number("height-range", halves.first, lowest_land_m, highest_land_m);
  job.scale.range_m = {low_m, parse_number("height-range", halves.second, low_m, highest_land_m)};
}

void take_grid(ImportJob& job, std::string_view text) {
  const Halves halves = split("grid", text, "xX", "WIDTHxHEIGHT, in samples");
  job.scale.grid = {parse_whole_number("grid", halves.first, 2, max_heightmap_side),
                    parse_whole_number("grid", halves.second, 2, max_heightmap_side)};
}

void take_water(ImportJob& job, std::string_view text) {
  job.water_m =
      lower_case(text) == "none"
          ? -INFINITY
          : static_cast<float>(parse_number("water", text, lowest_land_m, highest_land_m));
}

void take_centre(ImportJob& job, std::string_view text) {
  const Halves halves = split("centre", text, ",", "LATITUDE,LONGITUDE, in degrees");
  job.centre = {parse_number("centre", halves.first, -90, 90),
                parse_number("centre", halves.second, -180, 180)};
}

constexpr std::array<ImportFlag, 5> flags{
    {{"cell-m", "N", "Metres between heights (NxN if they differ), or to a painted pixel",
      take_cell},
     {"height-range", "MIN:MAX", "The heights of black and white, in metres", take_range},
     {"grid", "WxH", "A raw file's samples across and down; any other is resampled", take_grid},
     {"water", "M|none", "With heights alone: the level of the sea and lakes", take_water},
     {"centre", "LAT,LON", "With heights alone: the middle of the part to keep", take_centre}}};

}  // namespace

std::span<const ImportFlag> import_flags() { return flags; }

}  // namespace lowbeam
