#include "far_land.wgsl"

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(perspective, centroid) colour: vec3f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) instance: vec4f) -> Varyings {
  let corner = vec2u(index % (FAR_PATCH_CELLS + 1u), index / (FAR_PATCH_CELLS + 1u));
  let land = far_land(instance, corner);
  let spot = (instance.xy + vec2f(corner)) * FAR_CELL_M;
  var position = vec3f(spot.x, land.x, spot.y) - frame.eye.xyz;
  position.y -= 25.0 * ramp(frame.fog.w, frame.fog.w * 0.5,
                            length(position.xz));  // under the tiles

  let open_land = mix(vec3f(0.085, 0.115, 0.04), vec3f(0.15, 0.14, 0.125),
                      ease(0.5, 0.8, length(land.yz)));
  let albedo = mix(open_land, vec3f(0.025, 0.042, 0.02), far_woods(spot, land)) *
               (0.6 + 0.8 * noise_at(spot / 410.0).g);
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, lit_from_afar(position, normalize(vec3f(land.y, 1.0, land.z)), albedo) *
                  veil.kept + veil.added);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  return vec4f(in.colour, 1.0);
}
