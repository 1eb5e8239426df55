#pragma once

#include "game/car.hpp"

namespace lowbeam {

// From a car file, with any model and sounds that it names, or from a glTF model alone, which gets
// an ordinary sports car's figures. Throws an InputError that begins with `source`.
Car open_car(std::string_view source, std::string_view bytes, const ReadBeside& read_beside);

}  // namespace lowbeam
