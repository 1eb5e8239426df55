#include "import/content.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "core/text.hpp"
#include "core/user_text.hpp"
#include "import/bitmap.hpp"
#include "import/gltf.hpp"

namespace lowbeam {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view blanks = " \t\r\n";

bool starts_with_any(std::string_view bytes, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return bytes.starts_with(mark); });
}

Content content_with(std::string_view key) {
  if (key == "lowbeam_replay") return Content::Replay;
  if (key == "lowbeam_save") return Content::Save;
  if (key == "roads" || key == "size_m" || key == "land") return Content::World;
  if (key == "mass_kg" || key == "power_kw" || key == "body" || key == "asset") return Content::Car;
  return Content::OtherJson;
}

// Or the end of the text.
size_t past_comments(std::string_view text, size_t at) {
  while (text.substr(at, 2) == "//" || text.substr(at, 2) == "/*") {
    const std::string_view end = text[at + 1] == '/' ? "\n" : "*/";
    at = std::min(text.find(end, at + 2), text.size() - end.size()) + end.size();
  }
  return at;
}

// By the first key of the outermost object that only one kind of file has. It does not parse, since
// a world is large, and a broken file should be refused by its own reader.
Content json_content(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    at = past_comments(text, at);
    if (at == text.size()) break;
    if (text[at] == '{' || text[at] == '[') ++depth;
    if (text[at] == '}' || text[at] == ']') --depth;
    if (text[at] != '"') continue;
    const size_t start = ++at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    const size_t next = text.find_first_not_of(blanks, at + 1);
    if (depth != 1 || next == std::string_view::npos || text[next] != ':') continue;
    const Content content = content_with(lower_case(text.substr(start, at - start)));
    if (content != Content::OtherJson) return content;
  }
  return Content::OtherJson;
}

}  // namespace

Content content_of(std::string_view file_name, std::string_view bytes) {
  if (is_picture(bytes)) return Content::Picture;
  if (starts_with_any(bytes, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})) return Content::Tiff;
  if (starts_with_any(bytes, {"PK\3\4", "\x1f\x8b\x08"})) return Content::Archive;
  const std::string name = lower_case(file_name);
  if (name.ends_with(".hgt")) return Content::Hgt;
  if (name.ends_with(".r16") || name.ends_with(".raw")) return Content::R16;
  if (name.ends_with(".r32")) return Content::R32;
  if (is_gltf(file_name, bytes)) return Content::Car;
  if (bytes.substr(0, 32).find("OSMHeader") != std::string_view::npos) return Content::StreetMap;
  // UTF-16 is sorted like any text, so that its own reader can refuse it.
  const std::string_view ignored = is_utf16(bytes) ? " \t\r\n\xff\xfe\0"sv : blanks;
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  bytes.remove_prefix(std::min(bytes.find_first_not_of(ignored), bytes.size()));
  if (bytes.starts_with('<')) return Content::StreetMap;
  if (starts_with_any(bytes, {"{", "//", "/*"})) return json_content(bytes);
  return name.ends_with(".json") ? Content::OtherJson : Content::Unknown;
}

}  // namespace lowbeam
