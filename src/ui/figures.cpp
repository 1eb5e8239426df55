#include "ui/figures.hpp"

#include "ui/theme.hpp"

namespace lowbeam {

std::string_view capitalised(Ui& ui, std::string_view text) {
  if (text.empty() || text[0] < 'a' || text[0] > 'z') return text;
  return ui.format("{}{}", static_cast<char>(text[0] - 'a' + 'A'), text.substr(1));
}

std::string_view time_of_day(Ui& ui, float hour) {
  const int minutes = static_cast<int>(hour * 60 + 0.01f);
  return ui.format("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
}

std::string_view duration(Ui& ui, float seconds, int decimals) {
  const auto hundredths = static_cast<int>(seconds * 100 + 0.01f);
  const std::string_view text =
      ui.format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
  return text.substr(0, text.size() - (decimals == 0 ? 3 : 2 - decimals));
}

std::string_view length_text(Ui& ui, float metres, bool miles) {
  constexpr float metres_per_yard = 0.9144f;
  const auto tenths = static_cast<int>(std::lround(metres * 10 / (miles ? metres_per_mile : 1000)));
  if (tenths >= (miles ? 4 : 10))
    return ui.format("{}.{} {}", tenths / 10, tenths % 10, miles ? "mi" : "km");
  return ui.format("{} {}", 10 * std::lround(metres / (miles ? metres_per_yard : 1) / 10),
                   miles ? "yd" : "m");
}

std::string_view result_text(Ui& ui, Measure measure, float result, bool miles, int decimals) {
  if (measure == Measure::Seconds) return duration(ui, result, decimals);
  if (measure == Measure::Points) return ui.format("{} pts", std::lround(result));
  return ui.format("{} {}", std::lround(miles ? result * 1000 / metres_per_mile : result),
                   miles ? "mph" : "km/h");
}

Icon icon_of(MissionKind kind) {
  constexpr std::array<Icon, mission_kind_names.size()> icons{
      Icon::Road,   Icon::Flag, Icon::Loop, Icon::Clock,  Icon::Map,    Icon::Parcel,
      Icon::Person, Icon::Skid, Icon::Bolt, Icon::Target, Icon::Shield, Icon::Moon};
  return icons[static_cast<size_t>(kind)];
}

Vec3 colour_of(Medal medal) {
  constexpr std::array colours{theme::grey, Vec3{0.87f, 0.55f, 0.36f}, Vec3{0.8f, 0.85f, 0.91f},
                               Vec3{1.0f, 0.82f, 0.3f}};
  return colours[static_cast<size_t>(medal)];
}

void draw_stars(Canvas& canvas, Vec2 centre, float size, Medal medal) {
  for (int i = 0; i < 3; ++i) {
    const Vec2 place = centre + Vec2{i - 1, 0} * (size * 1.05f);
    const bool is_won = i < static_cast<int>(medal);
    draw_icon(canvas, is_won ? Icon::Star : Icon::NoStar, place, size,
              is_won ? colour_of(medal) : theme::dim * 0.8f);
  }
}

void draw_badge(Canvas& canvas, Vec2 centre, float radius, Icon icon, Vec3 colour) {
  canvas.disc(centre, radius + 1.5f, {theme::ink, 0.9f});
  canvas.disc(centre, radius, {colour, 1});
  draw_icon(canvas, icon, centre, radius * 1.35f, theme::ink);
}

}  // namespace lowbeam
