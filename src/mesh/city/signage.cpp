#include "mesh/city/signage.hpp"

namespace lowbeam {
namespace {

using namespace neon;

struct Habits {
  std::array<Vec3, 8> colours;
  float blade_gap_m;  // between columns of blades on the busiest street
  float blades_to_m;  // above the ground floor
  float boards;       // the chance of one on a wall
  float roof_signs;
};

constexpr std::array<Habits, district_style_names.size()> district_habits{
    {{{cyan, cyan, blue, white, magenta, violet, yellow, cyan}, 11, 14, 0.75f, 0.1f},
     {{magenta, magenta, cyan, cyan, orange, yellow, red, violet}, 4.6f, 24, 0.55f, 0.4f},
     {{orange, orange, yellow, yellow, red, red, magenta, cyan}, 6.5f, 6, 0.08f, 0},
     {{green, yellow, orange, cyan, magenta, red, yellow, cyan}, 9, 9, 0.14f, 0.16f},
     {{orange, orange, yellow, red, green, white, orange, cyan}, 26, 5, 0.5f, 0.3f},
     {{cyan, blue, white, yellow, orange, cyan, white, red}, 40, 4, 0.8f, 0.4f}}};

constexpr float letter_aspect = 0.72f;  // its width over its height, in a level line
constexpr Vec3 casing{0.02f, 0.018f, 0.026f};

const Habits& habits_of(const Building& building) {
  return district_habits[static_cast<size_t>(building.style)];
}

// Half the size of a board for a line of letters `letter_m` high, with its margins.
Vec2 level_board(const SignText& text, float letter_m) {
  return Vec2{static_cast<float>(text.count) * letter_aspect + 0.5f, 1.3f} * (letter_m / 2);
}

size_t room_in(float length_m, float letter_m) {
  return static_cast<size_t>(std::max(3.0f, length_m / letter_m - 0.6f));
}

}  // namespace

SignHanger::SignHanger(const Building& building, const Wall& wall, Dressing& dressing)
    : building_(&building), wall_(&wall), dressing_(&dressing), random_{hash_pair(wall.seed, 2)} {}

Vec3 SignHanger::any_colour() { return one_of(habits_of(*building_).colours, random_); }

Trade SignHanger::any_trade() {
  if (building_->style >= DistrictStyle::Industrial) return Trade::Works;
  return static_cast<Trade>(random_.below(building_->style == DistrictStyle::Downtown ? 4 : 3));
}

CitySign SignHanger::design(Trade trade, size_t room) {
  using enum SignStyle;
  constexpr std::array styles{Tubes, FramedTubes, FramedTubes, FramedTubes, FramedTubes,
                              Tubes, Bulbs,       PaleBox,     ColouredBox, ColouredBox};
  CitySign sign{.style = one_of(styles, random_), .colour = any_colour(), .trim = any_colour()};
  sign.text = invent_text(random_, trade, room, sign.style <= Bulbs);
  sign.flickers = random_.chance(0.05f);
  return sign;
}

// `place` is the middle of its box.
void SignHanger::hang(CitySign sign, Vec3 place, bool is_blade) {
  sign.centre = wall_->at(place);
  sign.out = is_blade ? left_of(wall_->out) : wall_->out;
  const float size_m = std::sqrt(4 * sign.half_m.x * sign.half_m.y);
  sign.seen_to_m = 170 * size_m;
  dressing_->signs.push_back(sign);
  dressing_->pieces.push_back({KitPiece::Block,
                               sign.centre - at_height(sign.out * sign.half_depth_m, sign.half_m.y),
                               sign.out, Vec3{sign.half_m, sign.half_depth_m} * 2.0f, casing,
                               std::max(130.0f, 70 * size_m)});

  // A tall sign is two lamps. Each stands off the wall, or it would only graze it.
  const int lamps = sign.half_m.y > 2.6f ? 2 : 1;
  const float candela =
      std::min(2.6f * size_m * std::sqrt(size_m), 130.0f) / static_cast<float>(lamps);
  for (int i = 0; i < lamps; ++i) {
    const float y_m = place.y + (ratio(2 * i + 1, lamps) - 1) * sign.half_m.y;
    dressing_->lamps.push_back(
        {.position = wall_->at({place.x, y_m, std::max(place.z, 1.2f + size_m * 0.2f)}),
         .colour = sign.colour,
         .candela = candela,
         .range_m = std::min(5 + 2 * std::sqrt(candela), 26.0f),
         .cone_cos = -1});
  }
}

void SignHanger::fascia(Vec2 span_m, Trade trade) {
  const float letter_m = random_.between(0.55f, 0.72f);
  const float length_m = span_m.y - span_m.x - 0.7f;
  CitySign sign = design(trade, room_in(length_m, letter_m * letter_aspect));
  sign.half_m = level_board(sign.text, letter_m);
  if (sign.style >= SignStyle::PaleBox) sign.half_m.x = std::max(sign.half_m.x, length_m * 0.42f);
  hang(sign, {(span_m.x + span_m.y) / 2, -0.55f, 0.16f}, false);
}

// These two return the height of the sign's top.
float SignHanger::upright_blade(float x_m, float foot_m) {
  const float room_m = wall_->size_m.y - foot_m;
  const bool grand = building_->style <= DistrictStyle::Neon && random_.chance(0.35f);
  const float letter_m =
      std::min(grand ? random_.between(1.3f, 1.9f) : random_.between(0.65f, 1.15f), room_m / 3.6f);
  CitySign sign = design(any_trade(), std::min<size_t>(room_in(room_m, letter_m), 7));
  sign.half_m = Vec2{1.3f, static_cast<float>(sign.text.count) + 0.5f} * (letter_m / 2);
  sign.half_depth_m = 0.13f;
  const float gap_m = random_.between(0.3f, 0.9f);
  hang(sign, {x_m, foot_m + sign.half_m.y, gap_m + sign.half_m.x}, true);
  for (const float share : {0.25f, 1.75f}) {
    dressing_->pieces.push_back({KitPiece::Block,
                                 wall_->at({x_m, foot_m + share * sign.half_m.y, 0}),
                                 wall_->out,
                                 {0.08f, 0.08f, gap_m},
                                 casing,
                                 70});
  }
  return foot_m + 2 * sign.half_m.y;
}

float SignHanger::level_blade(float x_m, float foot_m, float reach_m) {
  CitySign sign = design(any_trade(), reach_m > 3 ? 6 : 4);
  const float gap_m = reach_m * 0.18f;
  sign.half_m = level_board(sign.text, 1);
  sign.half_m *= (reach_m - gap_m) / 2 / sign.half_m.x;
  hang(sign, {x_m, foot_m + sign.half_m.y, gap_m + sign.half_m.x}, true);
  const float top_m = foot_m + 2 * sign.half_m.y;
  dressing_->pieces.push_back({KitPiece::Block,
                               wall_->at({x_m, top_m, 0}),
                               wall_->out,
                               {0.09f, 0.09f, reach_m},
                               casing,
                               90});
  return top_m;
}

// They hang on the piers between bays, which keeps them clear of windows and balconies.
void SignHanger::blades(bool may_overhang_road) {
  const Habits& habits = habits_of(*building_);
  const float chance = wall_->cell_m.x / habits.blade_gap_m * mix(0.45f, 1.0f, building_->bustle);
  const float highest_m = std::min(habits.blades_to_m, wall_->size_m.y - 2.6f);
  for (int pier = 0; pier < wall_->cells.x; ++pier) {
    if (!random_.chance(chance)) continue;
    const float x_m = std::max(0.3f, static_cast<float>(pier) * wall_->cell_m.x);
    float foot_m = random_.between(0.1f, 0.3f + highest_m * 0.25f);
    while (foot_m < highest_m) {
      if (random_.chance(0.68f)) {
        foot_m = upright_blade(x_m, foot_m);
      } else {
        const bool far_out = may_overhang_road && foot_m > 1.5f && random_.chance(0.6f);
        foot_m = level_blade(x_m, foot_m,
                             far_out ? random_.between(4, 5.2f) : random_.between(1.9f, 2.8f));
      }
      foot_m += random_.between(1.5f, 22);
    }
  }
}

void SignHanger::boards() {
  const Vec2 wall_m = wall_->size_m;
  if (wall_m.y < 3.5f || wall_m.x < 6 || !random_.chance(habits_of(*building_).boards)) return;
  const bool is_screen =
      building_->style <= DistrictStyle::Neon && wall_m.y > 10 && random_.chance(0.6f);
  CitySign sign = design(is_screen ? Trade::Firm : any_trade(), is_screen ? 6 : 10);
  if (is_screen) {
    sign.style = SignStyle::Screen;
    sign.flickers = false;
    sign.text = invent_text(random_, Trade::Firm, 6, false);
    sign.half_m.x = std::min(wall_m.x * random_.between(0.25f, 0.42f), 13.0f);
    sign.half_m.y =
        std::min(sign.half_m.x * (random_.chance(0.6f) ? 1.7f : 0.62f), wall_m.y * 0.4f);
  } else {
    sign.half_m = level_board(sign.text, 1);
    sign.half_m *= std::min({wall_m.x * 0.42f / sign.half_m.x, 2.0f, wall_m.y / 3});
  }
  sign.half_depth_m = 0.25f;
  // A side wall shows only above its neighbour.
  const float spare_m = wall_m.y - 2 * sign.half_m.y - 1.5f;
  const float share = wall_->on_street ? random_.between(0.05f, 0.55f) : 1;
  hang(sign, {wall_m.x / 2, 0.5f + sign.half_m.y + spare_m * share, 0.4f}, false);
}

void SignHanger::roof_sign() {
  if (wall_->size_m.x < 7 || !random_.chance(habits_of(*building_).roof_signs)) return;
  CitySign sign = design(any_trade(), 7);
  sign.half_m = level_board(sign.text, 1);
  sign.half_m *= std::min(wall_->size_m.x * 0.46f / sign.half_m.x, 3.6f);
  const Vec3 foot{wall_->size_m.x / 2, wall_->size_m.y, -0.7f};
  const float height_m = sign.half_m.y * 3.1f;
  hang(sign, foot + up_axis * (height_m - sign.half_m.y), false);
  if (sign.style == SignStyle::Tubes) dressing_->pieces.pop_back();  // bare letters against the sky
  dressing_->pieces.push_back(
      {KitPiece::Hoarding, wall_->at(foot), wall_->out, {sign.half_m.x * 1.9f, height_m, 2.5f}});
}

void SignHanger::canopy_light() {
  constexpr float lamp_gap_m = 10;
  const Vec3 colour = any_colour();
  strip({0.3f, -0.08f}, {wall_->size_m.x - 0.3f, -0.08f}, 0.12f, colour);
  for (int i = 0; i < static_cast<int>(wall_->size_m.x / lamp_gap_m); ++i) {
    dressing_->lamps.push_back(
        {.position = wall_->at({(static_cast<float>(i) + 0.5f) * lamp_gap_m, 0, 2}),
         .colour = colour,
         .candela = 26,
         .range_m = 15,
         .cone_cos = -1});
  }
}

void SignHanger::name(Vec3 colour) {
  Random owner{building_->seed};
  CitySign sign{
      .half_depth_m = 0.3f, .colour = colour, .text = invent_text(owner, Trade::Firm, 6, true)};
  sign.half_m = level_board(sign.text, 1);
  sign.half_m *= std::min(wall_->size_m.x * 0.47f / sign.half_m.x, wall_->size_m.y * 0.6f);
  hang(sign, {wall_->size_m.x / 2, wall_->size_m.y - sign.half_m.y - 1, 0.5f}, false);
  dressing_->signs.back().seen_to_m = max_sight_m;
}

void SignHanger::strip(Vec2 from, Vec2 to, float width_m, Vec3 colour) {
  dressing_->signs.push_back({.centre = wall_->at({(from + to) / 2.0f, 0.2f + width_m}),
                              .out = wall_->out,
                              .half_m = glm::max(glm::abs(to - from), width_m) / 2.0f,
                              .half_depth_m = 0,
                              .style = SignStyle::Strip,
                              .colour = colour,
                              .seen_to_m = width_m * 5000});
}

}  // namespace lowbeam
