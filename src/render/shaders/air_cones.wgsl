// The cheap air: the beams are smooth cones that nothing shadows.
#include "air.wgsl"

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let slice = slice_at(point.uv);
  return scatter(slice, beams_within(slice, 4, false));
}
