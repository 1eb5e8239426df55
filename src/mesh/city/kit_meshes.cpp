#include "mesh/city/kit_meshes.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "world/site.hpp"

namespace lowbeam {
namespace {

bool is_building(const KitModel& model) {
  return model.replaces == whole_building && !model.corners.empty();
}

Mesh fitted(const KitModel& model, const PieceBounds& place) {
  Mesh mesh;
  for (const KitModel::Corner& corner : model.corners) {
    mesh.vertices.push_back({corner.position,
                             corner.normal,
                             {},
                             skin_of(Finish::Paint, corner.colour, corner.glows ? 1.5f : 0)});
  }
  mesh.indices.resize(mesh.vertices.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
  const PieceBounds own = bounds_of(mesh);
  const Vec3 stretch = glm::max(place.half_m, 1e-4f) / glm::max(own.half_m, 1e-4f);
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = place.centre + (vertex.position - own.centre) * stretch;
    vertex.normal = normalize(vertex.normal / stretch + 1e-9f);
  }
  add_backs(mesh, 0);  // since a model may be open, or inside out
  return mesh;
}

}  // namespace

void add_backs(Mesh& mesh, size_t first_index) {
  std::map<uint32_t, uint32_t> backs;
  for (size_t i = mesh.indices.size(); i > first_index; --i) {
    const auto [pair, is_new] = backs.try_emplace(mesh.indices[i - 1], mesh.next_index());
    if (is_new) {
      Vertex back = mesh.vertices[pair->first];
      back.normal = -back.normal;
      mesh.vertices.push_back(back);
    }
    mesh.indices.push_back(pair->second);
  }
}

PieceBounds bounds_of(const Mesh& mesh) {
  Vec3 low{INFINITY};
  Vec3 high{-INFINITY};
  for (const Vertex& vertex : mesh.vertices) {
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  return {(low + high) / 2.0f, (high - low) / 2.0f};
}

std::vector<Mesh> make_kit(const CitySpec& city) {
  std::vector<Mesh> meshes;
  for (size_t i = 0; i < kit_piece_count; ++i) {
    Mesh& mesh = meshes.emplace_back(make_piece(static_cast<KitPiece>(i)));
    const auto model = std::ranges::find(city.pieces, kit[i].name, &KitModel::replaces);
    if (model != city.pieces.end() && !model->corners.empty()) {
      mesh = fitted(*model, bounds_of(mesh));
    }
  }
  for (const KitModel& model : city.pieces) {
    if (is_building(model)) meshes.push_back(fitted(model, {up_axis / 2.0f, Vec3{0.5f}}));
  }
  return meshes;
}

size_t count_building_models(const CitySpec& city) {
  return std::ranges::count_if(city.pieces, is_building);
}

}  // namespace lowbeam
