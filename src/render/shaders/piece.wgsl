// The kit's pieces. Each dwindles to nothing toward the end of its range, so that none pops.
#include "masonry.wgsl"

const GLOW = 7;  // Finish in site.hpp

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) @interpolate(flat) colour: vec4f,  // a: glow
  @location(4) @interpolate(flat) finish: i32,
  @location(5) @interpolate(perspective, centroid) veil: vec4f,
}

// The first five are Vertex in mesh.hpp. The way it faces is in the last two's w.
@vertex
fn vertex_main(@location(0) corner: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f,
               @location(3) colour: vec4f, @location(4) skin: vec4f, @location(5) place: vec4f,
               @location(6) scale: vec4f, @location(7) tint: vec4f) -> Varyings {
  let anchor = place.xyz - frame.eye.xyz;
  let gone_m = place.w * frame.street_glow.w * 0.96 - 1.0;
  // A ledge, a pipe or a cable keeps its length and only thins.
  let is_long = step(max(scale.yzx, scale.zxy) * 5.0, scale.xyz);
  let local = corner * scale.xyz * max(is_long, vec3f(ease(gone_m, gone_m * 0.65, length(anchor))));
  let turn = mat3x3f(tint.w, 0.0, -scale.w, 0.0, 1.0, 0.0, scale.w, 0.0, tint.w);
  let position = anchor + turn * local;
  let flat_uv = select(vec2f(select(local.x, local.z, abs(normal.x) > 0.7), local.y), local.xz, abs(normal.y) > 0.9);
  let own = colour.rgb * colour.rgb * mix(vec3f(1.0), tint.rgb, skin.z * 255.0);
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  let glow = square(skin.y) * 32.0 * frame.weather.z * glow_through_fog(length(position));
  return Varyings(clip, position, turn * (normal / scale.xyz), flat_uv * 0.5, vec4f(own, glow),
                  i32(skin.x * 255.0 + 0.5), vec4f(veil.added, veil.kept));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let is_textured = in.finish > 0 && in.finish <= CONCRETE;
  let grain = textureSample(material_maps, material_sampler, in.uv, select(CONCRETE, in.finish, is_textured));
  let normal = normalize(in.normal);
  var surface = matte(in.position, normal, city_albedo(in.colour.rgb) * (grain.r * 2.0));
  surface.openness = city_openness(in.position) * (0.85 + 0.45 * normal.y);
  surface.roughness = 0.7 - 0.28 * frame.weather.y;
  let facing = dot(normal, surface.to_eye);
  let sheen = frame.horizon.rgb * (frame.weather.y * saturate(normal.y) * (0.05 + 0.3 * square(square(1.0 - facing))));
  let glow = select(in.colour.rgb * (in.colour.a * (0.2 + 0.8 * square(facing * facing))),
                    through_paper(in.colour, facing), in.finish == GLOW);
  return vec4f(min((light_surface(surface) + sheen) * in.veil.a + glow, vec3f(BRIGHTEST)) + in.veil.rgb, 1.0);
}
