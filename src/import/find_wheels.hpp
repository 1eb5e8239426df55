#pragma once

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "import/bounds.hpp"
#include "import/gltf.hpp"

namespace lowbeam {

struct FoundWheel {
  Vec3 centre{0};
  float radius = 0;
  float width = 0;
};

inline constexpr uint8_t on_the_body = 4;

struct Undercarriage {
  glm::mat3 to_car{1};               // turns the model so that x is left, y up and z forward
  std::array<FoundWheel, 4> wheels;  // once turned, and in the order of `CarShape::hub`
  // For each vertex of each part: the wheel that it belongs to, or `on_the_body`.
  std::vector<std::vector<uint8_t>> owners;
  bool is_guessed = false;
};

// Looks for two pairs of round things among the parts named as wheels, and then among all. Where
// there are none it says where ordinary wheels would go.
Undercarriage find_wheels(const Model& model, bool backwards);

// Whether any of a part's names holds any of the words.
bool is_called(const ModelPart& part, std::initializer_list<std::string_view> words);

}  // namespace lowbeam
