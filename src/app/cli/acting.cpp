#include "app/cli/acting.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"

namespace lowbeam {
namespace {

std::vector<std::string_view> parts_of(std::string_view text, char mark) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, mark))
    parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::vector<Vec2> places_in(std::string_view step) {
  std::vector<Vec2> places;
  for (const std::string_view place : parts_of(step, '>')) {
    const std::vector<std::string_view> numbers = parts_of(place, ',');
    if (numbers.size() != 2) throw InputError("act: expected X,Y, found \"{}\"", place);
    places.emplace_back(parse_number("act", numbers[0], 0, 1),
                        parse_number("act", numbers[1], 0, 1));
  }
  if (places.empty()) throw InputError("act: expected X,Y, found nothing");
  return places;
}

struct Actor {
  Game* game;
  Input* input;
  Display display;
  bool by_touch = input->hands == Hands::Touch;

  void wait(int frames) const {
    for (int frame = 0; frame < frames; ++frame) {
      game->frame(*input, display, 0.1);
      input->end_frame();
    }
  }

  void hold(std::span<const Vec2> places) const {
    constexpr int frames_between = 5;
    for (size_t i = 0; i <= (places.size() - 1) * frames_between; ++i) {
      const size_t from = i / frames_between;
      const Vec2 place = mix(places[from], places[std::min(from + 1, places.size() - 1)],
                             ratio(i % frames_between, frames_between));
      if (by_touch) {
        input->touch(0, place);
      } else {
        input->move_mouse(place);
        input->set(Button::MouseLeft, true);
      }
      wait(1);
    }
  }

  void drag(std::span<const Vec2> places) const {
    hold(places);
    input->lift(0);
    input->set(Button::MouseLeft, false);
  }

  void press(std::string_view label) const {
    const std::span targets = game->ui().tap_targets();
    const auto target = std::ranges::find(targets, label, &Ui::Control::label);
    if (target == targets.end()) {
      throw InputError(R"(act: there is no "{}" on the screen "{}")", label, game->screen().name());
    }
    drag(std::array{target->box.centre() / game->ui().canvas.size()});
  }
};

}  // namespace

void act_out(std::string_view script, Game& game, Input& input, const Display& display) {
  constexpr size_t max_steps = 200;
  constexpr size_t verb_length = 5;
  const std::vector<std::string_view> steps = parts_of(script, ';');
  if (std::ranges::count(script, '>') + steps.size() > max_steps) {
    throw InputError("act: past the limit of {} steps and places", max_steps);
  }
  const Actor actor{&game, &input, display};
  for (const std::string_view step : steps) {
    if (step.starts_with("zoom ")) {
      input.move_mouse(Vec2{0.5f});
      input.scroll = static_cast<float>(parse_number("act", step.substr(verb_length), -20, 20));
    } else if (step.starts_with("hold ")) {
      actor.hold(places_in(step.substr(verb_length)));
    } else if (step.find(',') != std::string_view::npos) {
      actor.drag(places_in(step));
    } else {
      actor.press(step);
    }
    actor.wait(step.starts_with("hold ") ? 1 : 5);
  }
}

}  // namespace lowbeam
