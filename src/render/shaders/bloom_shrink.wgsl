// Shrinks a picture through a tent three taps wide, so that a small light keeps its weight as it
// moves.
#include "post.wgsl"

@fragment
fn fragment_main(point: SourcePoint) -> @location(0) vec4f {
  let stride = fwidth(point.uv) * 0.62;
  var sum = vec3f(0.0);
  for (var y = -1; y <= 1; y++) {
    for (var x = -1; x <= 1; x++) {
      sum += source_at(point.uv + vec2f(vec2i(x, y)) * stride) * f32((3 - abs(x)) * (3 - abs(y)));
    }
  }
  return vec4f(sum / 49.0, 1.0);
}
