#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "mesh/car_model.hpp"

namespace lowbeam {

inline constexpr size_t max_model_bytes = size_t{128} << 20;
inline constexpr size_t max_model_triangles = 1'000'000;

// What a material's figures say of it. Its colour is in the vertices.
struct ModelMaterial {
  std::string name;  // in lower case
  float metallic = 0;
  float roughness = 0.5f;
  bool textured = false;
  bool see_through = false;
  bool glows = false;
};

// One primitive of one node, in the scene's frame, and anticlockwise even under a mirrored node.
struct ModelPart {
  std::vector<std::string> names;  // in lower case: its mesh's, its node's, and then its ancestors'
  ModelMaterial material;
  Mesh mesh;
};

struct Model {
  std::vector<ModelPart> parts;
  CarTexture texture;  // every base colour texture, side by side
  size_t triangles = 0;
};

bool is_gltf(std::string_view file_name, std::string_view bytes);

// The default scene of a .glb or .gltf file, in its rest pose. Throws InputError.
Model read_gltf(std::string_view bytes, const ReadBeside& read_beside);

}  // namespace lowbeam
