#include "import/gltf_file.hpp"

#include <cstring>

#include <nlohmann/json.hpp>

#include "core/json_check.hpp"
#include "import/gltf.hpp"

namespace lowbeam {
namespace {

constexpr size_t glb_header_bytes = 20;
// tinygltf takes up to 2 kB for an object, and 150 bytes for a value.
constexpr JsonRules json_rules{.max_depth = 32, .max_values = 2'000'000, .max_objects = 250'000};
constexpr size_t max_named_bytes = 4 * max_model_bytes;  // one file may be named many times

template <typename Number>
Number number_at(std::string_view bytes, size_t offset) {
  Number number;
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

std::string_view json_of_glb(std::string_view bytes) {
  if (bytes.size() < glb_header_bytes || number_at<uint32_t>(bytes, 8) > bytes.size()) {
    throw InputError("the file is cut off after {} bytes", bytes.size());
  }
  if (const auto version = number_at<uint32_t>(bytes, 4); version != 2) {
    throw InputError("this is glTF {}; export it as glTF 2.0", version);
  }
  return bytes.substr(glb_header_bytes, number_at<uint32_t>(bytes, 12));
}

// What tinygltf would crash on, or silently misread.
void check_outline(std::string_view text) {
  using Json = nlohmann::json;
  check_json(text, json_rules);
  const Json json = Json::parse(text);
  if (!json.is_object() || !json.contains("asset")) throw InputError("not a glTF model");
  for (const Json& needed : json.value("extensionsRequired", Json::array())) {
    const auto name = needed.get<std::string>();
    if (!name.starts_with("KHR_materials_") && name != "KHR_texture_transform" &&
        name != "KHR_mesh_quantization" && name != "KHR_lights_punctual") {
      throw InputError("it needs {}; export it without compression", name.substr(0, 60));
    }
  }
}

std::string_view view_bytes(const tinygltf::Model& file, int index) {
  const tinygltf::BufferView& view = item_at(file.bufferViews, index, "buffer view");
  const std::vector<unsigned char>& data = item_at(file.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    throw InputError("buffer view {} runs past the end of its buffer", index);
  }
  return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

struct Layout {
  int view;
  size_t offset;
  size_t count;
  int component_type;
  int components = 1;
  bool normalised = false;
};

float component_at(std::string_view bytes, size_t offset, const Layout& layout) {
  const auto read = [&]<typename Number>(Number) {
    const auto value = static_cast<float>(number_at<Number>(bytes, offset));
    return layout.normalised ? std::max(-1.0f, ratio(value, std::numeric_limits<Number>::max()))
                             : value;
  };
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read(int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read(uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read(int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read(uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read(uint32_t{});
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return number_at<float>(bytes, offset);
    default:
      throw InputError("glTF has no type of number {}", layout.component_type);
  }
}

std::vector<Vec4> read_values(const tinygltf::Model& file, const Layout& layout) {
  // Below this, a float holds every index exactly.
  constexpr size_t max_count = 3 * max_model_triangles;
  if (layout.count > max_count) {
    throw InputError("more than the limit of {} triangles", max_model_triangles);
  }
  if (layout.components < 1 || layout.components > 4) {
    throw InputError("a mesh's data is not vectors");
  }
  std::vector<Vec4> values(layout.count, Vec4{0, 0, 0, 1});
  if (layout.view < 0 || layout.count == 0) return values;
  const std::string_view bytes = view_bytes(file, layout.view);
  const uint64_t size = std::max(1, tinygltf::GetComponentSizeInBytes(layout.component_type));
  const uint64_t stride =
      std::max<uint64_t>(file.bufferViews[layout.view].byteStride, size * layout.components);
  if (layout.offset > bytes.size() ||
      (layout.count - 1) * stride + size * layout.components > bytes.size() - layout.offset) {
    throw InputError("a mesh's data runs past the end of buffer view {}", layout.view);
  }
  for (size_t i = 0; i < layout.count; ++i) {
    for (int k = 0; k < layout.components; ++k) {
      values[i][k] =
          component_at(bytes, static_cast<size_t>(layout.offset + i * stride + k * size), layout);
      if (!std::isfinite(values[i][k])) {
        throw InputError("buffer view {} holds a value that is not a number", layout.view);
      }
    }
  }
  return values;
}

// Images are kept as they are, since few of them will be wanted.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                std::string* /*warning*/, int /*width*/, int /*height*/, const unsigned char* bytes,
                int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

}  // namespace

tinygltf::Model parse_gltf(std::string_view bytes, const ReadBeside& read_beside) {
  if (bytes.empty()) throw InputError("the file is empty");
  if (bytes.size() > max_model_bytes) {
    throw InputError("larger than the limit of {} MiB", max_model_bytes >> 20);
  }
  const bool binary = bytes.starts_with("glTF");
  try {
    check_outline(binary ? json_of_glb(bytes) : bytes);
  } catch (const nlohmann::json::exception& error) {
    throw InputError("not a glTF model: {}", std::string_view(error.what()).substr(0, 160));
  }

  size_t named_bytes = 0;
  ReadBeside reader = [&](std::string_view name) {
    std::string content = read_beside(name);
    named_bytes += content.size();
    if (named_bytes > max_named_bytes) {
      throw InputError("the files that it names pass the limit of {} MiB in all",
                       max_named_bytes >> 20);
    }
    return content;
  };
  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keep_image, nullptr);
  parser.SetFsCallbacks(
      {.FileExists = [](const std::string&, void*) { return true; },
       .ExpandFilePath = [](const std::string& path, void*) { return path; },
       .ReadWholeFile =
           [](std::vector<unsigned char>* out, std::string*, const std::string& name, void* read) {
             const std::string content = (*static_cast<ReadBeside*>(read))(name);
             out->assign(content.begin(), content.end());
             return true;
           },
       .user_data = &reader});
  tinygltf::Model file;
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const char* first = &bytes.front();
  const bool parsed =
      binary ? parser.LoadBinaryFromMemory(&file, &error, &warning,
                                           reinterpret_cast<const unsigned char*>(first), size)
             : parser.LoadASCIIFromString(&file, &error, &warning, first, size, "");
  if (!parsed) {
    throw InputError("a broken glTF model: {}",
                     error.substr(0, std::min<size_t>(error.find('\n'), 160)));
  }
  return file;
}

std::vector<Vec4> read_accessor(const tinygltf::Model& file, int accessor) {
  const tinygltf::Accessor& data = item_at(file.accessors, accessor, "accessor");
  const int components = tinygltf::GetNumComponentsInType(data.type);
  std::vector<Vec4> values = read_values(file, {data.bufferView, data.byteOffset, data.count,
                                                data.componentType, components, data.normalized});
  if (!data.sparse.isSparse) return values;
  const auto& sparse = data.sparse;
  const auto count = static_cast<size_t>(sparse.count);
  if (count > values.size()) throw InputError("accessor {} changes more than it has", accessor);
  const std::vector<Vec4> places =
      read_values(file, {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                         count, sparse.indices.componentType});
  const std::vector<Vec4> changes =
      read_values(file, {sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
                         count, data.componentType, components, data.normalized});
  for (size_t i = 0; i < count; ++i) {
    if (places[i].x < 0 || places[i].x >= static_cast<float>(values.size())) {
      throw InputError("accessor {} changes a value that it lacks", accessor);
    }
    values[static_cast<size_t>(places[i].x)] = changes[i];
  }
  return values;
}

std::string_view image_bytes(const tinygltf::Model& file, int image) {
  const tinygltf::Image& found = item_at(file.images, image, "image");
  if (found.bufferView >= 0) return view_bytes(file, found.bufferView);
  return {reinterpret_cast<const char*>(found.image.data()), found.image.size()};
}

}  // namespace lowbeam
