#pragma once

#include <span>

#include <tiny_gltf.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/math.hpp"

// A glTF file as tinygltf parses it. That checks few of the numbers by which one part names
// another, so all access goes through here. Everything throws InputError.
namespace lowbeam {

tinygltf::Model parse_gltf(std::string_view bytes, const ReadBeside& read_beside);

template <typename Item>
const Item& item_at(const std::vector<Item>& items, int index, std::string_view kind) {
  if (index < 0 || index >= std::ssize(items)) throw InputError("there is no {} {}", kind, index);
  return items[index];
}

// Any type of number, packed, interleaved or sparse. Absent components are as in (0, 0, 0, 1).
std::vector<Vec4> read_accessor(const tinygltf::Model& file, int accessor);
// Still encoded.
std::string_view image_bytes(const tinygltf::Model& file, int image);

}  // namespace lowbeam
