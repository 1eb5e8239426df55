#include "app/screens/screens.hpp"

namespace lowbeam {
namespace {

// The world stays bright beside it, since that is what is being changed.
class SkyScreen final : public Screen {
 public:
  std::string_view name() const override { return "sky"; }

  void update(Game& game, Ui& ui) override {
    static constexpr std::array<std::string_view, 5> rates{"0", "1", "20", "120", "900"};
    const float width = ui.is_small() ? 330 : 400;
    ui.is_upright() ? draw_edge_shades(ui, 0.7f) : draw_shade(ui, width * 0.4f);
    Page frame = page(ui, "Hour and weather");
    const float height = OptionRows::height_of(5);
    const Box view = ui.is_upright() ? cut_bottom(frame.body, height) : cut_left(frame.body, width);
    OptionRows rows(game, ui, ui.begin_list(view, height));
    const Outlook sky = game.drive().outlook();
    if (const std::optional<float> hour =
            slider(ui, rows.next(), "Hour", sky.hour, hours_of_day, time_of_day(ui, sky.hour))) {
      game.choose("time", time_of_day(ui, *hour));
    }
    rows.percent("Rain", "rain", sky.rain, {.stride = 0.1f});
    rows.percent("Gloom", "gloom", game.drive().gloom, {.stride = 0.1f});
    rows.choice("Weather", "weather", forecast_names, static_cast<size_t>(sky.forecast));
    const std::string_view rate = ui.format("{:.0f}", sky.clock_rate);
    if (const int step =
            stepper(ui, rows.next(), "Clock", rate == "0" ? "Stopped" : ui.format("× {}", rate))) {
      const size_t index = std::ranges::find(rates, rate) - rates.begin();
      game.choose("time-scale", rates[(index + rates.size() + step) % rates.size()]);
    }
    ui.end_list();
    if (frame.closed) game.close();
  }

  // The road is shown as wet as it will become.
  void dress(Game& /*game*/, Snapshot& moment) override {
    moment.weather.soak = std::max(moment.weather.soak, moment.weather.rain);
  }
};

}  // namespace

std::unique_ptr<Screen> sky_screen() { return std::make_unique<SkyScreen>(); }

}  // namespace lowbeam
