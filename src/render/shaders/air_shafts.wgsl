// Air that sees every light and its shadows, so that trunks carve shafts out of it. It keeps no
// history, and so leaves no trails.
#include "air.wgsl"
#include "lighting.wgsl"

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let slice = slice_at(point.uv);
  var light = beams_within(slice, 6, true);
  const UP = vec3f(0.0, 1.0, 0.0);
  if slice.far_m < 70.0 {
    var droplet = matte(point_in(slice, 0.5), vec3f(0.0), vec3f(0.6));
    droplet.translucency = 1.0;
    light += lamp_light(droplet, square(slice.far_m * 0.12) + 1.0) * ease(70.0, 35.0, slice.far_m);
  }
  if frame.key_colour.w > 0.0 && slice.far_m < 160.0 {
    var sunlit = 0.0;
    for (var t = 0.125; t < 1.0; t += 0.25) {
      sunlit += key_light_at(point_in(slice, t), UP) * 0.25;
    }
    let toward_sun = saturate(dot(slice.ray, frame.key_direction.xyz));
    light += frame.key_colour.rgb * (sunlit * (0.01 + 0.3 * square(square(square(toward_sun)))));
  }
  return scatter(slice, light);
}
