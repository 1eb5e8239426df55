#include <algorithm>

#include "core/error.hpp"
#include "import/osm/osm_map.hpp"

namespace lowbeam::osm {
namespace {

constexpr size_t npos = std::string_view::npos;

void blank(std::string& xml, size_t from, size_t to) {
  for (size_t i = from; i < std::min(to, xml.size()); ++i) {
    if (xml[i] != '\n') xml[i] = ' ';
  }
}

// JOSM keeps what was deleted until it is uploaded, and still calls it visible.
void hide_if_deleted(std::string& xml, size_t start, std::string_view element) {
  const size_t action =
      std::min(element.find("action='delete'"), element.find(R"(action="delete")"));
  if (action == npos) return;
  constexpr std::string_view hidden = "visible='false'";
  if (const size_t visible = element.find("visible="); visible != npos) xml[start + visible] = '_';
  std::ranges::copy(hidden, &xml[start + action]);
}

}  // namespace

// XML allows no "<" in a value, so each one starts an element.
std::string standard_xml(std::string_view xml) {
  std::string result(xml);
  // A declaration must come first, and in a pasted file it often does not.
  if (const size_t first = xml.find_first_not_of(" \t\r\n");
      first > 0 && first != npos && xml.substr(first).starts_with("<?xml")) {
    blank(result, first, xml.find('>', first) + 1);
  }
  bool in_relation = false;
  for (size_t start = xml.find('<'); start != npos;) {
    const size_t next = xml.find('<', start + 1);
    const std::string_view element = xml.substr(start, next - start);
    if (element.starts_with("<node") || element.starts_with("<way") ||
        element.starts_with("<relation")) {
      in_relation = element[1] == 'r';
      hide_if_deleted(result, start, element);
    } else if (element.starts_with("<center") || (in_relation && element.starts_with("<nd"))) {
      blank(result, start, next);  // Overpass's own, for "out center" and "out geom"
    } else if (element.starts_with("<remark") && element.find("runtime error") != npos) {
      const std::string_view cause = element.substr(element.find("runtime error"), 200);
      throw InputError("the server gave up before the map was whole: {}",
                       cause.substr(0, cause.find_last_not_of(" \r\n") + 1));
    }
    start = next;
  }
  return result;
}

}  // namespace lowbeam::osm
