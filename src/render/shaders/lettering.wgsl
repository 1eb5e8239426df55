// Signs and number plates, blended over the boards they are on.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "model.wgsl"

@group(0) @binding(18) var letters: texture_2d<f32>;
@group(0) @binding(19) var letter_sampler: sampler;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(perspective, centroid) colour: vec3f,
}

@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  let position = placed(vertex);
  let albedo = albedo_of(vertex);
  let lit = light_surface(matte(position, rotate(vertex.rotation, vertex.normal), albedo));
  let clip = to_clip(position * 0.998);  // clear of the board at any distance
  let veil = veil_at_vertex(position, clip);
  let glow = albedo * (glow_of(vertex, frame.weather.z) * glow_through_fog(length(position)));
  return Varyings(clip, vertex.uv, lit * veil.kept + glow + veil.added);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  return vec4f(in.colour, 1.0) * textureSample(letters, letter_sampler, in.uv).r;
}
