// Trunks, boulders, posts and buildings.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "materials.wgsl"
#include "model.wgsl"
#include "rooms.wgsl"

// Finish in site.hpp.
const PAINT = 0;
const BARK = 1;
const ROOM = 8;
const SHOP = 9;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) @interpolate(perspective, centroid) colour: vec4f,
  @location(4) @interpolate(flat) skin: vec3f,  // finish, glow, detail
}

@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  let position = placed(vertex);
  return Varyings(to_clip(position), position, rotate(vertex.rotation, vertex.normal), vertex.uv,
                  vec4f(albedo_of(vertex), vertex.colour.a),
                  vec3f(vertex.skin.x, glow_of(vertex, frame.weather.z), vertex.skin.z));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let finish = byte_of(in.skin.x);
  let is_textured = finish != PAINT && finish <= CONCRETE;
  let repeats_a_metre = select(0.5, 1.0, finish == BARK);
  let grain = textureSample(material_maps, material_sampler, in.uv * repeats_a_metre,
                            select(CONCRETE, finish, is_textured));
  let normal = normalize(in.normal);
  // Every textured thing has v running uphill.
  let across = normalize(vec3f(normal.z, 0.0, 1e-4 - normal.x));
  let uphill = cross(normal, across);
  let strength = select(0.15, 1.0, is_textured);
  let bumped = normalize(normal + (across * (grain.g - 0.5) + uphill * (grain.b - 0.5)) *
                         (2.4 * strength));

  var surface = matte(in.position, bumped,
                      in.colour.rgb * mix(1.0, grain.r * 2.0, 0.2 + 0.8 * strength));
  surface.openness = in.colour.a;

  var glow = in.colour.rgb * in.skin.y;
  surface.albedo *= select(1.0 - 0.3 * frame.weather.y, 0.5, finish > CONCRETE);
  if finish == ROOM || finish == SHOP {
    surface.albedo *= 0.04;
    surface.roughness = 0.22;
    surface.normal = normal;
    glow += frame.sky_light.rgb * (0.12 * frame.weather.w);
    let ray = vec3f(dot(-surface.to_eye, across), -surface.to_eye.y, dot(surface.to_eye, normal));
    glow *= room_behind(in.uv, ray, u32(byte_of(in.skin.z)), finish == SHOP);
    glow += sky_colour(reflect(-surface.to_eye, normal)) *
            (0.1 + 0.6 * square(square(1.0 - ray.z)));
  }
  return through_fog(light_surface(surface), glow, in.position, in.pixel.xy);
}
