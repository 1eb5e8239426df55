// What is blended over the player's car: its glass, and the letters of its plates.
#include "car_pieces.wgsl"

@group(0) @binding(18) var letters: texture_2d<f32>;
@group(0) @binding(19) var letter_sampler: sampler;

const SPOKES = 27.0;

// A web of cracks about the origin of `place`, which is in metres, and white where it was struck.
fn crazing(place: vec2f, pixel_m: f32) -> f32 {
  let radius_m = length(place) + 1e-4;
  let wander = noise_at(place * 0.6).rg - 0.5;
  let around = (atan2(place.y, place.x) / (2.0 * PI) + 0.5) * SPOKES + wander.x * 1.3;
  let between = fract(around) - 0.5;
  let sector = unpack4x8unorm(scramble(u32(floor(around) + SPOKES) % u32(SPOKES) + 1u));
  let ring = sqrt(radius_m) * (10.0 + 9.0 * sector.x) + between * (sector.y - 0.5) * 1.5;
  let to_spoke_m = (0.5 - abs(between)) * radius_m * (2.0 * PI / SPOKES);
  let to_ring_m = (fract(ring) - 0.5) * sqrt(radius_m) * 0.17;
  let cracks = max(band(to_spoke_m, 0.0014, pixel_m),
                   band(to_ring_m, 0.0011, pixel_m) * ramp(0.9, 0.3, radius_m));
  return saturate(cracks * 0.9 + 0.06 + 0.7 * square(ramp(0.3, 0.0, radius_m + wander.y * 0.3)));
}

@fragment
fn fragment_main(given: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
  var in = given;
  let ink = textureSample(letters, letter_sampler, in.uv).r;
  let pixel_m = length(fwidth(in.uv)) * 0.7 + 1e-5;
  in.normal = vec4f(select(-in.normal.xyz, in.normal.xyz, is_front), in.normal.w);
  let slant = 1.0 - abs(dot(normalize(in.normal.xyz), normalize(in.position)));
  var opacity = select(0.25, mix(0.68, 0.96, slant * slant), is_front);
  if in.finish == GLASS && in.harm.w > 0.0 {
    let cracks = crazing(in.uv, pixel_m);
    in.colour = vec4f(vec3f(0.55, 0.65, 0.65) * cracks, 0.0);
    opacity = mix(opacity, 1.0, cracks);
  }
  let colour = shade_car(in);
  if in.finish == LETTER {
    return vec4f(colour, 1.0) * ink;
  }
  // What is behind the glass has its own fog already.
  return vec4f((colour - in.veil.rgb) * select(0.3, 1.0, is_front) + in.veil.rgb * opacity, opacity);
}
