#include "import/kit_models.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"
#include "import/gltf.hpp"
#include "mesh/city/kit.hpp"

namespace lowbeam {
namespace {

Vec3 texel_at(const CarTexture& texture, Vec2 uv) {
  const Int2 texel =
      glm::clamp(Int2{uv * static_cast<float>(texture.side_px)}, 0, texture.side_px - 1);
  const uint8_t* rgb =
      &texture.rgba[(static_cast<size_t>(texel.y) * texture.side_px + texel.x) * 4];
  return colour_from_hex(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

void add_corners(const ModelPart& part, const CarTexture& texture, KitModel& piece) {
  const Mesh& mesh = part.mesh;
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const Vertex& vertex = mesh.vertices[mesh.indices[i]];
    const Vec3 root =
        Vec3{vertex.skin.colour[0], vertex.skin.colour[1], vertex.skin.colour[2]} / 255.0f;
    Vec3 colour = root * root;
    if (part.material.textured && texture.side_px > 0) {
      // A little way into its triangle, since a corner often lies on the edge of its swatch.
      Vec2 middle{0};
      for (size_t corner = 0; corner < 3; ++corner) {
        middle += mesh.vertices[mesh.indices[i - i % 3 + corner]].uv / 3.0f;
      }
      colour *= texel_at(texture, mix(vertex.uv, middle, 0.3f));
    }
    piece.corners.push_back({vertex.position, vertex.normal, colour, part.material.glows});
  }
}

void load(KitModel& piece, const ReadBeside& read_beside) {
  const std::string folder = piece.file.substr(0, piece.file.find_last_of(R"(/\)") + 1);
  const Model model = read_gltf(read_beside(piece.file), [&](std::string_view name) {
    return read_beside(folder + std::string(name));
  });
  if (model.triangles > max_piece_triangles) {
    throw InputError("it has {} triangles, and a piece may have {}", model.triangles,
                     max_piece_triangles);
  }
  for (const ModelPart& part : model.parts) add_corners(part, model.texture, piece);
  if (piece.corners.empty()) throw InputError("it has no triangles");
}

void check_role(std::span<const KitModel> pieces) {
  const std::string& role = pieces.back().replaces;
  const auto uses = static_cast<size_t>(std::ranges::count(pieces, role, &KitModel::replaces));
  const size_t most = role == whole_building ? max_building_models : 1;
  if (role != whole_building && std::ranges::find(kit, role, &KitEntry::name) == kit.end()) {
    throw InputError(R"("replaces": expected {} or one of {}, found "{}")", whole_building,
                     comma_separated(kit | std::views::transform(&KitEntry::name)), role);
  }
  if (uses > most) throw InputError("at most {} may replace \"{}\"", most, role);
}

}  // namespace

void load_kit_models(CitySpec& city, const ReadBeside& read_beside) {
  for (size_t i = 0; i < city.pieces.size(); ++i) {
    naming_errors(std::format("city.pieces[{}]", i), [&] {
      check_role(std::span(city.pieces).first(i + 1));
      load(city.pieces[i], read_beside);
    });
  }
}

}  // namespace lowbeam
