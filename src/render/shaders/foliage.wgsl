// Needle and leaf cards, lit at their corners.
#include "fog.wgsl"
#include "leaves.wgsl"
#include "lighting.wgsl"
#include "model.wgsl"

@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  var position = placed(vertex);
  let lean = wind_at(position.xz + frame.eye.xz) * (vertex.skin.y * vertex.place.w);
  position += vec3f(lean.x, 0.0, lean.y);
  let normal = rotate(vertex.rotation, vertex.normal);
  let is_rounded = vertex.skin.z > 0.5;
  var surface = matte(position, normal * select(sign(dot(normal, -position)), 1.0, is_rounded),
                      albedo_of(vertex));
  surface.translucency = select(0.55, 0.3, is_rounded);
  surface.openness = vertex.colour.a;
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, vec3f(vertex.uv, vertex.skin.x * 255.0), light_surface(surface) * veil.kept,
                  veil.added);
}
