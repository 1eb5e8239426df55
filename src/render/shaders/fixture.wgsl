// What stands on a city's ground and is no building: decks, piers, quays, cranes and furniture.
#include "lighting.wgsl"
#include "lines.wgsl"
#include "materials.wgsl"
#include "quads.wgsl"
#include "tunnel.wgsl"

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) @interpolate(perspective, centroid) uv: vec3f,  // z: openness
  @location(3) @interpolate(flat) colour: vec4f,               // a: its glow
  @location(4) @interpolate(flat) fabric: f32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, fixture: Fixture) -> Varyings {
  let corner = pooled_corner(fixture.place.w, index);
  let position = placed_in(fixture, corner.position, frame.eye.xyz);
  let awake = select(frame.sky_light.w, max(frame.sky_light.w, 0.3), corner.fabric >= BURNING);
  return Varyings(to_clip(position), position,
                  rotate(fixture.rotation, normalize(corner.normal / fixture.size.xyz)),
                  vec3f(corner.uv, corner.openness),
                  vec4f(corner.colour * select(vec3f(1.0), fixture.tint.rgb, corner.tinted),
                        corner.glow * awake),
                  f32(corner.fabric));
}

// Rows of cans on a bright back.
fn shelves(uv: vec2f, pixel: vec2f) -> vec3f {
  let counts = vec2f(7.0, 4.0);
  let p = uv * counts;
  let can = stripes(p.x - 0.5, 0.66, pixel.x * counts.x) * stripes(p.y - 0.52, 0.56, pixel.y * counts.y);
  let label = unpack4x8unorm(hash_cell(vec2i(floor(p)))).rgb;
  let shelf = stripes(p.y - 0.12, 0.16, pixel.y * counts.y);
  return mix(vec3f(1.0), label * label * 0.6, can) * (1.0 - 0.9 * shelf);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let fabric = u32(in.fabric + 0.5);
  let uv = in.uv.xy;
  let pixel = fwidth(uv) + 0.001;
  let grain = textureSample(material_maps, material_sampler, uv * select(0.4, 0.25, fabric == STONE),
                            select(select(CONCRETE, 1, fabric == TRUNK), RUBBLE, fabric == STONE));
  // Rain draws the dirt downward.
  let dirt = textureSample(noise_map, noise_sampler, uv * vec2f(0.11, 0.017) + (in.position.xz + frame.eye.xz) * 0.01);

  var surface = matte(in.position, normalize(in.normal), in.colour.rgb);
  surface.openness = in.uv.z;
  var glow = in.colour.rgb * in.colour.a;
  let wetness = frame.weather.y * in.uv.z;
  if fabric == CAST_CONCRETE || fabric == TRUNK {
    let joint = stripes(uv.x / 6.0, 0.008, pixel.x / 6.0);
    surface.albedo *= grain.r * 2.0 * (0.45 + 0.75 * ramp(0.25, 0.65, dirt.r)) * (1.0 - 0.7 * joint) *
                      (1.0 - 0.35 * wetness);
  } else if fabric == STONE {
    surface.albedo *= grain.r * 2.0 * (0.6 + 0.8 * dirt.r) * (1.0 - 0.35 * wetness);
  } else if fabric == TILES {
    let grout = max(stripes(uv.x / 1.2, 0.025, pixel.x / 1.2), stripes(uv.y / 0.6, 0.04, pixel.y / 0.6));
    surface.albedo *= (0.6 + 0.7 * dirt.r) * (1.0 - 0.7 * grout);
    surface.roughness = 0.35;
  } else if fabric == RIBS {
    // On a container, uv is from the middle of a side: it has rails, and a line's name.
    let fold = max(stripes(uv.x / 0.28, 0.4, pixel.x / 0.28), line_cover(abs(uv.y) - 1.25, 0.1, pixel.y));
    let name = line_cover(uv.x - 3.0, 1.9, pixel.x) * line_cover(uv.y - 0.35, 0.32, pixel.y) *
               stripes(uv.x / 0.63, 0.7, pixel.x / 0.63);
    surface.albedo = mix(surface.albedo, vec3f(0.45), name * step(0.4, fract(in.colour.r * 97.0)));
    surface.albedo = mix(surface.albedo, vec3f(0.09, 0.04, 0.02), ramp(0.58, 0.75, dirt.g)) *
                     (1.15 - 0.5 * fold) * (0.6 + 0.8 * dirt.r);
    surface.roughness = 0.55;
  } else if fabric == STRIPES {
    let dark = stripes((uv.x + uv.y) / 0.5, 0.5, (pixel.x + pixel.y) / 0.5);
    surface.albedo *= 1.0 - 0.96 * dark;
    glow *= 1.0 - dark;
  } else if fabric == PAPER {
    glow = through_paper(in.colour, dot(surface.normal, surface.to_eye));
  } else if fabric == SHELVES {
    glow *= shelves(uv, pixel);
    surface.albedo *= 0.1;
  } else {
    surface.albedo *= 0.7 + 0.6 * dirt.r;
    surface.roughness = select(0.5, 0.4, fabric == STEEL) - 0.15 * wetness;
    surface.reflectance = vec3f(select(0.04, 0.12, fabric == STEEL));
  }
  return through_fog_or_tunnel(light_surface(surface), glow, surface.albedo, in.uv.z, in.position,
                               in.pixel.xy);
}
