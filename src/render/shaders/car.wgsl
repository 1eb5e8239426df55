// All that is opaque of the player's car and its rivals, in one draw.
#include "car_pieces.wgsl"

@group(0) @binding(34) var car_map: texture_2d<f32>;
@group(0) @binding(35) var car_sampler: sampler;

// Tilts a normal to follow creases too fine for the vertices. Call it in uniform control flow.
fn creased(in: Varyings) -> vec3f {
  let height_m = dot(pleats(in.harm.xyz * 1.9), vec3f(0.0045)) * in.harm.w;
  let normal = normalize(in.normal.xyz);
  let across = cross(dpdy(in.position), normal);
  let up = cross(normal, dpdx(in.position));
  let area = dot(dpdx(in.position), across);
  let slope = (across * dpdx(height_m) + up * dpdy(height_m)) * (sign(area) / (abs(area) + 1e-9));
  return normalize(normal - clamp(slope, vec3f(-0.6), vec3f(0.6)));
}

// Scratches run along the car, in patches: through the lacquer, and at worst to grey metal.
fn scuffed(colour: vec3f, harm: vec4f) -> vec3f {
  let patches = noise_at(harm.xy * 0.45 + harm.zz * vec2f(0.33, 0.1)).r;
  let lines = noise_at(vec2f((harm.x + harm.z) * 0.7, harm.y * 11.0 + harm.x * 3.0 + patches)).g;
  let wear = patches * 0.5 + lines * 0.5 + (harm.w - 1.0) * 0.1;
  let strength = saturate(harm.w * 5.0);
  let dulled = colour * (1.0 - 0.55 * ease(0.44, 0.58, wear) * strength);
  return mix(dulled, vec3f(0.26), ease(0.565, 0.61, wear) * strength);
}

@fragment
fn fragment_main(given: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
  var in = given;
  if cars[0].counts.y > 0.0 {
    let texel = textureSample(car_map, car_sampler, in.uv).rgb;
    in.colour *= vec4f(select(vec3f(1.0), pow(texel, vec3f(2.2)), in.finish == TEXTURED), 1.0);
  }
  if cars[0].counts.z > 0.0 {
    in.normal = vec4f(creased(in), in.normal.w);
    if in.finish == PAINT && in.harm.w > 0.0 {
      in.colour = vec4f(scuffed(in.colour.rgb, in.harm), 0.0);
    }
  }
  if !is_front {
    in.normal *= vec4f(-1.0, -1.0, -1.0, 0.6);
    // The inside of a panel has only a dusting of its paint.
    if in.finish != TEXTURED && in.finish != MATTE {
      in.colour = vec4f(in.colour.rgb * 0.06 + 0.012, 0.0);
      in.finish = MATTE;
    }
  }
  return vec4f(shade_car(in), 1.0);
}
