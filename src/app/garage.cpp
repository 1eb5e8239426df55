#include "app/garage.hpp"

#include "core/error.hpp"
#include "import/model_car.hpp"

namespace lowbeam {
namespace {

constexpr std::string_view figures_for_a_model = R"({"body": "coupe", "drive": "rear",
    "mass_kg": 1350, "power_kw": 170, "power_rpm": 6400, "torque_nm": 290, "torque_rpm": 4200})";

void fit_model(Car& car, std::string_view bytes, const ReadBeside& read_beside) {
  Model model = read_gltf(bytes, read_beside);
  car.model_triangles = model.triangles;
  ModelCar fitted = car_from_model(std::move(model), car.model_backwards, car.brochure.body);
  car.model = std::make_shared<const CarModel>(std::move(fitted.model));
  car.model_wheels = fitted.own_wheels;
  car.spec = derive_spec(car.brochure, car.model->shape);
}

Car read_car(std::string_view source, std::string_view bytes, const ReadBeside& read_beside) {
  if (is_gltf(source, bytes)) {
    Car car = parse_car_file(figures_for_a_model, {});
    car.name = "Your model";
    fit_model(car, bytes, read_beside);
    return car;
  }
  Car car = parse_car_file(bytes, read_beside);
  if (car.model_file.empty()) return car;
  const std::string model = read_beside(car.model_file);
  const std::string folder = car.model_file.substr(0, car.model_file.find_last_of('/') + 1);
  const auto beside_model = [&](std::string_view name) {
    return read_beside(folder + std::string(name));
  };
  naming_errors(car.model_file, [&] { fit_model(car, model, beside_model); });
  return car;
}

}  // namespace

Car open_car(std::string_view source, std::string_view bytes, const ReadBeside& read_beside) {
  Car car = naming_errors(source, [&] { return read_car(source, bytes, read_beside); });
  car.source = source;
  return car;
}

}  // namespace lowbeam
