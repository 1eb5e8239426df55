#pragma once

#include <map>

#include "import/gltf.hpp"
#include "import/gltf_file.hpp"

namespace lowbeam {

// A model's base colour textures in one square, so that it is one draw.
class GltfAtlas {
 public:
  explicit GltfAtlas(const tinygltf::Model& file);

  bool has(const tinygltf::TextureInfo& texture) const;
  // Gives each triangle its own corners, with their uv moved into the texture's cell. A texture
  // cannot repeat there, so a triangle that crosses its edge is clamped to it.
  void map(Mesh& mesh, const tinygltf::TextureInfo& texture) const;
  CarTexture paint() const;

 private:
  int image_of(const tinygltf::TextureInfo& texture) const;

  const tinygltf::Model* file_;
  std::map<int, int> cell_of_image_;
  int cells_across_ = 1;
  int cell_px_ = 0;
};

}  // namespace lowbeam
