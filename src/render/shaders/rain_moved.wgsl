// Draws the drops that rain_move.wgsl placed.
#include "rain_shapes.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) place: vec4f,
               @location(1) shape: vec4f,
               @location(2) light: vec4f) -> Varyings {
  return drop_corner(Drop(place, shape, light), index);
}
