// Adds up the slices of air from the eye to each distance.
#include "corners.wgsl"
#include "fog.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> ScreenPoint {
  return cover_screen(index);
}

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let tile = floor(point.uv * 4.0);
  var sum = vec4f(0.0, 0.0, 0.0, 1.0);
  for (var slice = 0.0; slice <= tile.y * 4.0 + tile.x; slice += 1.0) {
    let air = air_slice(slice, point.uv * 4.0 - tile);
    sum = vec4f(sum.rgb + air.rgb * sum.a, sum.a * exp(-air.a));
  }
  return sum;
}
