#pragma once

#include <cstdint>
#include <string_view>

namespace lowbeam {

enum class Content : uint8_t {
  World,
  Car,
  Replay,
  Save,
  OtherJson,
  StreetMap,  // OpenStreetMap's XML or PBF
  Picture,    // a painted map or a heightmap
  Tiff,
  Hgt,
  R16,
  R32,
  Archive,
  Unknown,
};

// By what is in the file, unless its name is of a raw format, which has no mark of its own. The
// first few kilobytes tell all but one kind of JSON from another.
Content content_of(std::string_view file_name, std::string_view bytes);

constexpr bool needs_importing(Content content) {
  return content >= Content::StreetMap && content != Content::Unknown;
}

}  // namespace lowbeam
