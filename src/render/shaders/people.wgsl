// People. One figure, from mesh/people.hpp, is dressed and set walking by each instance.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "model.wgsl"

// Cloth
const CANOPY = 5;
// Limb
const LEG = 1;
const ARM = 2;
const HEM = 3;
const HEAD = 4;
// Attire
const UMBRELLA = 1u;

// The heights of the joints.
const KNEE = 0.48;
const HIP = 0.92;
const ELBOW = 1.11;
const SHOULDER = 1.39;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(flat) colour: vec4f,  // a: glow
  @location(3) @interpolate(perspective, centroid) veil: vec4f,
}

struct Point {
  position: vec3f,
  normal: vec3f,
}

// Swings what hangs from a joint forward.
fn swing(point: Point, joint_m: f32, angle: f32) -> Point {
  let turn = vec4f(-sin(angle * 0.5), 0.0, 0.0, cos(angle * 0.5));
  let joint = vec3f(0.0, joint_m, 0.0);
  return Point(joint + rotate(turn, point.position - joint), rotate(turn, point.normal));
}

fn twist(point: Point, about_x_m: f32, angle: f32) -> Point {
  let turn = vec4f(0.0, sin(angle * 0.5), 0.0, cos(angle * 0.5));
  let axis = vec3f(about_x_m, 0.0, 0.0);
  return Point(axis + rotate(turn, point.position - axis), rotate(turn, point.normal));
}

// `phase` goes once round in two steps, and `stride` is 0 at rest, 1 in a walk and more in a run.
fn posed(rest: Point, limb: i32, phase: f32, stride: f32, glance: f32, outfit: u32) -> Point {
  let side = sign(rest.position.x);
  let height = rest.position.y;
  let reach = sin(phase) * stride;
  var point = rest;
  if limb == LEG {
    // A knee bends most early in its leg's swing forward.
    let lift = square(max(0.0, side * cos(phase + 0.45))) * stride;
    point = swing(point, KNEE, -(0.06 + lift) * ease(KNEE + 0.1, KNEE - 0.1, height));
    point = swing(point, HIP, 0.04 + 0.38 * side * reach + 0.2 * lift);
  } else if limb == HEM {
    let leg = 0.38 * reach * clamp(rest.position.x * 12.0, -1.0, 1.0);
    point = swing(point, HIP, leg * select(0.3, 1.25, leg * rest.position.z > 0.0));
  } else if limb == ARM {
    let forearm = ease(ELBOW + 0.08, ELBOW - 0.08, height);
    if side < 0.0 && ((outfit >> UMBRELLA) & 1u) == 1u {
      point = twist(swing(point, ELBOW, 1.95 * forearm), -0.22, 0.42);
    } else {
      let bend = 0.22 + 0.25 * max(0.0, -side * reach) + 1.6 * max(0.0, stride - 1.0);
      point = swing(swing(point, ELBOW, bend * forearm), SHOULDER, -0.05 - 0.3 * side * reach);
    }
  } else if limb == HEAD {
    point = twist(point, 0.0, glance);
  }
  if limb != LEG && limb != HEM {
    point = twist(swing(point, HIP, -0.05 * stride * stride), 0.0, 0.07 * reach);
  }
  point.position += vec3f(-0.014 * stride * cos(phase), -0.045 * reach * reach, 0.0);
  return point;
}

fn colour_of(cloth: i32, coat: vec3f, dice: vec4f) -> vec3f {
  let hue = 0.5 + 0.5 * cos(2.0 * PI * (dice.w + vec3f(0.0, 0.33, 0.67)));
  var cloths = array(coat, mix(vec3f(0.018), vec3f(0.05, 0.075, 0.13), dice.x * dice.x),
                     mix(vec3f(0.62, 0.39, 0.28), vec3f(0.13, 0.065, 0.04), dice.y),
                     mix(vec3f(0.012), vec3f(0.26, 0.15, 0.06), pow(dice.z, 5.0)), vec3f(0.016),
                     select(vec3f(0.025), hue * hue * vec3f(0.3, 0.14, 0.22) + 0.04, dice.x > 0.45), vec3f(0.3));
  return cloths[cloth];
}

// `place.w` is the height's scale. `rotation` holds the yaw, the phase, the stride and the turn of
// the head. `tint` is the coat's colour, then the outfit's bits, with those of chance above them.
@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  let outfit = u32(vertex.tint.a);
  let dice = unpack4x8unorm(scramble(outfit >> 8u));
  let cloth = byte_of(vertex.skin.x);
  let gait = vertex.rotation;
  var point = posed(Point(vertex.position, vertex.normal), byte_of(vertex.skin.z), gait.y, gait.z,
                    gait.w, outfit);
  point.position *= vec3f(0.9 + 0.2 * dice.z, 1.0, 0.92 + 0.22 * dice.z);
  point = twist(point, 0.0, gait.x);
  // What is not worn shrinks to a point.
  let worn = f32((outfit >> u32(byte_of(vertex.skin.w))) & 1u);
  let position = vertex.place.xyz + point.position * (vertex.place.w * worn);
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  // A few umbrellas have a light in the shaft, which the canopy catches.
  let lit = f32(cloth >= CANOPY && dice.x > 0.8 && byte_of(vertex.skin.w) == i32(UMBRELLA));
  let glow = lit * frame.weather.z * select(0.35, 5.0, cloth > CANOPY);
  return Varyings(clip, position, point.normal, vec4f(colour_of(cloth, vertex.tint.rgb, dice), glow),
                  vec4f(veil.added, veil.kept));
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) outside: bool) -> @location(0) vec4f {
  var surface = matte(in.position, normalize(in.normal) * select(-1.0, 1.0, outside), in.colour.rgb);
  surface.roughness = 0.85 - 0.35 * frame.weather.x;
  // Cloth is brightest edge on, which parts a figure from a dark wall.
  let edge = square(1.0 - saturate(dot(surface.normal, surface.to_eye)));
  let sheen = frame.sky_light.rgb * (in.colour.rgb + 0.25 * edge) * (1.5 * frame.weather.z);
  let colour = light_surface(surface) + sheen + in.colour.rgb * in.colour.a;
  return vec4f(min(colour, vec3f(BRIGHTEST)) * in.veil.a + in.veil.rgb, 1.0);
}
