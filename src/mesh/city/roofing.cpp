#include "mesh/city/mason.hpp"
#include "mesh/city/roof_plan.hpp"

namespace lowbeam {
namespace {

constexpr float roof_depth_m = 0.16f;

// Joins each wall of one outline to the same wall of another. It faces outward if it rises, and up
// if it draws in.
void add_band(Quads& quads, const Rings& lower, float lower_m, const Rings& upper, float upper_m,
              const Finishing& finishing, float openness = 1) {
  for (size_t r = 0; r < lower.size(); ++r) {
    for (size_t i = 0; i < lower[r].size(); ++i) {
      const size_t next = (i + 1) % lower[r].size();
      add_sheet(quads,
                {at_height(lower[r][i], lower_m), at_height(lower[r][next], lower_m),
                 at_height(upper[r][next], upper_m), at_height(upper[r][i], upper_m)},
                finishing, Vec2{0}, openness);
    }
  }
}

void add_deck(const Mason& mason, const Rings& rings, float height_m, Vec3 colour) {
  const Rectangle& frame = mason.edifice.frame;
  for (const std::array<Vec2, 4>& piece : fill(rings, frame.forward)) {
    std::array<Corner, 4> corners;
    std::ranges::transform(piece, corners.begin(), [&](Vec2 point) {
      const Vec2 offset = point - frame.centre;
      return Corner{at_height(point, height_m),
                    {dot(offset, frame.forward), turn_between(frame.forward, offset)}};
    });
    add_quad(mason.mesh.quads, corners, {Fabric::Decking, colour});
  }
}

// Stair heads and plant, which break the skyline.
void clutter_deck(const Mason& mason, float height_m, Random& random) {
  const Edifice& edifice = mason.edifice;
  const Rectangle& frame = edifice.frame;
  const int count =
      std::min(static_cast<int>(area_of(edifice.outline) / 130), mason.is_near() ? 6 : 1);
  for (int i = 0; i < count; ++i) {
    const Vec2 spot = point_on(frame, (random.in_unit_square() - 0.5f) * frame.half_m * 1.4f);
    const Vec3 half_m =
        (i == 0 ? Vec3{2.2f, 2.9f, 1.7f} : Vec3{1.1f, 1.3f, 0.7f}) * random.between(0.8f, 1.3f);
    if (edge_distance(edifice.outline, spot) > -half_m.x - 1.5f) continue;
    add_box(mason.mesh.quads, {spot, spot + frame.forward}, {-half_m.x, height_m, -half_m.z},
            {half_m.x, height_m + half_m.y, half_m.z},
            i == 0 ? Finishing{Fabric::Render, mason.look.wall}
                   : Finishing{Fabric::Sheeting, Vec3{0.4f}},
            faces_of::block);
  }
}

void add_flat_roof(const Mason& mason) {
  constexpr std::array<Vec3, 4> decks{
      {{0.3f, 0.29f, 0.27f}, {0.17f, 0.17f, 0.18f}, {0.36f, 0.22f, 0.15f}, {0.4f, 0.38f, 0.33f}}};
  const Edifice& edifice = mason.edifice;
  Random random{hash_pair(edifice.seed, 2)};
  const Vec3 colour = one_of(decks, random);
  const float eaves_m = edifice.eaves_m();
  Quads& quads = mason.mesh.quads;
  add_deck(mason, edifice.outline, eaves_m, colour);
  if (mason.level > 3) return;
  if (edifice.kind < BuildingKind::Barn) clutter_deck(mason, eaves_m, random);
  if (mason.level > 2) return;
  const float top_m = eaves_m + (edifice.kind < BuildingKind::Barn ? 0.85f : 0.3f);
  const Rings outer = outset(edifice.outline, mason.look.glazing >= Glazing::Wide ? 0.15f : 0.4f);
  const Rings inner = outset(edifice.outline, -0.2f);
  add_band(quads, outer, eaves_m + 0.2f, outer, top_m, mason.trim());
  add_band(quads, edifice.outline, eaves_m - 0.15f, outer, eaves_m + 0.2f, mason.trim(), 0.7f);
  add_band(quads, outer, top_m, inner, top_m, mason.trim());
  add_band(quads, inner, top_m, inner, eaves_m, mason.trim(), 0.7f);
}

class Pitch {
 public:
  Pitch(const Mason& mason, float overhang_m) : mason_(&mason), overhang_m_(overhang_m) {}

  float height_at(float run_m) const {
    const Edifice& edifice = mason_->edifice;
    return edifice.eaves_m() + roof_depth_m + (run_m - overhang_m_) * edifice.pitch;
  }
  Vec3 placed(Vec3 corner) const { return {corner.x, height_at(corner.y), corner.z}; }

  void add_slope(const Slope& slope, bool reaches_ridge) const;
  void add_gable(const Slope& gable) const;
  void add_dormers(const Slope& slope) const;
  void add_chimneys(const RoofPlan& plan) const;

 private:
  // The board along a free edge, from left to right as it is seen.
  void add_edge(Vec3 from, Vec3 to) const {
    const Vec3 drop = up_axis * roof_depth_m;
    add_sheet(mason_->mesh.quads, {from - drop, to - drop, to, from}, mason_->trim());
  }

  const Mason* mason_;
  float overhang_m_;
};

// Its pattern is its outline, so that the shader can lay caps along the hips and the ridge.
void Pitch::add_slope(const Slope& slope, bool reaches_ridge) const {
  std::array<Vec3, 4> corners{};
  std::ranges::transform(slope.corners, corners.begin(), [this](Vec3 at) { return placed(at); });
  const auto& [left, right, head_right, head_left] = corners;
  const Vec3 along = at_height(left_of(slope.out), 0);
  const float run_m = slope.corners[3].y - slope.corners[0].y;
  const float height_m = run_m * length(Vec2{1, mason_->edifice.pitch});
  if (run_m < 0.005f) return;
  Quads& quads = mason_->mesh.quads;
  add_sheet(quads, corners,
            {.fabric = mason_->look.roofing,
             .colour = mason_->look.roof,
             .pattern = {dot(head_left - left, along) / height_m,
                         dot(head_right - right, along) / height_m, distance(left, right),
                         reaches_ridge ? height_m : 1e4f}});
  const bool has_eaves = slope.corners[0].y == 0;
  if (mason_->is_near() && has_eaves) add_edge(left, right);
  if (mason_->level > 0 || (!has_eaves && mason_->edifice.roof != RoofShape::Gabled)) return;
  const Vec3 drop = up_axis * roof_depth_m;
  add_sheet(quads, {right - drop, left - drop, head_left - drop, head_right - drop},
            {Fabric::Render, mason_->look.stone * 0.75f}, Vec2{0}, 0.7f);
}

void Pitch::add_gable(const Slope& gable) const {
  const Vec3 left = placed(gable.corners[0]);
  const Vec3 right = placed(gable.corners[1]);
  const Vec3 apex = placed(gable.corners[2]);
  if (mason_->is_near()) {
    add_edge(left, apex);
    add_edge(apex, right);
  }
  const Side side(on_map(left), on_map(right));
  const Look& look = mason_->look;
  const float eaves_m = mason_->edifice.eaves_m();
  const float width_m = side.width_m - 2 * overhang_m_;
  const Vec3 peak = apex - at_height(side.out * overhang_m_, roof_depth_m * 0.5f);
  const bool has_loft =
      peak.y - eaves_m > 2.3f && look.glazing != Glazing::None && look.glazing < Glazing::Lancet;
  const Bays loft{.count = 1, .width_m = width_m, .storeys = 1, .storey_m = 1.8f};
  const Vec2 ends_m{overhang_m_ - 0.1f, side.width_m - overhang_m_ + 0.1f};
  add_sheet(mason_->mesh.quads,
            {side.at({ends_m.x, eaves_m, -overhang_m_}), side.at({ends_m.y, eaves_m, -overhang_m_}),
             peak, peak},
            mason_->walling(look.cladding, look.wall, has_loft ? Glazing::Sash : Glazing::None,
                            has_loft ? loft : Bays{}),
            {-0.1f, has_loft ? 0 : 4});
}

// A row of small gables, on a roof that is steep enough to live under.
void Pitch::add_dormers(const Slope& slope) const {
  constexpr Vec3 size_m{1.3f, 1.5f, 0.45f};  // its width, its walls' height and its roof's
  constexpr float foot_run_m = 1.2f;
  const Edifice& edifice = mason_->edifice;
  const float depth_m = (size_m.y + size_m.z) / edifice.pitch;
  if (edifice.kind > BuildingKind::Hall || edifice.pitch < 0.62f || edifice.seed % 3 == 0 ||
      slope.corners[0].y > 0 || slope.corners[3].y < foot_run_m + depth_m) {
    return;
  }
  const auto at_back = [&](size_t foot, size_t head) {
    const float share = (foot_run_m + depth_m) / slope.corners[head].y;
    return on_map(mix(slope.corners[foot], slope.corners[head], share)) + slope.out * depth_m;
  };
  if (distance(at_back(0, 3), at_back(1, 2)) < 4) return;
  const Side side(at_back(0, 3), at_back(1, 2));
  const int count = std::min(static_cast<int>(side.width_m / 4), 8);
  const Look& look = mason_->look;
  Quads& quads = mason_->mesh.quads;
  for (int i = 0; i < count; ++i) {
    const auto at = [&](float across, float y_m, float z_m) {
      return side.at({side.width_m * ratio(2 * i + 1, 2 * count) + across * size_m.x / 2,
                      height_at(foot_run_m) + y_m, z_m});
    };
    const Bays window{.count = 1, .width_m = 2.2f, .storeys = 1, .storey_m = 1.9f};
    add_sheet(quads, {at(-1, 0, 0), at(1, 0, 0), at(1, size_m.y, 0), at(-1, size_m.y, 0)},
              mason_->walling(Cladding::Plaster, look.stone, Glazing::Sash, window), {0.45f, 0.2f});
    const Vec3 peak = at(0, size_m.y + size_m.z, 0);
    add_sheet(quads, {at(-1, size_m.y, 0), at(1, size_m.y, 0), peak, peak}, mason_->trim());
    for (const float hand : {-1.0f, 1.0f}) {
      const auto add_outward = [&](std::array<Vec3, 4> corners, const Finishing& finishing) {
        if (hand < 0) corners = {corners[1], corners[0], corners[3], corners[2]};
        add_sheet(quads, corners, finishing);
      };
      add_outward({at(hand, 0, 0), at(hand, 0, -depth_m), at(hand, size_m.y, -depth_m),
                   at(hand, size_m.y, 0)},
                  {Fabric::Render, look.roof * 0.8f});
      add_outward(
          {at(hand * 1.2f, size_m.y - 0.06f, 0.15f), at(hand * 1.2f, size_m.y - 0.06f, -depth_m),
           at(0, size_m.y + size_m.z + 0.03f, -depth_m), at(0, size_m.y + size_m.z + 0.03f, 0.15f)},
          {.fabric = look.roofing, .colour = look.roof, .pattern = {0, 0, 0, 1e4f}});
    }
  }
}

void Pitch::add_chimneys(const RoofPlan& plan) const {
  const Edifice& edifice = mason_->edifice;
  if (edifice.kind > BuildingKind::Shop || mason_->level > 2) return;
  Random random{hash_pair(edifice.seed, 3)};
  int wanted = 1 + static_cast<int>(std::min(area_of(edifice.outline) / 110, 4.0f));
  for (const Slope& slope : plan.slopes) {
    const auto& [left, right, head_right, head_left] = slope.corners;
    if (slope.is_gable || head_left.y - left.y < 2 || distance(left, right) < 6) continue;
    if (wanted-- == 0) return;
    const float share = random.chance(0.5f) ? 0.14f : 0.86f;
    const Vec3 foot =
        placed(mix(mix(left, right, share), mix(head_left, head_right, share), 0.78f));
    const Side side(on_map(foot), on_map(foot) + left_of(slope.out));
    const float top_m = foot.y + 1.1f + 0.7f * edifice.pitch;
    const Look& look = mason_->look;
    const bool is_brick = look.cladding == Cladding::Boards;
    Quads& quads = mason_->mesh.quads;
    add_box(quads, side, {-0.3f, foot.y - 0.6f, -0.42f}, {0.3f, top_m, 0.42f},
            is_brick ? mason_->walling(Cladding::Brick, {0.3f, 0.12f, 0.07f})
                     : mason_->walling(look.cladding, look.wall * 0.9f),
            mason_->is_near() ? faces_of::post : faces_of::block);
    if (!mason_->is_near()) continue;
    add_box(quads, side, {-0.39f, top_m, -0.51f}, {0.39f, top_m + 0.1f, 0.51f}, mason_->trim(),
            faces_of::block | faces_of::bottom);
    add_box(quads, side, {-0.12f, top_m, -0.28f}, {0.12f, top_m + 0.42f, 0.28f},
            {Fabric::Render, {0.3f, 0.11f, 0.05f}}, faces_of::block);
  }
}

bool add_pitched_roof(const Mason& mason) {
  const Edifice& edifice = mason.edifice;
  const float overhang_m =
      edifice.kind == BuildingKind::Shed || edifice.pitch > 1.2f ? 0.25f : 0.5f;
  const float run_m = edifice.most_rise_m / edifice.pitch + overhang_m + 0.1f;
  const std::optional<RoofPlan> plan =
      plan_roof(outset(edifice.outline, overhang_m), run_m, edifice.roof == RoofShape::Gabled);
  if (!plan) return false;
  const Pitch pitch(mason, overhang_m);
  for (const Slope& slope : plan->slopes) {
    const auto carries_on = [&](const Slope& other) {
      return other.corners[0].y == slope.corners[3].y && dot(other.out, slope.out) > 0.999f &&
             std::abs(dot(on_map(other.corners[0] - slope.corners[3]), slope.out)) < 0.1f;
    };
    if (slope.is_gable) {
      pitch.add_gable(slope);
    } else {
      pitch.add_slope(slope, std::ranges::none_of(plan->slopes, carries_on));
      if (mason.is_near()) pitch.add_dormers(slope);
    }
  }
  add_deck(mason, plan->top, pitch.height_at(run_m), mix(mason.look.roof, Vec3{0.25f}, 0.6f));
  pitch.add_chimneys(*plan);
  return true;
}

}  // namespace

void add_roof(const Mason& mason) {
  if (mason.edifice.roof == RoofShape::Flat || !add_pitched_roof(mason)) add_flat_roof(mason);
}

}  // namespace lowbeam
