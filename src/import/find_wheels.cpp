#include "import/find_wheels.hpp"

#include <map>
#include <numeric>
#include <optional>

namespace lowbeam {
namespace {

// Vertices of one part that triangles join, across seams of colour and shading.
struct Lump {
  size_t part = 0;
  std::vector<uint32_t> vertices;
  Bounds bounds;
};

struct Disc {
  Vec3 centre{0};
  int axis = 0;
  float radius = 0;
  float width = 0;
  int end = 0;  // 1 if its name says front, and -1 if rear
};

bool is_named_wheel(const ModelPart& part) {
  return is_called(part, {"wheel", "tyre", "tire"}) && !is_called(part, {"steering", "spare"});
}

void add_lumps(const Mesh& mesh, size_t part, std::vector<Lump>& lumps) {
  std::vector<uint32_t> leaders(mesh.vertices.size());
  std::map<std::array<float, 3>, uint32_t> first_at;
  for (uint32_t i = 0; i < leaders.size(); ++i) {
    const Vec3 point = mesh.vertices[i].position;
    leaders[i] = first_at.try_emplace({point.x, point.y, point.z}, i).first->second;
  }
  const auto leader_of = [&](uint32_t vertex) {
    while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  };
  std::vector<bool> used(leaders.size());
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    leaders[leader_of(mesh.indices[i])] = leader_of(mesh.indices[i - i % 3]);
    used[mesh.indices[i]] = true;
  }
  std::map<uint32_t, size_t> lump_of;
  for (uint32_t i = 0; i < leaders.size(); ++i) {
    if (!used[i]) continue;
    const auto [found, is_new] = lump_of.try_emplace(leader_of(i), lumps.size());
    if (is_new) lumps.push_back({part});
    lumps[found->second].vertices.push_back(i);
    lumps[found->second].bounds.take_in(mesh.vertices[i].position);
  }
}

float off_axis(Vec3 offset, int axis) {
  offset[axis] = 0;
  return length(offset);
}

// A lump that is round about an axis is one disc, or two if it is long, as a whole axle is. A
// name excuses corners.
void add_discs(const Lump& lump, const ModelPart& part, bool by_name, std::vector<Disc>& discs) {
  const Vec3 half = lump.bounds.half();
  const Vec3 centre = lump.bounds.centre();
  const int end =
      (is_called(part, {"front"}) ? 1 : 0) - (is_called(part, {"rear", "back"}) ? 1 : 0);
  for (int axis = 0; axis < 3; ++axis) {
    const auto [least, radius] = std::minmax(half[(axis + 1) % 3], half[(axis + 2) % 3]);
    if (radius == 0 || least < 0.85f * radius) continue;
    float reach = 0;
    float inner = half[axis];  // how near the middle the rim comes
    for (const uint32_t vertex : lump.vertices) {
      const Vec3 offset = part.mesh.vertices[vertex].position - centre;
      reach = std::max(reach, off_axis(offset, axis));
      if (off_axis(offset, axis) > 0.8f * radius) inner = std::min(inner, std::abs(offset[axis]));
    }
    if (reach > radius * (by_name ? 1.45f : 1.13f)) continue;
    if (half[axis] < 1.3f * radius) {
      discs.push_back({centre, axis, radius, 2 * half[axis], end});
      continue;
    }
    const float width = std::clamp(half[axis] - inner, 0.5f * radius, 1.3f * radius);
    for (const float side : {-1.0f, 1.0f}) {
      discs.push_back({centre, axis, radius, width, end});
      discs.back().centre[axis] += side * (half[axis] - width / 2);
    }
  }
}

struct Axle {
  Disc wheel;  // either of its two, moved to the middle
  float track = 0;
};

// The two largest axles that lie side by side, and of equals the pair furthest apart.
std::optional<std::array<Axle, 2>> choose_axles(std::vector<Disc> discs) {
  constexpr size_t most_discs = 64;
  std::ranges::stable_sort(discs, std::greater{}, &Disc::radius);
  discs.resize(std::min(discs.size(), most_discs));
  std::vector<Axle> axles;
  for (const Disc& a : discs) {
    for (const Disc& b : discs) {
      const float track = a.centre[a.axis] - b.centre[a.axis];
      if (a.axis != b.axis || track < 1.5f * a.radius ||
          std::abs(a.radius - b.radius) > 0.08f * a.radius ||
          off_axis(a.centre - b.centre, a.axis) > 0.25f * a.radius) {
        continue;
      }
      axles.push_back({a, track});
      axles.back().wheel.centre = (a.centre + b.centre) / 2.0f;
    }
  }
  std::optional<std::array<Axle, 2>> best;
  float best_score = 0;
  for (const Axle& a : axles) {
    for (const Axle& b : axles) {
      const float radii = a.wheel.radius + b.wheel.radius;
      const Vec3 apart = a.wheel.centre - b.wheel.centre;
      const float score =
          std::min(a.wheel.radius, b.wheel.radius) + 0.02f * (length(apart) + a.track + b.track);
      if (a.wheel.axis == b.wheel.axis && std::abs(apart[a.wheel.axis]) < 0.2f * radii &&
          length(apart) > radii && score > best_score) {
        best = {a, b};
        best_score = score;
      }
    }
  }
  return best;
}

// Under the longer of its level sides.
std::array<Axle, 2> usual_axles(const Bounds& body) {
  const Vec3 half = body.half();
  const int across = half.x > 1.1f * half.z ? 2 : 0;
  const float radius = 0.15f * std::max(half[2 - across], 2 * half[across]);
  std::array<Axle, 2> axles;
  for (const int end : {0, 1}) {
    Vec3 centre = at_height(on_map(body.centre()), body.low.y + 0.2f * radius);
    centre[2 - across] += (end == 0 ? 0.62f : -0.62f) * half[2 - across];
    axles[end] = {{centre, across, radius, 0.7f * radius}, 1.85f * half[across]};
  }
  return axles;
}

// The body is above the axles. Names say which is the front; failing that glTF has it toward +z,
// and programs that have z up have it toward -y or +x.
glm::mat3 orient(const std::array<Axle, 2>& axles, const Bounds& whole, bool backwards) {
  const int across = axles[0].wheel.axis;
  const Vec3 apart = axles[0].wheel.centre - axles[1].wheel.centre;
  int along = (across + 1) % 3;
  int upward = (across + 2) % 3;
  if (std::abs(apart[along]) < std::abs(apart[upward])) std::swap(along, upward);
  Vec3 up{0};
  up[upward] =
      whole.centre()[upward] < (axles[0].wheel.centre[upward] + axles[1].wheel.centre[upward]) / 2
          ? -1
          : 1;
  Vec3 forward{0};
  forward[along] = along == 1 ? -up[upward] : 1;
  if (const int named = axles[0].wheel.end - axles[1].wheel.end; named != 0) {
    forward[along] = std::copysign(1.0f, apart[along] * static_cast<float>(named));
  }
  if (backwards) forward = -forward;
  return transpose(glm::mat3{cross(up, forward), up, forward});
}

// A lump goes with the wheels if all of it lies within an axle's tyres, or is named as a wheel and
// lies at one. A bare rod between them stays with the body.
void assign(const Lump& lump, const ModelPart& part, Undercarriage& found) {
  const Vec3 centre = found.to_car * lump.bounds.centre();
  const Vec3 half = abs(found.to_car * lump.bounds.half());
  for (const size_t left : {0, 2}) {
    const FoundWheel& wheel = found.wheels[left];
    const float middle = (wheel.centre.x + found.wheels[left + 1].centre.x) / 2;
    const float outer = std::abs(centre.x - middle) + half.x;
    const Vec3 past = abs(centre - wheel.centre) + half;
    const bool within = std::max(past.y, past.z) < 1.08f * wheel.radius &&
                        outer > wheel.centre.x - middle - wheel.width / 4;
    const bool is_centred = off_axis(centre - wheel.centre, 0) < 0.3f * wheel.radius;
    const bool is_outboard =
        std::abs(centre.x - middle) - half.x > wheel.centre.x - middle - 0.75f * wheel.width;
    if (!within || !(is_centred || is_outboard)) continue;
    for (const uint32_t vertex : lump.vertices) {
      const bool on_left = (found.to_car * part.mesh.vertices[vertex].position).x > middle;
      found.owners[lump.part][vertex] = static_cast<uint8_t>(on_left ? left : left + 1);
    }
  }
}

}  // namespace

bool is_called(const ModelPart& part, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(part.names, [&](const std::string& name) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
  });
}

Undercarriage find_wheels(const Model& model, bool backwards) {
  std::vector<Lump> lumps;
  for (size_t part = 0; part < model.parts.size(); ++part) {
    add_lumps(model.parts[part].mesh, part, lumps);
  }
  Bounds whole;
  std::vector<Disc> named;
  std::vector<Disc> round;
  for (const Lump& lump : lumps) {
    whole.take_in(lump.bounds.low);
    whole.take_in(lump.bounds.high);
    const ModelPart& part = model.parts[lump.part];
    if (is_named_wheel(part)) add_discs(lump, part, true, named);
    add_discs(lump, part, false, round);
  }
  auto axles = choose_axles(named);
  if (!axles) axles = choose_axles(round);
  const bool is_guessed = !axles;
  if (is_guessed) axles = usual_axles(whole);

  Undercarriage found{.to_car = orient(*axles, whole, backwards), .is_guessed = is_guessed};
  std::ranges::sort(*axles, std::greater{},
                    [&](const Axle& axle) { return (found.to_car * axle.wheel.centre).z; });
  for (size_t i = 0; i < 4; ++i) {
    const auto& [wheel, track] = (*axles)[i / 2];
    found.wheels[i] = {
        found.to_car * wheel.centre + left_axis * (i % 2 == 0 ? track / 2 : -track / 2),
        wheel.radius, wheel.width};
  }
  for (const ModelPart& part : model.parts) {
    found.owners.emplace_back(part.mesh.vertices.size(), on_the_body);
  }
  if (is_guessed) return found;
  for (const Lump& lump : lumps) assign(lump, model.parts[lump.part], found);
  return found;
}

}  // namespace lowbeam
