#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"
#include "core/shared.hpp"

namespace lowbeam {

inline constexpr uint16_t flat_level = 32768;
inline constexpr int max_grid_side = 16'385;
inline constexpr int64_t max_grid_nodes = int64_t{4097} * 4097 * 2;

// Where a grid's nodes lie, and what their levels mean. Columns run along x and rows along z.
struct GridFrame {
  Int2 size{0};      // in nodes, 2 or more each way
  Vec2 corner_m{0};  // of node (0, 0)
  Vec2 cell_m{1};
  float middle_m = 0;  // the height of `flat_level`
  float step_m = 1.0f / 64;

  bool operator==(const GridFrame&) const = default;
};

// 16-bit heights. A copy shares its nodes in blocks, so copying is cheap and an edit pays only for
// the blocks that it touches. A block that was never set takes no memory.
class HeightGrid {
 public:
  HeightGrid() = default;
  explicit HeightGrid(const GridFrame& frame);  // all at `flat_level`
  HeightGrid(const GridFrame& frame, std::span<const uint16_t> rows);
  // Chooses the frame's `middle_m` and `step_m` to span the heights.
  static HeightGrid from_metres(GridFrame frame, std::span<const float> rows_m);
  // A flat grid to sculpt a map with: nodes 4 m apart, or more on a vast map, within 512 m of zero.
  static HeightGrid for_sculpting(Vec2 map_size_m);

  const GridFrame& frame() const { return frame_; }
  bool empty() const { return frame_.size.x == 0; }
  // Whether it is zero everywhere, as an empty grid is.
  bool is_flat() const;

  bool has_node(Int2 node) const { return node == glm::clamp(node, Int2{0}, frame_.size - 1); }
  Vec2 position_of(Int2 node) const { return frame_.corner_m + Vec2{node} * frame_.cell_m; }
  uint16_t level(Int2 node) const;
  void set_level(Int2 node, uint16_t level);
  float height_at_node(Int2 node) const;
  void set_height(Int2 node, float height_m);  // to the nearest level

  // A Catmull-Rom surface through the nodes. Past the edge it is the outer band over again, in
  // mirror image, so that hills go on as hills and sea as sea.
  float height_m(Vec2 point) const;
  // The same, but with `flat_level` past the edge.
  float height_within_m(Vec2 point) const;

  // The levels as text that needs no escaping in JSON. docs/worlds.md gives the code.
  std::string pack() const;
  // Throws InputError.
  static HeightGrid unpack(const GridFrame& frame, std::string_view text);

  // Whether they share all of their blocks.
  bool operator==(const HeightGrid&) const = default;

 private:
  static constexpr int block_side = 64;
  struct Block {
    std::array<int16_t, size_t{block_side} * block_side> steps{};  // above `flat_level`
  };

  size_t block_of(Int2 node) const;
  void set_row(int row, std::span<const uint16_t> levels);
  float interpolate(Vec2 place, bool carries_on) const;

  GridFrame frame_;
  Shared<std::vector<Shared<Block>>> blocks_;
};

}  // namespace lowbeam
