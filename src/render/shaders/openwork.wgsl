// Pickets, rails, railings and flowers: flat screens whose gaps are filtered, so they never shimmer.
// The pattern is a screen's length and height, then for flowers a seed and whether they are in bloom.
#include "built_quads.wgsl"

// A mound of leaves with blossoms among them. a: how much of the pixel it covers.
fn flowers(at_m: vec2f, pixel_m: f32, pattern: vec4f, petals: vec3f) -> vec4f {
  let spot = at_m + pattern.z;
  let leaves = noise_at(spot * 1.1);
  let sharp = ramp(0.12, 0.04, pixel_m);
  let ends = sqrt(saturate(min(at_m.x, pattern.x - at_m.x) / (0.5 * pattern.y) + 1.0 - pattern.w));
  let top_m = pattern.y * ends * (0.3 + 0.8 * noise_at(vec2f(spot.x * 0.16, pattern.z)).r + (leaves.g - 0.5) * 0.7 * sharp);
  let cover = ramp(0.0, pixel_m + 0.01, min(top_m, pattern.y) - at_m.y) * ramp(0.0, 0.1, at_m.y + leaves.b * 0.2 - 0.09);
  let high = saturate(at_m.y / pattern.y);
  let green = vec3f(0.045, 0.105, 0.022) * (0.35 + 1.2 * high) * mix(1.0, 0.25 + 1.9 * ramp(0.3, 0.7, leaves.r), sharp);
  let place = spot / 0.11;
  let chance = chances_at(floor(place), 1);
  let thick = pattern.w * ramp(0.1, 0.45, high) * ramp(0.25, 0.6, noise_at(spot * 0.25).a);
  let head = ramp(0.4, 0.28, length(fract(place) - 0.35 - 0.3 * chance.xy)) * step(chance.z, thick);
  return vec4f(mix(green, petals * (0.7 + 0.5 * mix(0.5, chance.w, sharp)), mix(thick * 0.36, head, sharp)), cover);
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
  let fabric = u32(in.fabric + 0.5);
  let at_m = in.uv.xy;
  let pixel_m = fwidth(at_m) + 1e-3;
  let below_top_m = in.pattern.y - at_m.y;
  var paint = vec4f(in.colour.rgb, 0.0);
  var normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
  if fabric == FLOWERS {
    paint = flowers(at_m, max(pixel_m.x, pixel_m.y), in.pattern, in.colour.rgb);
    normal = normalize(normal * 0.5 + vec3f(0.0, 1.0, 0.0));
  } else if fabric == RAILS {
    let posts = line_cover(abs(at_m.x - in.pattern.x * 0.5) - in.pattern.x * 0.5, 0.06, pixel_m.x);
    paint.a = max(posts, stripes((below_top_m - 0.1) / 0.38, 0.3, pixel_m.y / 0.38) * step(0.3, at_m.y));
  } else {
    let is_iron = fabric == RAILINGS;
    let pitch_m = in.pattern.x / round(in.pattern.x / select(0.17, 0.12, is_iron) + 0.5);
    let duty = select(0.56 * sqrt(ramp(0.0, 0.1, below_top_m)), 0.2, is_iron);
    let uprights = stripes(at_m.x / pitch_m, duty, pixel_m.x / pitch_m);
    let rails = max(line_cover(below_top_m - select(0.25, 0.025, is_iron), select(0.04, 0.025, is_iron), pixel_m.y),
                    line_cover(at_m.y - select(0.35, 0.08, is_iron), select(0.04, 0.015, is_iron), pixel_m.y));
    paint = vec4f(paint.rgb * (1.0 - 0.4 * rails * (1.0 - uprights)), uprights + rails * (1.0 - uprights));
  }
  if paint.a < 0.004 {
    discard;
  }
  var surface = matte(in.position, normal, paint.rgb * (1.0 - 0.2 * frame.weather.y));
  surface.translucency = select(0.15, 0.3, fabric == FLOWERS);
  return through_fog(light_surface(surface), vec3f(0.0), in.position, in.pixel.xy) * paint.a;
}
