#include "import/gltf_atlas.hpp"

#include <bit>

#include "import/bitmap.hpp"
#include "world/cells.hpp"

namespace lowbeam {
namespace {

constexpr int max_side_px = 2048;  // all that WebGL2 promises
constexpr size_t max_images = 256;

struct UvTransform {
  Vec2 offset{0};
  Vec2 scale{1};
  Vec2 turn{0, 1};  // sine and cosine

  Vec2 operator()(Vec2 uv) const {
    uv *= scale;
    return offset + Vec2{turn.y * uv.x + turn.x * uv.y, turn.y * uv.y - turn.x * uv.x};
  }
};

UvTransform transform_of(const tinygltf::TextureInfo& texture) {
  UvTransform transform;
  const auto found = texture.extensions.find("KHR_texture_transform");
  if (found == texture.extensions.end() || !found->second.IsObject()) return transform;
  const auto read = [&](const std::string& key, Vec2& pair) {
    const tinygltf::Value& list = found->second.Get(key);
    if (list.ArrayLen() == 2) {
      pair = {list.Get(0).GetNumberAsDouble(), list.Get(1).GetNumberAsDouble()};
    }
  };
  read("offset", transform.offset);
  read("scale", transform.scale);
  transform.turn =
      direction_of(static_cast<float>(found->second.Get("rotation").GetNumberAsDouble()));
  return transform;
}

// The mean of the pixels that one texel of a cell covers.
Vec4 texel_of(const Bitmap& bitmap, Int2 texel, int cell_px) {
  const Int2 low = texel * bitmap.size / cell_px;
  const Int2 high = glm::max(low, (texel + 1) * bitmap.size / cell_px - 1);
  Vec4 sum{0};
  for_each_cell(low, high, [&](Int2 at) { sum += Vec4{bitmap[at]}; });
  return sum / static_cast<float>((high.x - low.x + 1) * (high.y - low.y + 1));
}

}  // namespace

GltfAtlas::GltfAtlas(const tinygltf::Model& file) : file_(&file) {
  for (const tinygltf::Material& material : file.materials) {
    const int image = image_of(material.pbrMetallicRoughness.baseColorTexture);
    if (image >= 0) cell_of_image_.try_emplace(image, static_cast<int>(cell_of_image_.size()));
  }
  if (cell_of_image_.size() > max_images) {
    throw InputError("more than the limit of {} textures", max_images);
  }
  while (cells_across_ * cells_across_ < std::ssize(cell_of_image_)) cells_across_ *= 2;
  cell_px_ = std::min(1024, max_side_px / cells_across_);
}

int GltfAtlas::image_of(const tinygltf::TextureInfo& texture) const {
  return texture.index < 0 ? -1 : item_at(file_->textures, texture.index, "texture").source;
}

bool GltfAtlas::has(const tinygltf::TextureInfo& texture) const { return image_of(texture) >= 0; }

void GltfAtlas::map(Mesh& mesh, const tinygltf::TextureInfo& texture) const {
  const int cell = cell_of_image_.at(image_of(texture));
  const Vec2 corner{cell % cells_across_, cell / cells_across_};
  const float inset = ratio(0.5f, cell_px_);
  const UvTransform transform = transform_of(texture);
  std::vector<Vertex> corners;
  for (uint32_t& index : mesh.indices) {
    corners.push_back(mesh.vertices[index]);
    corners.back().uv = transform(corners.back().uv);
    index = static_cast<uint32_t>(corners.size()) - 1;
  }
  for (size_t first = 0; first < corners.size(); first += 3) {
    const std::span triangle = std::span(corners).subspan(first, 3);
    const Vec2 repeat = glm::floor((triangle[0].uv + triangle[1].uv + triangle[2].uv) / 3.0f);
    for (Vertex& vertex : triangle) {
      vertex.uv = (corner + glm::clamp(vertex.uv - repeat, inset, 1 - inset)) /
                  static_cast<float>(cells_across_);
    }
  }
  mesh.vertices = std::move(corners);
}

CarTexture GltfAtlas::paint() const {
  if (cell_of_image_.empty()) return {};
  const int side_px = cells_across_ * cell_px_;
  CarTexture atlas{side_px, std::vector<uint8_t>(size_t{4} * side_px * side_px)};
  for (const auto& [image, cell] : cell_of_image_) {
    const std::string_view bytes = image_bytes(*file_, image);
    const Bitmap bitmap =
        naming_errors(std::format("image {}", image), [&] { return decode_bitmap(bytes); });
    const Int2 corner = Int2{cell % cells_across_, cell / cells_across_} * cell_px_;
    for_each_cell(Int2{0}, Int2{cell_px_ - 1}, [&](Int2 texel) {
      const Pixel pixel{texel_of(bitmap, texel, cell_px_) + 0.5f};
      const size_t at = static_cast<size_t>(corner.y + texel.y) * side_px + corner.x + texel.x;
      std::copy_n(&pixel.r, 4, &atlas.rgba[4 * at]);
    });
  }
  return atlas;
}

}  // namespace lowbeam
