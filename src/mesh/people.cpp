#include "mesh/people.hpp"

namespace lowbeam {
namespace {

// A level ellipse about an upright line.
struct Ring {
  float y_m;
  float half_width_m;
  float half_depth_m;
  float z_m = 0;
  float x_m = 0;
};

Skin skin_for(Cloth cloth, Limb limb, Attire attire = Attire::Body) {
  return {.finish = static_cast<uint8_t>(cloth),
          .detail = static_cast<uint8_t>(limb),
          .wakes_at = static_cast<uint8_t>(attire)};
}

class Tailor {
 public:
  explicit Tailor(bool near) : near_(near) {}

  // A tube through rings that rise. From afar it keeps the last and every other one.
  void loft(Skin skin, int sides, std::initializer_list<Ring> rings) {
    const int columns = near_ ? sides : std::max(3, sides / 2);
    const int last = static_cast<int>(rings.size()) - 1;
    const int stride = near_ ? 1 : 2;
    const uint32_t first = mesh.next_index();
    add_grid(mesh, columns, (last + stride - 1) / stride, [&](int column, int row) {
      const Ring& ring = rings.begin()[std::min(row * stride, last)];
      const Vec2 out = direction_of(2 * pi * ratio(column, columns) + pi);
      return Vertex{.position = {ring.x_m + out.x * ring.half_width_m, ring.y_m,
                                 ring.z_m + out.y * ring.half_depth_m},
                    .skin = skin};
    });
    smooth_normals(mesh, first);
    // The seam's two edges are one line.
    for (uint32_t i = first; i < mesh.next_index(); i += columns + 1) {
      Vec3& start = mesh.vertices[i].normal;
      Vec3& end = mesh.vertices[i + columns].normal;
      start = end = normalize(start + end);
    }
  }

  void add_left_limbs();
  void add_left_of_face();
  void add_trunk();
  void add_head();
  void add_umbrella();

  Mesh mesh;

 private:
  bool near_;
};

void Tailor::add_left_limbs() {
  loft(skin_for(Cloth::Trousers, Limb::Leg), 7,
       {{0.06f, 0.044f, 0.05f, -0.01f, 0.09f},
        {0.34f, 0.058f, 0.066f, -0.015f, 0.09f},
        {0.48f, 0.056f, 0.06f, 0.01f, 0.09f},
        {0.72f, 0.079f, 0.086f, 0.01f, 0.09f},
        {0.93f, 0.074f, 0.078f, 0, 0.08f}});
  loft(skin_for(Cloth::Coat, Limb::Arm), 6,
       {{0.85f, 0.033f, 0.037f, 0.01f, 0.245f},
        {1.02f, 0.044f, 0.048f, -0.01f, 0.24f},
        {1.12f, 0.046f, 0.05f, -0.02f, 0.232f},
        {1.3f, 0.053f, 0.06f, -0.01f, 0.215f},
        {1.4f, 0.05f, 0.058f, -0.01f, 0.196f},
        {1.445f, 0.01f, 0.02f, -0.01f, 0.165f}});
  if (!near_) return;
  loft(skin_for(Cloth::Dark, Limb::Leg), 7,
       {{0, 0.046f, 0.135f, 0.05f, 0.092f},
        {0.045f, 0.046f, 0.13f, 0.048f, 0.092f},
        {0.1f, 0.036f, 0.05f, -0.005f, 0.09f}});
  loft(skin_for(Cloth::Flesh, Limb::Arm), 5,
       {{0.72f, 0.006f, 0.015f, 0.015f, 0.24f},
        {0.79f, 0.021f, 0.041f, 0.015f, 0.246f},
        {0.86f, 0.02f, 0.026f, 0.01f, 0.245f}});
}

// An eye under its brow, and an ear.
void Tailor::add_left_of_face() {
  if (!near_) return;
  loft(skin_for(Cloth::Dark, Limb::Head), 4,
       {{1.606f, 0.009f, 0.006f, 0.102f, 0.031f}, {1.621f, 0.011f, 0.006f, 0.1f, 0.031f}});
  loft(skin_for(Cloth::Hair, Limb::Head), 4,
       {{1.632f, 0.021f, 0.012f, 0.094f, 0.033f}, {1.641f, 0.016f, 0.012f, 0.093f, 0.031f}});
  loft(skin_for(Cloth::Flesh, Limb::Head), 4,
       {{1.57f, 0.004f, 0.008f, 0.01f, 0.07f}, {1.615f, 0.011f, 0.016f, 0.005f, 0.077f}});
}

void Tailor::add_trunk() {
  loft(skin_for(Cloth::Coat, Limb::Trunk), 10,
       {{0.85f, 0.192f, 0.142f, 0.006f},
        {1.06f, 0.165f, 0.115f, 0.005f},
        {1.28f, 0.183f, 0.13f, 0.012f},
        {1.37f, 0.188f, 0.115f},
        {1.435f, 0.175f, 0.082f, -0.012f},
        {1.475f, 0.075f, 0.07f, -0.015f},
        {1.52f, 0.07f, 0.072f, -0.018f}});
  loft(skin_for(Cloth::Coat, Limb::Hem, Attire::LongCoat), 10,
       {{0.5f, 0.22f, 0.175f}, {0.76f, 0.21f, 0.165f}, {0.92f, 0.184f, 0.128f}});
  if (!near_) return;
  // The coat's fastening, which opens at the throat.
  loft(skin_for(Cloth::Dark, Limb::Trunk), 4,
       {{0.85f, 0.007f, 0.005f, 0.148f},
        {1.06f, 0.007f, 0.005f, 0.12f},
        {1.28f, 0.008f, 0.006f, 0.142f},
        {1.37f, 0.04f, 0.014f, 0.108f},
        {1.44f, 0.06f, 0.025f, 0.056f}});
  loft(skin_for(Cloth::Canopy, Limb::Trunk, Attire::Backpack), 8,
       {{0.99f, 0.02f, 0.02f, -0.17f},
        {1.02f, 0.14f, 0.085f, -0.18f},
        {1.3f, 0.135f, 0.08f, -0.18f},
        {1.39f, 0.08f, 0.04f, -0.14f},
        {1.4f, 0.01f, 0.01f, -0.12f}});
}

void Tailor::add_head() {
  loft(skin_for(Cloth::Flesh, Limb::Head), 8,
       {{1.47f, 0.046f, 0.048f},
        {1.505f, 0.048f, 0.072f, 0.024f},
        {1.57f, 0.069f, 0.089f, 0.018f},
        {1.6f, 0.074f, 0.1f, 0.018f},
        {1.67f, 0.07f, 0.088f, 0.008f}});
  loft(skin_for(Cloth::Hair, Limb::Head), 8,
       {{1.55f, 0.058f, 0.055f, -0.035f},
        {1.63f, 0.084f, 0.088f, -0.016f},
        {1.675f, 0.082f, 0.101f, 0.004f},
        {1.715f, 0.054f, 0.07f, 0.004f},
        {1.73f, 0.002f, 0.002f}});
  if (!near_) return;
  // The nose and the mouth.
  loft(skin_for(Cloth::Flesh, Limb::Head), 4,
       {{1.565f, 0.012f, 0.008f, 0.104f},
        {1.575f, 0.018f, 0.024f, 0.108f},
        {1.625f, 0.007f, 0.008f, 0.108f}});
  loft(skin_for(Cloth::Hair, Limb::Head), 4,
       {{1.54f, 0.016f, 0.009f, 0.095f}, {1.545f, 0.023f, 0.01f, 0.095f}});
  loft(skin_for(Cloth::Hair, Limb::Head, Attire::LongHair), 8,
       {{1.36f, 0.07f, 0.025f, -0.115f},
        {1.5f, 0.098f, 0.065f, -0.055f},
        {1.66f, 0.087f, 0.085f, -0.02f}});
  loft(skin_for(Cloth::Dark, Limb::Head, Attire::Hat), 8,
       {{1.66f, 0.135f, 0.16f, 0.012f},
        {1.68f, 0.088f, 0.105f},
        {1.755f, 0.076f, 0.092f},
        {1.765f, 0.002f, 0.002f}});
}

// Its shaft passes through the right hand, once that arm is bent to hold it.
void Tailor::add_umbrella() {
  constexpr Vec2 hand{-0.13f, 0.27f};
  constexpr Vec2 crown{-0.16f, 0.1f};
  loft(skin_for(Cloth::Canopy, Limb::Trunk, Attire::Umbrella), near_ ? 8 : 14,
       {{1.8f, 0.53f, 0.53f, crown.y, crown.x},
        {1.91f, 0.42f, 0.42f, crown.y, crown.x},
        {1.98f, 0.27f, 0.27f, crown.y, crown.x},
        {2.025f, 0.012f, 0.012f, crown.y, crown.x},
        {2.07f, 0.003f, 0.003f, crown.y, crown.x}});
  if (!near_) return;
  loft(skin_for(Cloth::Shaft, Limb::Trunk, Attire::Umbrella), 3,
       {{1.16f, 0.011f, 0.011f, hand.y, hand.x}, {2.02f, 0.009f, 0.009f, crown.y, crown.x}});
}

}  // namespace

Mesh make_person(bool near) {
  Tailor tailor(near);
  tailor.add_left_limbs();
  tailor.add_left_of_face();
  append(tailor.mesh, mirrored(tailor.mesh));
  tailor.add_trunk();
  tailor.add_head();
  tailor.add_umbrella();
  return std::move(tailor.mesh);
}

}  // namespace lowbeam
