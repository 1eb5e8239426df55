#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/lanes.hpp"
#include "render/stage.hpp"
#include "world/cell_index.hpp"
#include "world/world.hpp"

namespace lowbeam {

// All the fixed lamps and signs round the eye, merged into one lamp for each cell of a volume: its
// colour and where it comes from. A pixel pays for two lookups, however many lamps reach it. On
// hills the volume follows the ground, whose height takes one more.
class LampField {
 public:
  static constexpr float longest_range_m = 32;

  // Adds the lamps that stand in a 64 m tile. One whose `wakes_at` is negative burns by day too.
  using Source = std::function<void(Int2 tile, std::vector<Lamp>& lamps)>;

  // With no furniture and nothing built it holds nothing, and costs nothing.
  LampField(gpu::Device& device, const World& world);

  // Goes on with a world of the same kind, and with no sources.
  void set_world(const World& world, const MapBox& changed);
  void add_source(Source source) { sources_.push_back(std::move(source)); }
  // Bakes whichever tiles the view needs now, or else one that it soon may.
  void update(const Sight& sight, FrameUniforms& frame);
  // As `Scene::work_ahead`.
  bool work_ahead(const Sight& sight) { return is_needed(sight) && bake_round(sight); }
  const gpu::Texture& texture() const { return *texture_; }

 private:
  // Of four cells side by side.
  struct Sum {
    std::array<Floats, 3> colour;
    std::array<Floats, 3> toward;  // weighted by brightness
    Floats by_day;                 // brightness
  };
  struct TileLamps {
    std::optional<Int2> tile;
    std::vector<Lamp> lamps;
  };

  const std::vector<Lamp>& lamps_in(Int2 tile);
  void add(const Lamp& lamp, Vec2 corner);
  void survey(Vec2 corner);
  bool is_needed(const Sight& sight);
  void encode();
  void bake(Int2 tile);
  bool bake_round(const Sight& sight);
  void work_toward(Int2 tile);

  gpu::Device* device_;
  const World* world_;
  bool is_hilly_;
  std::unique_ptr<gpu::Texture> texture_;
  std::vector<Source> sources_;
  std::vector<std::optional<Int2>> baked_;  // a ring of tiles, as the texture holds them
  std::vector<TileLamps> lamps_;            // a wider ring
  std::vector<Sum> sums_;
  std::vector<Ints> texels_;
  std::vector<Floats> ground_m_;  // under each column of the tile that is being baked
  std::optional<Int2> eye_tile_;
  bool is_by_tunnel_ = false;  // of that tile
  int frames_waited_ = 0;
};

}  // namespace lowbeam
