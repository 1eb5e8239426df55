#pragma once

#include "core/files.hpp"
#include "world/city/city_spec.hpp"

namespace lowbeam {

inline constexpr size_t max_piece_triangles = 5000;

// Reads the glTF file of each piece that a city names, with its textures baked into its corners'
// colours. Throws InputError.
void load_kit_models(CitySpec& city, const ReadBeside& read_beside);

}  // namespace lowbeam
