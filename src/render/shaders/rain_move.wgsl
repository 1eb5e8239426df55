// Places and lights each drop once, for rain_moved.wgsl to draw.
#include "rain.wgsl"

@group(0) @binding(40) var<storage, read_write> drops: array<Drop>;

@compute @workgroup_size(64)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
  drops[id.x] = drop_at(id.x);
}
