// Cables, stays and strips of light. Under a pixel wide they would break up, so they are drawn
// wider and as much fainter.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "lines.wgsl"
#include "quads.wgsl"

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) across: vec3f,  // metres from its middle; its radius; a pixel's width
  @location(1) @interpolate(perspective, centroid) colour: vec3f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, fixture: Fixture) -> Varyings {
  let corner = pooled_corner(fixture.place.w, index);
  let middle = placed_in(fixture, corner.position, frame.eye.xyz);
  let along = rotate(fixture.rotation, corner.normal * fixture.size.xyz);
  let pixel_m = length(middle) * frame.screen.z;
  let offset_m = corner.uv.x + sign(corner.uv.x) * pixel_m * 0.7;
  let clip = to_clip(middle + normalize(cross(middle, along)) * offset_m);

  var surface = matte(middle, vec3f(0.0, 1.0, 0.0), corner.colour);
  surface.translucency = 0.5;
  let veil = veil_at_vertex(middle, clip);
  let glow = corner.colour * (corner.glow * frame.sky_light.w * glow_through_fog(length(middle)));
  // What shines is grey steel when it does not.
  surface.albedo = select(surface.albedo, vec3f(0.4), corner.glow > 0.0);
  return Varyings(clip, vec3f(offset_m, abs(corner.uv.x), pixel_m * 1.4),
                  light_surface(surface) * veil.kept + veil.added + glow);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  return vec4f(in.colour, 1.0) * line_cover(in.across.x, in.across.y, in.across.z);
}
