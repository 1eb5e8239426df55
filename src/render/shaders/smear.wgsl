// Stretches the wet road's reflection up and down, as rough water does at a grazing angle.
#include "post.wgsl"

@fragment
fn fragment_main(point: SourcePoint) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  for (var i = -5; i <= 5; i++) {
    let offset = (f32(i) + dither(point.pixel.xy) - 0.5) / 6.0;
    sum += vec4f(source_at(point.uv + vec2f(0.0, offset * (0.03 + 0.045 * abs(offset)))), 1.0) *
           (1.0 - abs(offset));
  }
  return sum / sum.a;
}
