#pragma once

#include <memory>
#include <string>

#include "core/embedded.hpp"
#include "game/paint.hpp"
#include "game/voice.hpp"
#include "sim/brochure.hpp"

// A car as a player chooses it, and its file. docs/cars.md is the reference.
namespace lowbeam {

inline constexpr uint32_t car_format_version = 1;

struct Car {
  std::string source;  // a built-in car's name, or its file's
  std::string name;
  std::string file_text;  // for replays to carry
  Brochure brochure;
  CarSpec spec;
  Voice voice;
  Vec3 paint{0};
  std::string model_file;  // the glTF model that the file names, if any
  bool model_backwards = false;
  size_t model_triangles = 0;
  int model_wheels = 0;
  std::shared_ptr<const CarModel> model;  // that model, once the host has read it

  CarModel make_model() const { return model ? *model : make_car(brochure.body); }
};

// Throws InputError.
Car parse_car_file(std::string_view json, const ReadBeside& read_beside);

std::span<const EmbeddedFile> built_in_cars();
std::string list_built_in_cars();
// Throws InputError.
Car built_in_car(std::string_view name = "coupe");

}  // namespace lowbeam
