// The same rain without a compute shader: each corner works out its own drop.
#include "rain.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32,
               @builtin(instance_index) number: u32) -> Varyings {
  return drop_corner(drop_at(number), index);
}
