#include "render/tree_portraits.hpp"

#include "mesh/plants.hpp"

namespace lowbeam {
namespace {

class Easel {
 public:
  Easel(int side, float height_m, bool is_sunlit)
      : picture{side},
        is_sunlit_(is_sunlit),
        texels_per_m_(static_cast<float>(side) / Vec2{portrait_width_m, height_m}) {
    for_each_cell(Int2{0}, Int2{side - 1}, [this](Int2 texel) { picture.at(texel)[0] = 100; });
  }

  // `leaves` is null for wood.
  void draw(const Mesh& mesh, std::vector<Picture>* leaves) {
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      draw_triangle(mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]],
                    mesh.vertices[mesh.indices[i + 2]], leaves);
    }
  }

  Picture picture;

 private:
  Vec2 place(const Vertex& vertex) const {
    return (Vec2{vertex.position} + Vec2{portrait_width_m / 2, 0.3f}) * texels_per_m_;
  }

  void draw_triangle(const Vertex& a, const Vertex& b, const Vertex& c,
                     std::vector<Picture>* leaves) {
    const auto area = [](Vec2 u, Vec2 v) { return u.x * v.y - u.y * v.x; };
    const Vec2 corner = place(a);
    const Vec2 to_b = place(b) - corner;
    const Vec2 to_c = place(c) - corner;
    if (area(to_b, to_c) == 0) return;
    const Int2 low = glm::max(Int2{corner + glm::min(glm::min(to_b, to_c), 0.0f)}, 1);
    const Int2 high =
        glm::min(Int2{corner + glm::max(glm::max(to_b, to_c), 0.0f)}, picture.side - 2);
    for_each_cell(low, high, [&](Int2 texel) {
      const Vec2 offset = Vec2{texel} + 0.5f - corner;
      const Vec2 shares = Vec2{area(offset, to_c), area(to_b, offset)} / area(to_b, to_c);
      if (shares.x < 0 || shares.y < 0 || shares.x + shares.y > 1) return;
      const auto blend = [&](auto at_a, auto at_b, auto at_c) {
        return at_a + (at_b - at_a) * shares.x + (at_c - at_a) * shares.y;
      };
      const float nearness = blend(a.position.z, b.position.z, c.position.z);
      float& nearest = nearness_[texel.y * picture.side + texel.x];
      if (nearness < nearest) return;
      float tone = 0;
      if (leaves != nullptr) {
        Picture& leaf = (*leaves)[a.skin.finish];
        const Vec2 uv = blend(a.uv, b.uv, c.uv);
        const uint8_t* bytes =
            leaf.at(glm::clamp(Int2{uv * static_cast<float>(leaf.side)}, 0, leaf.side - 1));
        if (bytes[3] < 70) return;
        tone = ratio(bytes[0], 255);
      }
      nearest = nearness;
      const float open = blend(ratio(a.skin.openness, 255), ratio(b.skin.openness, 255),
                               ratio(c.skin.openness, 255));
      float brightness = open * (0.3f + 0.5f * ramp(-2, 3, nearness));
      if (is_sunlit_) {
        brightness = 1.5f * tone * square(open) *
                     ramp(-0.7f, 0.9f, blend(a.normal.y, b.normal.y, c.normal.y));
      }
      std::ranges::copy(std::array{to_byte(brightness), to_byte(leaves == nullptr ? 1 : 0),
                                   to_byte(0), to_byte(1)},
                        picture.at(texel));
    });
  }

  bool is_sunlit_;  // seen in the open, where a crown needs its own light and shade
  Vec2 texels_per_m_;
  std::vector<float> nearness_ = std::vector<float>(picture.bytes.size() / 4, -INFINITY);
};

}  // namespace

void add_tree_portraits(std::vector<Picture>& leaves, uint32_t first, uint32_t end) {
  for (uint32_t kind = first; kind < end; ++kind) {
    const TreeMesh tree = make_tree(kind, Detail::Far);
    Easel easel(leaves[0].side, tree_kinds[kind].height_m + portrait_headroom_m,
                kind >= forest_tree_kinds);
    easel.draw(tree.wood, nullptr);
    easel.draw(tree.needles, &leaves);
    leaves.push_back(std::move(easel.picture));
  }
}

}  // namespace lowbeam
