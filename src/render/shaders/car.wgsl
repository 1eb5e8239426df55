// The whole car in one draw. Each vertex names its piece, and each piece has its own pose.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "model.wgsl"

struct Piece {
  position: vec4f,
  rotation: vec4f,
}

struct Car {
  lamps: vec4f,  // the glow of the head, tail, brake and reversing lamps
  pieces: array<Piece, 48>,
}

@group(0) @binding(20) var<uniform> car: Car;

// CarFinish in car_model.hpp.
const PAINT = 0;
const MATTE = 3;
const METAL = 4;
const HEADLAMP = 5;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) height_m: f32,
  @location(3) @interpolate(flat) colour: vec4f,  // a: glow
  @location(4) @interpolate(flat) finish: i32,
  @location(5) @interpolate(perspective, centroid) veil: vec4f,
  @location(6) @interpolate(perspective, centroid) sheen: vec3f,  // the blurred surroundings
}

@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  let piece = car.pieces[byte_of(vertex.skin.z)];
  let local = piece.position.xyz + rotate(piece.rotation, vertex.position);
  let position = vertex.place.xyz + rotate(vertex.rotation, local);
  let normal = rotate(vertex.rotation, rotate(piece.rotation, vertex.normal));
  let finish = byte_of(vertex.skin.x);
  var glow = glow_of(vertex, frame.weather.z);
  if finish >= HEADLAMP {
    glow = car.lamps[finish - HEADLAMP];
  }
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, position, normal, local.y, vec4f(albedo_of(vertex), glow), finish,
                  vec4f(veil.added, veil.kept),
                  surroundings(position, reflect(normalize(position), normal), 0.6));
}

// The world as the paint sees it: a strip of sky between passing treetops, and dark ground.
fn surroundings(position: vec3f, direction: vec3f, blur: f32) -> vec3f {
  let spot = position.xz + frame.eye.xz + direction.xz * (14.0 / (0.5 + abs(direction.y)));
  let sideways = square(dot(direction, frame.beams.left.xyz));
  let treetops = 0.02 + sideways * (noise_at(spot / 64.0).b * 1.3 - 0.2);
  let open = ease(-blur, blur, direction.y - treetops);
  let ground = ease(blur, -blur, direction.y);
  // Of trees, sky and ground. The night is exaggerated, or the paint would show nothing.
  let gains = mix(vec3f(0.9, 5.0, 0.3), vec3f(0.14, 1.3, 0.16), ramp(0.0, 0.5, frame.weather.w));
  let sky = sky_colour(direction);
  return mix(sky, vec3f(sky.g), 0.35) * mix(mix(gains.x, gains.y, open), gains.z, ground);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let normal = normalize(in.normal);
  var surface = matte(in.position, normal, in.colour.rgb);
  surface.roughness = 0.7;
  surface.openness = 0.35 + 0.65 * ease(0.1, 0.8, in.height_m);
  if in.finish == PAINT {
    surface.reflectance = in.colour.rgb * 0.55;
    surface.albedo *= 0.42;
    surface.roughness = 0.48;
  } else if in.finish == METAL {
    surface.reflectance = in.colour.rgb * 0.8;
    surface.albedo *= 0.35;
    surface.roughness = 0.35;
  } else if in.finish >= HEADLAMP {
    surface.albedo *= 0.15;
  }
  // Where the normal turns fast across a pixel, a sharp highlight would sparkle.
  let turning = dot(fwidth(normal), fwidth(normal));
  surface.coat = select(1.0 / (1.0 + 300.0 * turning), 0.0,
                        in.finish == MATTE || in.finish == METAL);

  let mirrored = reflect(-surface.to_eye, normal);
  let facing = saturate(dot(normal, surface.to_eye));
  let fresnel = select(0.07 + 0.75 * square(square(1.0 - facing)), 0.01, in.finish == MATTE);
  let reflected = surroundings(in.position, mirrored, 0.04) * fresnel +
                  in.sheen * surface.reflectance;
  // A soft light from over the viewer's shoulder keeps the car's shape readable in the dark.
  let fill = frame.sky_light.rgb * vec3f(6.5, 4.4, 2.8) * (1.0 - 0.85 * frame.weather.w) *
             respond(surface, normalize(surface.to_eye + vec3f(0.0, 0.9, 0.0)));
  let colour = light_surface(surface) + (reflected + fill) * surface.openness;
  let glow = in.colour.rgb * in.colour.a;
  return vec4f(min(colour + glow, vec3f(BRIGHTEST)) * in.veil.a + in.veil.rgb, 1.0);
}
