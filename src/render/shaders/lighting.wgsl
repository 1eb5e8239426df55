#pragma once

// The one lighting function. Whatever is drawn describes itself as a Surface and calls it.
#include "beams.wgsl"
#include "lamp_field.wgsl"
#include "overview.wgsl"
#include "sun_shadow.wgsl"

struct Lamp {
  position: vec4f,   // w: 1 / range squared
  colour: vec4f,     // candela; w: how fast its cone's edge fades
  direction: vec4f,  // w: the cosine at that edge
}

@group(0) @binding(2) var<uniform> lamps: array<Lamp, 256>;
// Each cell of the map lists up to 16 lamps, a byte each. Zero ends the list.
@group(0) @binding(4) var<uniform> lamp_cells: array<vec4u, 1024>;

const LAMP_GRID_SIDE = 32;

struct Surface {
  position: vec3f,
  normal: vec3f,
  to_eye: vec3f,
  albedo: vec3f,
  reflectance: vec3f,  // specular, face on
  roughness: f32,      // 1 has no highlight
  coat: f32,           // a clear, smooth layer on top
  translucency: f32,
  grit: f32,           // how much stands up from it to catch a light beside the eye
  openness: f32,       // to the sky
  exposure: f32,       // to lamps and the sun
  scatter: vec2f,      // moves where it looks for the sun's shadow; noise here softens the edges
}

fn matte(position: vec3f, normal: vec3f, albedo: vec3f) -> Surface {
  return Surface(position, normal, normalize(-position), albedo, vec3f(0.04), 1.0, 0.0, 0.0, 0.0,
                 1.0, 1.0, vec2f(0.0));
}

// The GGX distribution with Kelemen's visibility term.
fn highlight(roughness: f32, n_dot_h: f32, l_dot_h: f32) -> f32 {
  let alpha2 = square(roughness * roughness);
  return alpha2 / (4.0 * PI * square(square(n_dot_h) * (alpha2 - 1.0) + 1.0) *
                   (l_dot_h * l_dot_h + 0.02));
}

// The light sent to the eye for each unit that arrives from `to_light`.
fn respond(surface: Surface, to_light: vec3f) -> vec3f {
  let facing = dot(surface.normal, to_light);
  let lit = saturate(facing);
  var diffuse = lit + surface.translucency * (0.3 + 0.7 * saturate(-facing));
  diffuse += surface.grit * square(saturate(dot(to_light, surface.to_eye))) *
             saturate(facing * 6.0 + 0.8);
  var response = surface.albedo * (diffuse / PI);
  if surface.roughness < 1.0 {
    let halfway = normalize(to_light + surface.to_eye);
    let n_dot_h = saturate(dot(surface.normal, halfway));
    let l_dot_h = saturate(dot(to_light, halfway));
    let grazing = square(square(1.0 - l_dot_h)) * (1.0 - surface.roughness);
    response += mix(surface.reflectance, vec3f(1.0), grazing) *
                (highlight(surface.roughness, n_dot_h, l_dot_h) * lit);
    if surface.coat > 0.0 {
      response += surface.coat * (0.04 + grazing) * highlight(0.14, n_dot_h, l_dot_h) * lit;
    }
  }
  return response;
}

// `blur_m2` softens the peak at each lamp.
fn lamp_light(surface: Surface, blur_m2: f32) -> vec3f {
  let cell = vec2i(floor((surface.position.xz - frame.lamp_grid.xy) * frame.lamp_grid.z));
  var total = vec3f(0.0);
  if min(cell.x, cell.y) < 0 || max(cell.x, cell.y) >= LAMP_GRID_SIDE {
    return total;
  }
  var list = lamp_cells[cell.y * LAMP_GRID_SIDE + cell.x];
  while (list.x & 255u) != 0u {
    let number = list.x & 255u;
    list = (list >> vec4u(8u)) | (vec4u(list.yzw, 0u) << vec4u(24u));
    let place = lamps[number].position;
    let offset = place.xyz - surface.position;
    let distance2 = dot(offset, offset);
    let reach = 1.0 - square(distance2 * place.w);
    if reach <= 0.0 {
      continue;
    }
    let lamp = lamps[number];
    let to_light = offset * inverseSqrt(distance2);
    let share = reach * saturate((dot(-to_light, lamp.direction.xyz) - lamp.direction.w) *
                                 lamp.colour.w);
    if share > 0.0 {
      // A little arrives from all round, as if bounced off what the lamp lights.
      let response = respond(surface, to_light) + surface.albedo * 0.012;
      total += lamp.colour.rgb * response * (share * share / (distance2 + blur_m2));
    }
  }
  return total;
}

// A city's fixed lamps. They are merged into one, so it has no sharp highlight.
fn field_light(surface: Surface) -> vec3f {
  if field_kind() == 0.0 {
    return vec3f(0.0);
  }
  let place = field_place(surface.position + surface.normal * 0.5);
  let toward = field_direction(place);
  let focus = length(toward) + 1e-4;
  var blurred = surface;
  blurred.roughness = max(surface.roughness, 0.42);
  blurred.coat = 0.0;
  let all_round = (0.42 - 0.34 * focus) * (1.0 + surface.translucency) / PI;
  return field_colour(surface.position, place) *
         (respond(blurred, toward / focus) * focus + surface.albedo * all_round);
}

// `key_share` is how much of the sun or moon arrives.
fn sky_and_key_light(surface: Surface, key_share: f32) -> vec3f {
  let ambient = mix(frame.ground_light.rgb, frame.sky_light.rgb, surface.normal.y * 0.5 + 0.5);
  var light = surface.albedo * ambient * surface.openness;
  if key_share * frame.key_colour.r > 0.0 {
    light += frame.key_colour.rgb * respond(surface, frame.key_direction.xyz) * key_share;
  }
  return light;
}

fn light_surface(surface: Surface) -> vec3f {
  // A leaf looks for the sun from a little way toward it, or it would shade itself.
  let shift = frame.key_direction.xyz * (surface.translucency * 0.6) +
              vec3f(surface.scatter.x, 0.0, surface.scatter.y);
  let in_sun = key_light_at(surface.position + shift, surface.normal);
  // Where there is no shadow map, what hides the sky hides the sun or moon too.
  let key_share = select(surface.openness, in_sun * surface.exposure * saturate(surface.openness * 8.0),
                         frame.key_colour.w > 0.0);
  var lamps_total = lamp_light(surface, 0.6) + field_light(surface);
  let beams = dot(beam_strength(in_beam_frame(surface.position), 16.0, true), vec2f(1.0));
  if beams > 0.0 {
    let to_car = normalize(frame.beams.origin.xyz - surface.position);
    lamps_total += frame.beams.colour.rgb * respond(surface, to_car) * beams;
  }
  return sky_and_key_light(surface, key_share * past_hills_and_clouds(surface.position)) +
         lamps_total * surface.exposure;
}
