#include "mesh/car/style.hpp"

namespace lowbeam::coachwork {
namespace {

constexpr Vec3 silver{0.62f, 0.62f, 0.64f};
constexpr Vec3 graphite{0.1f, 0.1f, 0.11f};
constexpr Vec3 bronze{0.5f, 0.3f, 0.1f};
constexpr Vec3 white{0.85f};

// For each style: the ordinary car, a sporting one, and one more.
// clang-format off
constexpr std::array<std::array<Trim, 3>, body_style_names.size()> trims{{
  {{{.tail_lamps = TailLamps::Ring, .rim = Rim::Five, .rim_share = 0.69f, .spoiler = Spoiler::Roof, .pipes = 0},
    {.head_lamps = HeadLamps::Ring, .bars = Bars::Mesh, .rim = Rim::Wire, .rim_colour = white,
     .rim_share = 0.76f, .spoiler = Spoiler::Wing, .black_roof = true, .scoop = true},
    {.head_lamps = HeadLamps::Round, .tail_lamps = TailLamps::Round, .bars = Bars::Mesh, .rim = Rim::Turbine,
     .rim_share = 0.68f, .spoiler = Spoiler::Roof, .pipes = 0, .cladding = true, .rails = true}}},
  {{{.tail_lamps = TailLamps::Ring, .rim = Rim::Wire, .rim_share = 0.72f, .chrome = true},
    {.head_lamps = HeadLamps::Ring, .bars = Bars::Mesh, .rim_colour = bronze, .rim_share = 0.77f,
     .spoiler = Spoiler::Wing, .pipes = 2, .scoop = true},
    {.head_lamps = HeadLamps::Round, .bars = Bars::Upright, .rim = Rim::Turbine, .spoiler = Spoiler::Lip,
     .chrome = true, .black_roof = true}}},
  {{{.tail_lamps = TailLamps::Bar, .bars = Bars::Mesh, .spoiler = Spoiler::Lip, .pipes = 2},
    {.head_lamps = HeadLamps::Ring, .tail_lamps = TailLamps::Round, .rim = Rim::Six, .rim_colour = bronze,
     .rim_share = 0.77f, .spoiler = Spoiler::Lip, .chrome = true, .black_roof = true},
    {.head_lamps = HeadLamps::Round, .tail_lamps = TailLamps::Blades, .rim = Rim::Five, .rim_share = 0.68f,
     .spoiler = Spoiler::Lip, .chrome = true, .stripes = true, .scoop = true}}},
  {{{.bars = Bars::Mesh, .rim_share = 0.79f, .spoiler = Spoiler::Lip, .pipes = 2, .black_roof = true},
    {.head_lamps = HeadLamps::Ring, .tail_lamps = TailLamps::Ring, .bars = Bars::Mesh, .rim = Rim::Wire,
     .rim_colour = graphite, .rim_share = 0.8f, .spoiler = Spoiler::Wing, .black_roof = true},
    {.tail_lamps = TailLamps::Round, .rim = Rim::Five, .rim_share = 0.78f, .spoiler = Spoiler::Lip,
     .stripes = true}}},
  {{{.head_lamps = HeadLamps::Ring, .tail_lamps = TailLamps::Ring, .rim = Rim::Six, .rim_share = 0.61f,
     .chrome = true},
    {.tail_lamps = TailLamps::Ring, .bars = Bars::Mesh, .rim = Rim::Six, .rim_colour = graphite,
     .rim_share = 0.57f, .cladding = true, .rails = true, .scoop = true},
    {.head_lamps = HeadLamps::Round, .tail_lamps = TailLamps::Ring, .bars = Bars::Upright, .rim = Rim::Steel,
     .rim_colour = white, .rim_share = 0.57f, .pipes = 0, .cladding = true}}},
  {{{.tail_lamps = TailLamps::Ring, .rim = Rim::Steel, .rim_share = 0.62f, .pipes = 0, .cladding = true,
     .panelled = true},
    {.head_lamps = HeadLamps::Ring, .tail_lamps = TailLamps::Ring, .bars = Bars::Mesh, .rim_colour = graphite,
     .rim_share = 0.72f, .spoiler = Spoiler::Roof, .stripes = true, .panelled = true},
    {.head_lamps = HeadLamps::Round, .tail_lamps = TailLamps::Ring, .rim = Rim::Turbine, .rim_colour = silver,
     .rim_share = 0.66f, .pipes = 0, .chrome = true, .rails = true}}}}};
// clang-format on

}  // namespace

const Trim& trim_of(const BodySpec& body) {
  const auto& of_style = trims[static_cast<size_t>(body.style)];
  return of_style[body.trim % of_style.size()];
}

}  // namespace lowbeam::coachwork
