// Skid marks, smoke, glass chips, sparks and flames: a quad each, lit at its corners.
#include "corners.wgsl"
#include "fog.wgsl"
#include "lighting.wgsl"

// Shape in traces.cpp.
const MARK = 0;
const PUFF = 1;
const CHIP = 2;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(perspective, centroid) offset: vec4f,  // z: over the road; w: a seed
  @location(1) @interpolate(perspective, centroid) colour: vec4f,  // a: opacity
  @location(2) @interpolate(flat) shape: i32,
}

// `start.w` is half its width, `end.w` its shape, and `colour.a` its opacity. `more` is, for a mark,
// the way across it and its opacity at the start; for a puff, the road's height and a seed.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) start: vec4f,
               @location(1) end: vec4f, @location(2) colour: vec4f,
               @location(3) more: vec4f) -> Varyings {
  let corner = quad_corner(index);
  let offset = corner * 2.0 - 1.0;
  let shape = i32(end.w);
  var position = mix(start.xyz, end.xyz, corner.y);
  let ray = normalize(position);
  var normal = vec3f(0.0, 1.0, 0.0);
  var opacity = colour.a;
  var nearer = 1.0;
  if shape == MARK {
    position += more.xyz * (start.w * offset.x);
    opacity = mix(more.w, colour.a, corner.y);
    nearer = 0.994;
  } else if shape == PUFF {
    let side = normalize(frame.ray_right.xyz) * offset.x + normalize(frame.ray_up.xyz) * offset.y;
    position += side * start.w;
    normal = normalize(side * 0.5 + normal * 0.6 - ray * 0.5);
  } else {
    // Thinner than a pixel it would twinkle, so it is drawn wider and fainter.
    let half_m = max(start.w, length(position) * frame.screen.z * 0.9);
    let side = normalize(cross(end.xyz - start.xyz + vec3f(0.0, 1e-4, 0.0), ray));
    position += (side * offset.x + cross(ray, side) * offset.y) * half_m;
    opacity *= start.w / half_m;
  }

  let clip = to_clip(position * nearer);
  let veil = veil_at_vertex(position, clip);
  var seen = colour.rgb * veil.kept;
  if shape <= CHIP {
    var surface = matte(position, normal, colour.rgb);
    surface.translucency = select(0.6, 0.0, shape == MARK);
    seen = min(light_surface(surface), vec3f(3.0)) * veil.kept + veil.added;
  }
  return Varyings(clip, vec4f(offset, position.y - more.x, more.y), vec4f(seen, opacity), shape);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let offset = in.offset.xy;
  if in.shape == MARK {
    let ribs = 0.85 + 0.15 * cos(offset.x * 9.0);
    return vec4f(in.colour.rgb, 1.0) * (in.colour.a * ribs * ease(1.0, 0.6, abs(offset.x)));
  }
  if in.shape == PUFF {
    let billows = noise_at(offset * 0.17 + in.offset.w * vec2f(1.0, 7.3)).r;
    let body = saturate(1.0 - dot(offset, offset));
    let density = body * saturate(body * 0.7 + billows * 2.6 - 1.25) * ease(0.0, 0.25, in.offset.z);
    return vec4f(in.colour.rgb * (0.7 + 0.6 * billows), 1.0) * (in.colour.a * density);
  }
  if in.shape == CHIP {
    return vec4f(in.colour.rgb, 1.0) * (in.colour.a * ease(1.2, 0.8, abs(offset.x) + abs(offset.y)));
  }
  // Brightest at its start, and drawn to a point at its end.
  let along = offset.y * 0.5 + 0.5;
  let core = saturate(1.0 - square(offset.x) / (1.05 - along)) * saturate(along * 8.0);
  return vec4f(in.colour.rgb * (in.colour.a * core * core * (1.0 - along)), 0.0);
}
