#pragma once

// A float holds 24 bits exactly.
fn three_bytes(packed: f32) -> vec3u {
  return (vec3u(u32(packed)) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
}
