#include "import/gltf.hpp"

#include <numeric>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "core/text.hpp"
#include "import/gltf_atlas.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_node_depth = 64;
constexpr size_t max_parts = 20'000;

Vec4 vector_of(const std::vector<double>& numbers, Vec4 otherwise) {
  for (int i = 0; i < std::min<ptrdiff_t>(4, std::ssize(numbers)); ++i) {
    otherwise[i] = static_cast<float>(numbers[i]);
  }
  return otherwise;
}

Mat4 transform_of(const tinygltf::Node& node) {
  Mat4 transform{1};
  if (node.matrix.size() == 16) {
    for (int i = 0; i < 16; ++i) transform[i / 4][i % 4] = static_cast<float>(node.matrix[i]);
    return transform;
  }
  const Vec4 turn = vector_of(node.rotation, {0, 0, 0, 1});
  transform = glm::mat4_cast(normalize(Quat{turn.w, turn.x, turn.y, turn.z}));
  for (int axis = 0; axis < 3; ++axis) transform[axis] *= vector_of(node.scale, Vec4{1})[axis];
  transform[3] = vector_of(node.translation, {0, 0, 0, 1});
  return transform;
}

std::vector<uint32_t> triangles_of(const tinygltf::Model& file,
                                   const tinygltf::Primitive& primitive, size_t vertices) {
  std::vector<uint32_t> listed(primitive.indices < 0 ? vertices : 0);
  std::iota(listed.begin(), listed.end(), 0);
  for (const Vec4 index :
       primitive.indices < 0 ? std::vector<Vec4>{} : read_accessor(file, primitive.indices)) {
    if (index.x < 0 || index.x >= static_cast<float>(vertices)) {
      throw InputError("a triangle names vertex {} of {}", index.x, vertices);
    }
    listed.push_back(static_cast<uint32_t>(index.x));
  }
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
    listed.resize(listed.size() / 3 * 3);
    return listed;
  }
  std::vector<uint32_t> triangles;
  for (size_t i = 2; i < listed.size(); ++i) {
    const bool fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    const size_t odd = fan ? 0 : i % 2;
    triangles.insert(triangles.end(),
                     {listed[fan ? 0 : i - 2], listed[i - 1 + odd], listed[i - odd]});
  }
  return triangles;
}

ModelMaterial describe(const tinygltf::Material& material, bool textured) {
  const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
  return {.name = lower_case(material.name),
          .metallic = static_cast<float>(surface.metallicFactor),
          .roughness = static_cast<float>(surface.roughnessFactor),
          .textured = textured,
          .see_through = (material.alphaMode == "BLEND" &&
                          vector_of(surface.baseColorFactor, Vec4{1}).a < 0.95f) ||
                         material.extensions.contains("KHR_materials_transmission"),
          .glows = vector_of(material.emissiveFactor, Vec4{0}) != Vec4{0}};
}

class SceneReader {
 public:
  explicit SceneReader(const tinygltf::Model& file)
      : file_(&file), atlas_(file), visited_(file.nodes.size()) {}

  Model read() {
    if (!file_->scenes.empty()) {
      for (const int root :
           item_at(file_->scenes, std::max(0, file_->defaultScene), "scene").nodes) {
        visit(root, Mat4{1});
      }
    }
    if (model_.triangles == 0) throw InputError("its scene has no triangles");
    model_.texture = atlas_.paint();
    return std::move(model_);
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited
  void visit(int index, const Mat4& parent) {
    const tinygltf::Node& node = item_at(file_->nodes, index, "node");
    if (visited_[index]) throw InputError("node {} is in the scene twice, or inside itself", index);
    if (lineage_.size() >= max_node_depth) {
      throw InputError("nodes are nested deeper than the limit of {}", max_node_depth);
    }
    visited_[index] = true;
    const Mat4 transform = parent * transform_of(node);
    lineage_.push_back(lower_case(node.name.substr(0, 80)));
    if (node.mesh >= 0) {
      const tinygltf::Mesh& mesh = item_at(file_->meshes, node.mesh, "mesh");
      // A skinned mesh's own data is its rest pose, whatever its node says.
      for (const tinygltf::Primitive& primitive : mesh.primitives) {
        add(primitive, mesh.name, node.skin >= 0 ? Mat4{1} : transform);
      }
    }
    for (const int child : node.children) visit(child, transform);
    lineage_.pop_back();
  }

  // Empty where the primitive has none.
  std::vector<Vec4> attribute(const tinygltf::Primitive& primitive, const std::string& name,
                              std::optional<size_t> vertices) const {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return {};
    std::vector<Vec4> values = read_accessor(*file_, found->second);
    if (vertices && values.size() != *vertices) {
      throw InputError("a mesh has {} of {}, and {} vertices", values.size(), name, *vertices);
    }
    return values;
  }

  Mesh mesh_of(const tinygltf::Primitive& primitive, const tinygltf::PbrMetallicRoughness& surface,
               const Mat4& transform) const {
    const std::vector<Vec4> positions = attribute(primitive, "POSITION", std::nullopt);
    const std::vector<Vec4> normals = attribute(primitive, "NORMAL", positions.size());
    const std::vector<Vec4> colours = attribute(primitive, "COLOR_0", positions.size());
    const std::vector<Vec4> uvs = attribute(
        primitive, std::format("TEXCOORD_{}", surface.baseColorTexture.texCoord), positions.size());
    const Vec3 tint{vector_of(surface.baseColorFactor, Vec4{1})};
    const glm::mat3 normal_transform = transpose(inverse(glm::mat3{transform}));
    Mesh mesh{.indices = triangles_of(*file_, primitive, positions.size())};
    bool has_normals = !normals.empty();
    for (size_t i = 0; i < positions.size(); ++i) {
      const Vec3 position{transform * Vec4{Vec3{positions[i]}, 1}};
      if (!std::isfinite(length_squared(position))) {
        throw InputError("a vertex lies infinitely far away");
      }
      const Vec3 normal = has_normals ? normalize(normal_transform * Vec3{normals[i]}) : up_axis;
      has_normals = has_normals && std::isfinite(normal.x);
      mesh.vertices.push_back(
          {position, normal, uvs.empty() ? Vec2{0} : Vec2{uvs[i]},
           skin_of(0, glm::max(colours.empty() ? tint : tint * Vec3{colours[i]}, 0.0f))});
    }
    if (determinant(glm::mat3{transform}) < 0) {
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        std::swap(mesh.indices[i], mesh.indices[i + 1]);
      }
    }
    if (!has_normals) smooth_normals(mesh);
    return mesh;
  }

  void add(const tinygltf::Primitive& primitive, const std::string& mesh_name,
           const Mat4& transform) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || determinant(glm::mat3{transform}) == 0) return;
    const tinygltf::Material& material =
        primitive.material < 0 ? plain_ : item_at(file_->materials, primitive.material, "material");
    const tinygltf::TextureInfo& texture = material.pbrMetallicRoughness.baseColorTexture;
    ModelPart part{{lower_case(mesh_name.substr(0, 80))},
                   describe(material, atlas_.has(texture)),
                   mesh_of(primitive, material.pbrMetallicRoughness, transform)};
    model_.triangles += part.mesh.indices.size() / 3;
    vertices_ += part.mesh.vertices.size();
    if (model_.triangles > max_model_triangles || vertices_ > 3 * max_model_triangles ||
        model_.parts.size() >= max_parts) {
      throw InputError("more than the limit of {} triangles in {} parts", max_model_triangles,
                       max_parts);
    }
    if (part.material.textured) atlas_.map(part.mesh, texture);
    part.names.insert(part.names.end(), lineage_.rbegin(), lineage_.rend());
    model_.parts.push_back(std::move(part));
  }

  const tinygltf::Model* file_;
  GltfAtlas atlas_;
  tinygltf::Material plain_;
  std::vector<bool> visited_;
  std::vector<std::string> lineage_;
  size_t vertices_ = 0;
  Model model_;
};

}  // namespace

bool is_gltf(std::string_view file_name, std::string_view bytes) {
  const std::string name = lower_case(file_name);
  return bytes.starts_with("glTF") || name.ends_with(".glb") || name.ends_with(".gltf");
}

Model read_gltf(std::string_view bytes, const ReadBeside& read_beside) {
  const tinygltf::Model file = parse_gltf(bytes, read_beside);
  return SceneReader(file).read();
}

}  // namespace lowbeam
