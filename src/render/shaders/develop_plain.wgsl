// For a scene whose edges are already smooth.
#include "develop.wgsl"

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  return develop(source_at(point.uv), point);
}
