#include "mesh/city/lane_paint.hpp"

#include "world/city/furniture.hpp"

namespace lowbeam {
namespace {

// As lanes.wgsl reads them, above the number of lanes.
constexpr uint32_t dashed_centre = 8;
constexpr uint32_t double_centre = 16;
constexpr uint32_t edge_lines = 32;
constexpr uint32_t crossing_ahead = 64;
constexpr uint32_t crossing_behind = 128;
constexpr uint32_t stop_line = 256;
constexpr uint32_t inner_turn = 512;
constexpr uint32_t outer_turn = 1024;
constexpr uint32_t straight_on = 2048;
constexpr uint32_t give_way = 4096;
constexpr uint32_t setts = 8192;
constexpr uint32_t undrained = 16384;

uint32_t turns_from(const RoadGraph& roads, const Junction& junction, const Arm& in) {
  uint32_t marks = 0;
  for (const Arm& out : junction.arms) {
    if (!roads.allows_turn(in, out)) continue;
    const float to_kerb = dot(out.heading, left_of(-in.heading)) * roads.kerb_side();
    if (std::abs(to_kerb) < 0.55f) {
      marks |= straight_on;
    } else {
      marks |= to_kerb > 0 ? outer_turn : inner_turn;
    }
  }
  return marks;
}

uint32_t marks_at(const RoadGraph& roads, const Link::End& ahead, const Link::End& behind) {
  const auto is_crossed = [&](const Link::End& end) {
    return end.junction != no_junction &&
           roads.junctions()[end.junction].arms[end.arm].has_crossing();
  };
  const uint32_t marks =
      (is_crossed(ahead) ? crossing_ahead : 0) | (is_crossed(behind) ? crossing_behind : 0);
  if (ahead.junction == no_junction) return marks;
  const Junction& junction = roads.junctions()[ahead.junction];
  const Arm& arm = junction.arms[ahead.arm];
  if (junction.signals) return marks | stop_line | turns_from(roads, junction, arm);
  return marks | (must_give_way(roads, junction, arm) ? give_way : 0);
}

}  // namespace

LanePaint paint_lanes(const RoadGraph& roads, const Link& link, int direction, Level level,
                      bool is_cobbled) {
  const RoadProfile& profile = roads.roads()[link.road].profile;
  const int lanes = profile.lanes(direction);
  const float start_m = profile.lane_offset_m(lanes - 1) - profile.lane_m / 2;
  LanePaint paint{profile.is_one_way() ? -profile.half_width_m() : start_m - profile.median_m / 2,
                  start_m, profile.lane_m, static_cast<uint32_t>(lanes)};
  paint.marks |=
      direction > 0 ? marks_at(roads, link.to, link.from) : marks_at(roads, link.from, link.to);
  if (profile.is_narrow()) {
    paint.marks = static_cast<uint32_t>(lanes);
    return paint;
  }
  if (is_fast(profile) || level != Level::Ground || !profile.is_urban()) paint.marks |= edge_lines;
  if (!profile.is_urban()) paint.marks |= undrained;
  if (profile.margin_m == 0)
    paint.lane_m -= ratio(0.4f, lanes);  // or its line would be on the edge
  if (is_cobbled) {
    paint.marks |= setts;
  } else if (!is_fast(profile) && !profile.is_one_way()) {
    // The lanes take in the median, so that their inner line is the centre line.
    paint.marks |= profile.kind == RoadClass::Avenue ? double_centre : dashed_centre;
    paint.lane_m += ratio(start_m - paint.inner_m, lanes);
    paint.lanes_start_m = paint.inner_m;
  }
  return paint;
}

}  // namespace lowbeam
