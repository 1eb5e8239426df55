// The only file that sees libosmium, which is slow to compile.
#include <algorithm>
#include <span>

#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>

#include "core/error.hpp"
#include "core/user_text.hpp"
#include "import/osm/osm_map.hpp"
#include "import/osm/pbf_census.hpp"

namespace lowbeam::osm {
namespace {

// An object as the file has it, which names others by their ids.
template <typename Object>
struct Listed {
  int64_t id = 0;
  uint32_t version = 0;
  bool is_visible = true;
  Object object;
};

struct ListedWay {
  std::vector<int64_t> nodes;
  Tags tags;
};

struct ListedMultipolygon {
  std::vector<int64_t> outer;
  std::vector<int64_t> inner;
  Tags tags;
};

// A query lists an object once for each reason to, at times without its tags, and a history once
// for each version. The newest counts, and of those the first that has tags.
template <typename Object>
void keep_current(std::vector<Listed<Object>>& list, const auto& has_tags) {
  std::ranges::stable_sort(list, {}, [&](const Listed<Object>& it) {
    return std::tuple{it.id, ~it.version, !has_tags(it.object)};
  });
  const auto repeats = std::ranges::unique(list, {}, &Listed<Object>::id);
  list.erase(repeats.begin(), repeats.end());
  std::erase_if(list, [](const Listed<Object>& it) { return !it.is_visible; });
}

template <typename Object>
std::vector<uint32_t> indices_in(const std::vector<Listed<Object>>& list,
                                 std::span<const int64_t> ids) {
  std::vector<uint32_t> indices;
  indices.reserve(ids.size());
  for (const int64_t id : ids) {
    const auto found = std::ranges::lower_bound(list, id, {}, &Listed<Object>::id);
    const bool is_there = found != list.end() && found->id == id;
    indices.push_back(is_there ? static_cast<uint32_t>(found - list.begin()) : missing);
  }
  return indices;
}

class Collector {
 public:
  void add(const osmium::OSMObject& object) {
    if (object.type() == osmium::item_type::node) {
      add_node(static_cast<const osmium::Node&>(object));
    } else if (object.type() == osmium::item_type::way) {
      add_way(static_cast<const osmium::Way&>(object));
    } else if (object.tags().has_tag("type", "multipolygon")) {
      add_multipolygon(static_cast<const osmium::Relation&>(object));
    }
    if (nodes_.size() > max_nodes || ++references_ > max_references) refuse_as_too_large();
  }

  Map finish() {
    const auto has_tags = [](const auto& object) { return !object.tags.pairs.empty(); };
    keep_current(nodes_, [](const Node& node) { return node.has_signals || node.is_tree; });
    keep_current(ways_, has_tags);
    keep_current(multipolygons_, has_tags);
    Map map;
    for (const auto& node : nodes_) map.nodes.push_back(node.object);
    for (auto& way : ways_) {
      map.ways.push_back(
          {way.id, indices_in(nodes_, way.object.nodes), std::move(way.object.tags)});
    }
    for (auto& area : multipolygons_) {
      map.multipolygons.push_back({area.id, indices_in(ways_, area.object.outer),
                                   indices_in(ways_, area.object.inner),
                                   std::move(area.object.tags)});
    }
    return map;
  }

 private:
  static LatLon place_of(osmium::Location location) {
    return {location.lat_without_check(), location.lon_without_check()};
  }

  Tags tags_of(const osmium::OSMObject& object) {
    Tags tags;
    for (const osmium::Tag& tag : object.tags()) {
      const auto& [key, value] = tags.pairs.emplace_back(tag.key(), tag.value());
      references_ += 1 + (key.size() + value.size()) / bytes_a_reference;
    }
    return tags;
  }

  void add_node(const osmium::Node& node) {
    nodes_.push_back({node.id(),
                      node.version(),
                      node.visible() && node.location().valid(),
                      {place_of(node.location()), node.tags().has_tag("highway", "traffic_signals"),
                       node.tags().has_tag("natural", "tree")}});
  }

  void add_way(const osmium::Way& way) {
    ListedWay listed{.tags = tags_of(way)};
    for (const osmium::NodeRef& node : way.nodes()) {
      listed.nodes.push_back(node.ref());
      // Some exports give the places here, and no nodes.
      if (node.location().valid())
        nodes_.push_back({node.ref(), 0, true, {place_of(node.location())}});
    }
    references_ += listed.nodes.size();
    ways_.push_back({way.id(), way.version(), way.visible(), std::move(listed)});
  }

  void add_multipolygon(const osmium::Relation& relation) {
    ListedMultipolygon listed{.tags = tags_of(relation)};
    for (const osmium::RelationMember& member : relation.members()) {
      if (member.type() != osmium::item_type::way) continue;
      const bool is_inner = std::string_view(member.role()) == "inner";
      (is_inner ? listed.inner : listed.outer).push_back(member.ref());
      ++references_;
    }
    multipolygons_.push_back(
        {relation.id(), relation.version(), relation.visible(), std::move(listed)});
  }

  std::vector<Listed<Node>> nodes_;
  std::vector<Listed<ListedWay>> ways_;
  std::vector<Listed<ListedMultipolygon>> multipolygons_;
  size_t references_ = 0;
};

Map read_as(std::string_view bytes, const char* format) {
  Collector collector;
  try {
    if (format == std::string_view("pbf")) take_census(bytes);
    osmium::io::Reader reader(osmium::io::File(bytes.data(), bytes.size(), format),
                              osmium::osm_entity_bits::nwr);
    while (const osmium::memory::Buffer buffer = reader.read()) {
      for (const auto& object : buffer.select<osmium::OSMObject>()) collector.add(object);
    }
    reader.close();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError("the map is cut off or damaged ({})", error.what());
  }
  return collector.finish();
}

}  // namespace

Map read_map(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 4096);
  const auto holds = [head](std::string_view text) {
    return head.find(text) != std::string_view::npos;
  };
  if (bytes.empty()) throw InputError("the file is empty");
  if (head.find("OSMHeader") < 32) return read_as(bytes, "pbf");
  refuse_utf16(bytes);
  if (holds("<osmChange")) throw InputError("a list of changes to a map, not a map");
  if (holds("<osm")) return read_as(standard_xml(bytes), "xml");
  if (holds(R"("elements")") || holds(R"("FeatureCollection")")) {
    throw InputError("a map in JSON; export it as OpenStreetMap XML or PBF");
  }
  throw InputError("not OpenStreetMap XML or PBF");
}

}  // namespace lowbeam::osm
