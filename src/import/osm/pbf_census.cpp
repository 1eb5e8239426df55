#include "import/osm/pbf_census.hpp"

#include <utility>

#include <protozero/pbf_reader.hpp>
#include <zlib.h>

#include "core/error.hpp"
#include "import/osm/osm_map.hpp"

// Field numbers are those of the format's fileformat.proto and osmformat.proto.
namespace lowbeam::osm {
namespace {

using protozero::pbf_reader;
constexpr auto counted = protozero::pbf_wire_type::length_delimited;
constexpr auto number = protozero::pbf_wire_type::varint;

constexpr size_t max_block_bytes = size_t{32} << 20;  // the format's own limit

void for_each_field(std::string_view message, uint32_t field, const auto& visit) {
  for (pbf_reader fields(message.data(), message.size()); fields.next(field, counted);) {
    const protozero::data_view content = fields.get_view();
    visit(std::string_view(content.data(), content.size()));
  }
}

void for_each_packed(std::string_view message, uint32_t field, const auto& visit) {
  for (pbf_reader fields(message.data(), message.size()); fields.next(field, counted);) {
    for (const uint64_t value : fields.get_packed_uint64()) visit(value);
  }
}

// The last counts, as in any protocol buffer.
uint64_t number_in(std::string_view message, uint32_t field) {
  uint64_t value = 0;
  for (pbf_reader fields(message.data(), message.size()); fields.next(field, number);) {
    value = fields.get_uint64();
  }
  return value;
}

class Census {
 public:
  void add_blob(std::string_view blob) {
    constexpr uint32_t raw = 1, raw_size = 2, zlib_data = 3;
    for_each_field(blob, raw, [&](std::string_view block) { add_block(block); });
    for_each_field(blob, zlib_data, [&](std::string_view packed) {
      uLongf size = std::min<uint64_t>(number_in(blob, raw_size), max_block_bytes);
      unpacked_.resize(size);
      if (uncompress(reinterpret_cast<Bytef*>(unpacked_.data()), &size,
                     reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK) {
        throw std::runtime_error("a block does not unpack");
      }
      add_block({unpacked_.data(), size});
    });
  }

 private:
  void add(size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > max_references * bytes_a_reference || nodes_ > max_nodes) refuse_as_too_large();
  }
  void add_text(uint64_t index) { add(index < text_bytes_.size() ? text_bytes_[index] : 0); }
  void add_reference() { add(bytes_a_reference); }

  void add_block(std::string_view block) {
    constexpr uint32_t string_table = 1, group = 2;
    constexpr uint32_t node = 1, dense_nodes = 2, way = 3, relation = 4;
    add(block.size());
    text_bytes_.clear();
    for_each_field(block, string_table, [&](std::string_view table) {
      for_each_field(table, 1, [&](std::string_view text) {
        add_reference();
        text_bytes_.push_back(static_cast<uint32_t>(text.size()));
      });
    });
    for_each_field(block, group, [&](std::string_view objects) {
      for_each_field(objects, dense_nodes, [&](std::string_view nodes) { add_dense(nodes); });
      for (const uint32_t kind : {node, way, relation}) {
        for_each_field(objects, kind, [&](std::string_view object) {
          nodes_ += kind == node ? 1 : 0;
          add_object(object, kind == relation);
        });
      }
    });
  }

  void add_object(std::string_view object, bool has_roles) {
    constexpr uint32_t keys = 2, values = 3, info = 4, nodes_or_roles = 8, user = 5;
    add_reference();
    for_each_packed(object, keys, [&](uint64_t key) {
      add_reference();
      add_text(key);
    });
    for_each_packed(object, values, [&](uint64_t value) { add_text(value); });
    for_each_field(object, info, [&](std::string_view edit) { add_text(number_in(edit, user)); });
    for_each_packed(object, nodes_or_roles, [&](uint64_t value) {
      add_reference();
      if (has_roles) add_text(value);
    });
  }

  void add_dense(std::string_view nodes) {
    constexpr uint32_t ids = 1, info = 5, keys_and_values = 10, users = 5;
    for_each_packed(nodes, ids, [&](uint64_t) {
      ++nodes_;
      add_reference();
    });
    for_each_packed(nodes, keys_and_values, [&](uint64_t text) {
      if (text != 0) add(bytes_a_reference / 2);  // zero ends a node's tags
      add_text(text);
    });
    for_each_field(nodes, info, [&](std::string_view edits) {
      uint32_t user = 0;
      for_each_packed(edits, users, [&](uint64_t step) {
        add_text(user += protozero::decode_zigzag32(static_cast<uint32_t>(step)));
      });
    });
  }

  std::string unpacked_;
  std::vector<uint32_t> text_bytes_;  // of the block in hand
  size_t nodes_ = 0;
  size_t bytes_ = 0;
};

}  // namespace

void refuse_as_too_large() {
  throw InputError("past the limit of {} nodes, or of {} parts in all; export a smaller area",
                   max_nodes, max_references);
}

void take_census(std::string_view pbf) {
  constexpr uint32_t blob_size = 3;
  const auto take = [&](uint64_t bytes) {
    if (bytes > pbf.size()) throw std::runtime_error("it ends within a block");
    return std::exchange(pbf, pbf.substr(bytes)).substr(0, bytes);
  };
  Census census;
  for (bool is_first = true; !pbf.empty(); is_first = false) {
    uint32_t header_bytes = 0;
    for (const char byte : take(4)) header_bytes = header_bytes << 8 | static_cast<uint8_t>(byte);
    const std::string_view blob = take(number_in(take(header_bytes), blob_size));
    if (!is_first) census.add_blob(blob);  // which describes the file
  }
}

}  // namespace lowbeam::osm
