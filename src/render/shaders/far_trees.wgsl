// Cards scattered over the far land. With distance a cell keeps fewer, and they widen to make up.
#include "corners.wgsl"
#include "far_land.wgsl"
#include "leaves.wgsl"

const FIRST_PORTRAIT = 4.0;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) instance: vec4f) -> Varyings {
  let card = index / 4u;
  let cell = vec2u(card % FAR_PATCH_CELLS, card / FAR_PATCH_CELLS % FAR_PATCH_CELLS);
  let rank = card / (FAR_PATCH_CELLS * FAR_PATCH_CELLS);
  let own = unpack4x8unorm(scramble(hash_cell(vec2i(instance.xy) + vec2i(cell)) + rank));
  let land = mix(mix(far_land(instance, cell), far_land(instance, cell + vec2u(1u, 0u)), own.x),
                 mix(far_land(instance, cell + vec2u(0u, 1u)), far_land(instance, cell + 1u),
                     own.x), own.y);
  let spot = (instance.xy + vec2f(cell) + own.xy) * FAR_CELL_M;
  let foot = vec3f(spot.x, land.x, spot.y) - frame.eye.xyz;

  let distance_m = length(foot.xz);
  let kept = mix(6.0, 2.0, ramp(500.0, 1500.0, distance_m));
  let presence = saturate(kept - f32(rank)) * ease(frame.fog.w * 0.8, frame.fog.w, distance_m) *
                 step(own.w, far_woods(spot, land)) * step(10.0, land.w);
  let height_m = (17.0 + 11.0 * own.z) * presence;
  let uv = quad_corner(index % 4u);
  let across = vec3f(-foot.z, 0.0, foot.x) / distance_m * (uv.x - 0.5);
  let position = foot + across * (height_m * 0.5 * sqrt(6.0 / kept)) +
                 vec3f(0.0, (uv.y - mix(0.55, 0.15, kept / 6.0)) * height_m, 0.0);

  let normal = normalize(vec3f(land.y, 1.0, land.z) + across - foot / distance_m * 0.4);
  let light = lit_from_afar(position, normal,
                            vec3f(0.05, 0.085, 0.036) * (0.45 + 0.5 * uv.y + 0.4 * own.w));
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, vec3f(uv, FIRST_PORTRAIT + min(floor(own.w * 4.0), 2.0)), light * veil.kept,
                  veil.added);
}
