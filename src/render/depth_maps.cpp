#include "render/depth_maps.hpp"

namespace lowbeam {

// What a headlamp shadows is mostly upright, so detail across matters more than detail up.
DepthMaps::DepthMaps(gpu::Device& device, const Tier& tier)
    : beam_px_(std::min(tier.beam_shadow_px, device.info().max_texture_px / 2) / Int2{1, 2}) {
  const auto create = [&](Int2 size, gpu::Sampling sampling, int layers = 1) {
    return device.create_texture({.size = size,
                                  .format = gpu::Format::Depth16,
                                  .sampling = sampling,
                                  .layers = layers,
                                  .drawn_to = true});
  };
  const int cascade_px = cascade_px_on(device, tier);
  beams_ = create(beam_px_ * Int2{2, 1}, gpu::Sampling::Compare);
  cascades_ = create(Int2{cascade_px}, gpu::Sampling::Compare, std::max(2, tier.cascades));
  car_shadow_ = create(Int2{std::max(1, cascade_px / 8)}, gpu::Sampling::Compare);
  cover_ = create(Int2{cover_px}, gpu::Sampling::Texels);
}

void DepthMaps::bind(gpu::Device& device, const UniformBuffer& uniforms, const gpu::Texture& leaves,
                     const gpu::Texture& quads) {
  for (size_t map = 0; map < depth_map_count; ++map) {
    bindings_[map] = device.create_bindings(
        caster_slots, std::array{uniforms.bind(uniforms.values().projections[map].matrix),
                                 gpu::Binding{&leaves}, gpu::Binding{&quads}});
  }
}

void DepthMaps::add_passes(const Plan& plan, const DrawLists& lists,
                           std::vector<gpu::Pass>& passes) {
  for (std::vector<gpu::Draw>& draws : draws_) draws.clear();
  const auto add = [&](size_t map, Seen viewer, const gpu::Texture& target, std::string_view name,
                       size_t layer = 0) {
    lists.add_to(draws_[map], viewer, *bindings_[map]);
    passes.push_back({.name = name,
                      .depth = &target,
                      .draws = draws_[map],
                      .depth_layer = static_cast<int>(layer)});
  };
  if (plan.beams) {
    for (int lamp = 0; lamp < 2; ++lamp) {
      lists.add_to(draws_[0], Seen::ByBeams, *bindings_[lamp],
                   {Int2{lamp, 0} * beam_px_, beam_px_});
    }
    passes.push_back({.name = "shadows", .depth = beams_.get(), .draws = draws_[0]});
  }
  for (size_t i = 0; i < max_cascades; ++i) {
    if (plan.cascades[i]) add(first_cascade_map + i, Seen::BySun, *cascades_, "shadows", i);
  }
  if (plan.car_shadow) add(car_shadow_map, Seen::ByCarShadow, *car_shadow_, "shadows");
  if (plan.cover) add(cover_map, Seen::ByRain, *cover_, "cover");
}

}  // namespace lowbeam
