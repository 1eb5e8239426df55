#include "game/car.hpp"

#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_name_bytes = 60;
constexpr size_t max_path_bytes = 255;

std::optional<float> optional_number(const JsonValue& car, std::string_view key, float low,
                                     float high) {
  const std::optional<JsonValue> value = car.find(key);
  return value ? std::optional(value->number(low, high)) : std::nullopt;
}

BodySpec read_body(const JsonValue& car, float mass_kg) {
  // By BodyStyle: the mass of a car of the usual size. A lighter one is taken to be smaller.
  constexpr std::array usual_kg{1230.0f, 1560.0f, 1620.0f, 1500.0f, 2250.0f, 1950.0f};
  const size_t style = car["body"].choice(body_style_names);
  BodySpec body = usual_body(static_cast<BodyStyle>(style));
  const float usual_length_m = body.length_m;
  body.length_m *= std::clamp(exact::pow(mass_kg / usual_kg[style], 0.33f), 0.84f, 1.12f);
  car.read("length_m", body.length_m, 2.6f, 7);
  const float scale = body.length_m / usual_length_m;
  body.wheelbase_m *= scale;
  body.width_m *= mix(1.0f, scale, 0.5f);
  body.wheel_radius_m *= mix(1.0f, scale, 0.7f);
  body.tyre_width_m *= scale;
  car.read("width_m", body.width_m, 1.3f, 2.4f);
  car.read("height_m", body.height_m, 1, 2.9f);
  if (const auto wheelbase = car.find("wheelbase_m")) {
    body.wheelbase_m = wheelbase->number(1.6f, 4.6f);
    if (!car.find("length_m")) {
      body.length_m = usual_length_m * body.wheelbase_m / usual_body(body.style).wheelbase_m;
    }
  }
  car.read("wheel_radius_m", body.wheel_radius_m, 0.22f, 0.5f);
  if (body.wheelbase_m + 2 * body.wheel_radius_m + 0.1f > body.length_m) {
    car.refuse(std::format("wheels {:.2f} m apart do not fit a body {:.2f} m long",
                           body.wheelbase_m, body.length_m));
  }
  if (const auto trim = car.find("trim")) body.trim = trim->whole_number(0, 1000);
  return body;
}

// A figure in horsepower or pound-feet shows up as one that the others make impossible.
void check_engine(const JsonValue& file, const Brochure& car) {
  constexpr float rounding = 1.05f;
  const auto kw_of = [&](float rpm) { return car.torque_n_m * rpm / rpm_per_rad_s / 1000; };
  if (car.torque_rpm > car.power_rpm) {
    file["torque_rpm"].refuse("peak torque cannot come at higher revs than peak power");
  }
  if (car.power_kw > kw_of(car.power_rpm) * rounding) {
    file["power_kw"].refuse(
        std::format("{} Nm makes at most {:.0f} kW at {} rpm; is the power in horsepower, or the "
                    "torque in lb-ft?",
                    car.torque_n_m, kw_of(car.power_rpm), car.power_rpm));
  }
  if (kw_of(car.torque_rpm) > car.power_kw * rounding) {
    file["torque_nm"].refuse(std::format("at {} rpm that is {:.0f} kW, more than the peak of {} kW",
                                         car.torque_rpm, kw_of(car.torque_rpm), car.power_kw));
  }
}

Brochure read_brochure(const JsonValue& file) {
  const float mass_kg = file["mass_kg"].number(400, 5000);
  Brochure car{.body = read_body(file, mass_kg),
               .driven = static_cast<Driven>(file["drive"].choice(driven_names)),
               .mass_kg = mass_kg,
               .power_kw = file["power_kw"].number(8, 1500),
               .power_rpm = file["power_rpm"].number(2400, 20'000),
               .torque_n_m = file["torque_nm"].number(20, 2500),
               .torque_rpm = file["torque_rpm"].number(0, 20'000),
               .top_speed_kmh = optional_number(file, "top_speed_kmh", 40, 550),
               .drag_coefficient = optional_number(file, "drag_coefficient", 0.15f, 1),
               .front_weight = optional_number(file, "front_weight", 0.35f, 0.68f)};
  check_engine(file, car);
  file.read("boost_kw", car.boost_kw, 0, car.power_kw);
  car.redline_rpm = optional_number(file, "redline_rpm", car.power_rpm, 22'000);
  if (const auto gears = file.find("gears")) car.gears = gears->whole_number(3, max_gears);
  if (const auto tyres = file.find("tyres")) {
    car.tyres = static_cast<Tyres>(tyres->choice(tyre_names));
  }
  return car;
}

}  // namespace

Car parse_car_file(std::string_view json, const ReadBeside& read_beside) {
  const JsonValue file = JsonValue::parse(json);
  file.allow_keys({"version",          "name",         "body",      "drive",
                   "mass_kg",          "power_kw",     "power_rpm", "torque_nm",
                   "torque_rpm",       "redline_rpm",  "gears",     "top_speed_kmh",
                   "drag_coefficient", "front_weight", "tyres",     "boost_kw",
                   "length_m",         "width_m",      "height_m",  "wheelbase_m",
                   "wheel_radius_m",   "trim",         "paint",     "model",
                   "model_backwards",  "sound"});
  if (const auto version = file.find("version");
      version && version->whole_number(1, UINT32_MAX) > car_format_version) {
    version->refuse("the car is from a newer Lowbeam than this one");
  }
  Car car{.name = "Unnamed car",
          .file_text = std::string(json),
          .brochure = read_brochure(file),
          .paint = paints[0].colour()};
  if (const auto name = file.find("name")) car.name = name->text(max_name_bytes);
  if (const auto paint = file.find("paint")) {
    const std::optional<Vec3> colour = read_paint(paint->text(max_name_bytes));
    if (!colour) paint->refuse("expected " + paint_form());
    car.paint = *colour;
  }
  if (const auto model = file.find("model")) car.model_file = model->text(max_path_bytes);
  if (const auto backwards = file.find("model_backwards")) {
    car.model_backwards = backwards->boolean();
  }
  car.spec = derive_spec(car.brochure, shape_of(car.brochure.body));
  car.voice = read_voice(file.find("sound"), car.spec.engine, read_beside);
  return car;
}

std::string list_built_in_cars() {
  return comma_separated(built_in_cars() | std::views::transform(&EmbeddedFile::name));
}

Car built_in_car(std::string_view name) {
  const std::string_view json = find_file(built_in_cars(), lower_case(name));
  if (json.empty()) {
    throw InputError("car: expected one of {}, found \"{}\"", list_built_in_cars(),
                     name.substr(0, 40));
  }
  Car car = parse_car_file(json, {});
  car.source = lower_case(name);
  return car;
}

}  // namespace lowbeam
