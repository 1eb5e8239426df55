#include "app/pause_menu.hpp"

#include <format>

#include "app/bindings.hpp"

namespace lowbeam {
namespace {

std::string percent(float share) { return std::format("{}%", std::lround(share * 100)); }

// Steps through `count` multiples of `stride`, and round again.
float stepped(float value, float stride, float count, int step) {
  return wrap(std::round(value / stride) + static_cast<float>(step), count) * stride;
}

// From something that is not in the list, whose index is `count`, either way leads into it.
size_t next_index(auto index, size_t count, int step) {
  const auto from = static_cast<size_t>(index);
  return from == count && step > 0 ? 0 : (from + count + step) % count;
}

std::string figures_of(const Brochure& car) {
  return std::format("{:.0f} kW  ·  {:.0f} kg  ·  {}-wheel drive{}", car.power_kw, car.mass_kg,
                     driven_names[static_cast<size_t>(car.driven)],
                     car.boost_kw > 0 ? "  ·  boost" : "");
}

}  // namespace

PauseMenu::PauseMenu(const Subjects& subjects, bool is_native, bool can_fill_screen)
    : subjects_(subjects) {
  const auto reset = [this](int) {
    subjects_.drive->controls.reset = true;
    close();
  };
  pages_.push_back({subjects.drive->simulation().world().file.name,
                    {{"Drive on", [this](int) { close(); }}, {"Back to the road", reset}}});
  add_page({"Garage", car_rows(), true});
  add_page({"Driving", driving_rows(is_native)});
  add_page({"Sky", sky_rows()});
  add_page({"Sound", sound_rows()});
  add_page({"Picture", picture_rows(can_fill_screen)});
  if (is_native) {
    pages_[0].rows.push_back({"Quit", [this](int) { subjects_.requests->quit = true; }});
  }
}

void PauseMenu::add_page(Page page) {
  pages_[0].rows.push_back({.label = page.title,
                            .act = [this, number = pages_.size()](int) { turn_to(number); },
                            .leads_on = true});
  page.rows.push_back({"Back", [this](int) { turn_to(0); }});
  pages_.push_back(std::move(page));
}

PauseMenu::Row PauseMenu::toggle(std::string_view label, bool& value) {
  return {label, [&value](int) { value = !value; }, [&value] { return value ? "on" : "off"; }};
}

std::vector<PauseMenu::Row> PauseMenu::car_rows() const {
  Drive& drive = *subjects_.drive;
  // A car of the player's own stays in the garage while they try the others.
  const auto garage = std::make_shared<std::vector<Car>>();
  const auto step_car = [&drive, garage](int step) {
    for (size_t i = garage->size(); i < built_in_cars().size(); ++i) {
      garage->push_back(built_in_car(built_in_cars()[i].name));
    }
    const size_t index =
        std::ranges::find(*garage, drive.car().source, &Car::source) - garage->begin();
    if (index == garage->size()) garage->emplace_back();
    (*garage)[index] = drive.car();
    drive.change_car((*garage)[next_index(index, garage->size(), step)]);
  };
  const auto paint_index = [&drive]() -> size_t {
    return std::ranges::find(paints, drive.car().paint, &Paint::colour) - paints.begin();
  };
  return {
      {"Car", step_car, [&drive] { return drive.car().name; }},
      {"Paint",
       [&drive, paint_index](int step) {
         drive.repaint(paints[next_index(paint_index(), paints.size(), step)].colour());
       },
       [paint_index] {
         return std::string(paint_index() < paints.size() ? paints[paint_index()].name : "custom");
       }}};
}

std::vector<PauseMenu::Row> PauseMenu::driving_rows(bool is_native) {
  Drive& drive = *subjects_.drive;
  Assists& assists = drive.controls.assists;
  bool& manual = drive.controls.manual_gears;
  std::vector<Row> rows{{"Assists",
                         [&assists](int) {
                           assists =
                               assists == arcade_assists ? simulation_assists : arcade_assists;
                         },
                         [&assists] {
                           if (assists == arcade_assists) return "arcade";
                           return assists == simulation_assists ? "simulation" : "custom";
                         }},
                        toggle("Anti-lock brakes", assists.anti_lock),
                        toggle("Traction control", assists.traction),
                        toggle("Stability control", assists.stability),
                        toggle("Counter-steer help", assists.counter_steer),
                        {"Gears", [&manual](int) { manual = !manual; },
                         [&manual] { return manual ? "manual" : "automatic"; }},
                        toggle("High beam", drive.controls.high_beam),
                        toggle("Autopilot", drive.on_autopilot)};
  if (is_native) {
    rows.push_back({"Set up a wheel", [this](int) {
                      subjects_.requests->set_up_wheel = true;
                      close();
                    }});
  }
  return rows;
}

std::vector<PauseMenu::Row> PauseMenu::sky_rows() const {
  static constexpr std::array rates{0.0f, 1.0f, 20.0f, 120.0f, 900.0f};
  Drive& drive = *subjects_.drive;
  const auto of_outlook = [&drive](std::string_view label, auto change, auto describe) {
    const auto act = [&drive, change](int step) {
      Outlook outlook = drive.outlook();
      change(outlook, step);
      drive.set_outlook(outlook);
    };
    return Row{label, act, [&drive, describe] { return std::string(describe(drive.outlook())); }};
  };
  return {
      of_outlook(
          "Time", [](Outlook& sky, int step) { sky.hour = stepped(sky.hour, 1, 24, step); },
          [](const Outlook& sky) {
            const int minutes = static_cast<int>(sky.hour * 60 + 0.01f);
            return std::format("{:02}:{:02}", minutes / 60, minutes % 60);
          }),
      of_outlook(
          "Clock",
          [](Outlook& sky, int step) {
            sky.clock_rate =
                rates[next_index(std::ranges::lower_bound(rates, sky.clock_rate) - rates.begin(),
                                 rates.size(), step)];
          },
          [](const Outlook& sky) {
            return sky.clock_rate == 0 ? "stopped" : std::format("× {}", sky.clock_rate);
          }),
      of_outlook(
          "Rain", [](Outlook& sky, int step) { sky.rain = stepped(sky.rain, 0.25f, 5, step); },
          [](const Outlook& sky) { return percent(sky.rain); }),
      of_outlook(
          "Weather",
          [](Outlook& sky, int step) {
            sky.forecast =
                static_cast<Forecast>(next_index(sky.forecast, forecast_names.size(), step));
          },
          [](const Outlook& sky) { return forecast_names[static_cast<size_t>(sky.forecast)]; }),
      {"Gloom", [&drive](int step) { drive.gloom = stepped(drive.gloom, 0.1f, 11, step); },
       [&drive] { return percent(drive.gloom); }},
      toggle("Lightning flashes", drive.shows_flashes)};
}

std::vector<PauseMenu::Row> PauseMenu::sound_rows() const {
  std::vector<Row> rows;
  for (const std::string_view label : {"Volume", "Engine", "Effects", "Ambience"}) {
    float& share = subjects_.volumes->shares[rows.size()];
    rows.push_back({label, [&share](int step) { share = stepped(share, 0.1f, 11, step); },
                    [&share] { return percent(share); }});
  }
  return rows;
}

std::vector<PauseMenu::Row> PauseMenu::picture_rows(bool can_fill_screen) const {
  CameraChoice& camera = subjects_.drive->camera;
  const Governor& governor = *subjects_.governor;
  Requests& requests = *subjects_.requests;
  std::vector<Row> rows{
      {"Quality", [&requests](int step) { requests.quality_step = step; },
       [&governor] {
         return (governor.is_players_choice() ? "" : "auto: ") +
                std::string(tiers[governor.tier()].name);
       }},
      {"Camera", [&camera](int step) { camera.step_view(step); },
       [&camera] { return std::string(view_names[static_cast<size_t>(camera.view)]); }},
      toggle("Steady camera", camera.steady)};
  if (can_fill_screen) {
    rows.push_back({"Full screen", [&requests](int) { requests.toggle_fullscreen = true; }});
  }
  return rows;
}

void PauseMenu::turn_to(size_t page) {
  page_ = page;
  subjects_.drive->in_showroom = pages_[page].shows_car;
}

void PauseMenu::open() {
  is_open_ = true;
  turn_to(0);
  pages_[0].menu = {};
}

void PauseMenu::close() {
  is_open_ = false;
  subjects_.drive->in_showroom = false;
}

// Below the car, where that is on show.
Box PauseMenu::place_in(const Box& area) const {
  constexpr float height = 215;
  if (!pages_[page_].shows_car) return area;
  return {{area.low.x, area.high.y - std::min(height, 0.5f * area.size().y)}, area.high};
}

std::span<const MenuRow> PauseMenu::described_rows() {
  described_rows_.clear();
  for (const Row& row : pages_[page_].rows) {
    described_rows_.push_back({row.label, row.value ? row.value() : "", row.leads_on});
  }
  return described_rows_;
}

void PauseMenu::read(const Input& input, const Box& area, Vec2 canvas_size) {
  const auto given = [&](Command command) { return was_given(input, command) ? 1 : 0; };
  if (was_given(input, Command::Back) && page_ != 0) {
    turn_to(0);
    return;
  }
  if (given(Command::Menu) + given(Command::Back) > 0) close();
  Page& page = pages_[page_];
  page.menu.move(given(Command::Down) - given(Command::Up), page.rows.size());
  const Row& row = page.rows[page.menu.selected()];
  const int step = given(Command::Right) - given(Command::Left);
  if (step != 0 && row.value) row.act(step);
  if (was_given(input, Command::Confirm)) row.act(1);
  for (const Vec2 tap : input.taps) {
    if (const auto choice =
            pages_[page_].menu.tap(place_in(area), described_rows(), tap * canvas_size)) {
      pages_[page_].rows[choice->row].act(choice->step);
    }
  }
}

void PauseMenu::draw(Canvas& canvas, const Box& area, float openness) {
  const Page& page = pages_[page_];
  const std::string note = page.shows_car ? figures_of(subjects_.drive->car().brochure) : "";
  page.menu.draw(canvas, place_in(area), {page.title, note, !page.shows_car}, described_rows(),
                 openness);
}

}  // namespace lowbeam
