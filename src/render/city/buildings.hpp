#pragma once

#include <optional>

#include "render/city/lamp_field.hpp"
#include "render/city/vantage.hpp"
#include "render/city/wardrobe.hpp"
#include "render/lettering.hpp"

namespace lowbeam {

// A city's buildings and signs. Its choice of them stays on the GPU while its vantage holds.
class BuildingDrawer {
 public:
  BuildingDrawer(const World& world, Stage& stage, Signwriter& signwriter, LampField& lamp_field);
  BuildingDrawer(const BuildingDrawer&) = delete;
  BuildingDrawer& operator=(const BuildingDrawer&) = delete;
  ~BuildingDrawer() = default;

  // Before the city's other parts, to which it lends its occlusion and its proxies' batches.
  void gather(Sight& sight, FrameUniforms& frame);
  const Vantage& vantage() const { return vantage_; }

  const CullCount& count() const { return count_; }

 private:
  // Round all that belongs to a building, or to a tile's buildings.
  struct Bounds {
    Rectangle area;
    float bottom_m = 0;
    float top_m = 0;

    Vec3 centre() const { return at_height(area.centre, (bottom_m + top_m) / 2); }
    float radius_m() const { return length(Vec3{area.half_m, (top_m - bottom_m) / 2}); }
  };

  static Bounds bounds_round(const Building& building);
  void choose(const Sight& sight);
  const Bounds* bounds_of_tile(Int2 tile) const;
  void list_tile(Int2 tile, const Frustum& view);
  void consider(const Building& building, float beyond_m, const Frustum& view);
  bool wear(const Building& building, Attire attire, float hidden_to_m);
  void draw_occluder(const Building& building, float hidden_to_m);
  void add_proxies(const Sight& sight);
  void add_piece_proxies(const Sight& sight, std::span<const Garment> garments, Batch& batch,
                         float smallest_m);

  const World* world_;
  const City* city_;
  std::array<Batch*, Garment::kinds> batches_{};
  std::vector<PieceBounds> kit_bounds_;
  Wardrobe wardrobe_;
  Vantage vantage_;
  Int2 tiles_;
  std::vector<std::optional<Bounds>> tile_bounds_;
  std::array<Batch*, 3> proxies_;

  std::vector<std::pair<float, const Building*>> candidates_;
  CullCount count_;
};

}  // namespace lowbeam
