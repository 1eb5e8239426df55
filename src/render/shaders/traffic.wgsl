// The cars of the traffic. Each instance has its own paint, lamps and wheels.
#include "car_shading.wgsl"
#include "model.wgsl"

struct Driven {
  @location(8) size: vec4f,    // scales the mesh; w: the wheels' radius
  @location(9) wheels: vec4f,  // spin, steer, half the track, half the wheelbase
  @location(10) lamps: vec4f,  // the glow of the head, tail and brake lamps, and of the indicators
}

fn turn_about(axis: vec3f, angle: f32) -> vec4f {
  return vec4f(axis * sin(angle * 0.5), cos(angle * 0.5));
}

// `place.w` is the side that indicates: 1 for left, -1 for right, or 0 for both.
@vertex
fn vertex_main(vertex: ModelVertex, driven: Driven) -> Varyings {
  var point = vertex.position;
  var normal = vertex.normal;
  let wheel = byte_of(vertex.skin.z);
  if wheel > 0 {
    let hub = vec3f(sign(point.x) * driven.wheels.z, driven.size.w, sign(point.z) * driven.wheels.w);
    let spin = turn_about(vec3f(1.0, 0.0, 0.0), driven.wheels.x);
    let steer = turn_about(vec3f(0.0, 1.0, 0.0), select(0.0, driven.wheels.y, wheel <= 2));
    point = hub + rotate(steer, rotate(spin, point - hub));
    normal = rotate(steer, rotate(spin, normal));
  }
  point *= driven.size.xyz;

  let finish = byte_of(vertex.skin.x);
  let position = vertex.place.xyz + rotate(vertex.rotation, point);
  var colour = vec4f(select(vertex.colour.rgb * vertex.colour.rgb, albedo_of(vertex), finish == PAINT),
                     glow_of(vertex, frame.weather.z));
  if finish < HEADLAMP && colour.a == 0.0 {
    colour = unbleached(colour, position);
  } else if finish >= HEADLAMP && finish <= BRAKE_LAMP {
    colour.a = driven.lamps[finish - HEADLAMP];
  } else if finish == INDICATOR && point.x * vertex.place.w >= 0.0 {
    colour.a = driven.lamps.w;
  }
  return car_varyings(position, rotate(vertex.rotation, normal), vertex.uv, colour, finish,
                      vertex.colour.a, point.y);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  return vec4f(shade_car(in), 1.0);
}
