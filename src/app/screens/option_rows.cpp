#include "app/screens/screens.hpp"

namespace lowbeam {

void OptionRows::toggle(std::string_view label, std::string_view option, bool on) {
  if (lowbeam::toggle(*ui_, next(), label, on)) game_->choose(option, on ? "off" : "on");
}

void OptionRows::choice(std::string_view label, std::string_view option,
                        std::span<const std::string_view> choices, size_t index,
                        std::string_view other) {
  const size_t count = choices.size();
  const int step =
      stepper(*ui_, next(), label, capitalised(*ui_, index < count ? choices[index] : other));
  if (step == 0) return;
  game_->choose(option, choices[index >= count && step > 0 ? 0 : (index + count + step) % count]);
}

void OptionRows::percent(std::string_view label, std::string_view option, float value,
                         const Scale& scale) {
  const std::string_view shown = ui_->format("{}%", std::lround(value * 100));
  if (const std::optional<float> wanted = slider(*ui_, next(), label, value, scale, shown)) {
    game_->choose(option, ui_->format("{:.2f}", *wanted));
  }
}

}  // namespace lowbeam
