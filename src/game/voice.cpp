#include "game/voice.hpp"

#include "audio/recorded_loop.hpp"
#include "core/error.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_path_bytes = 255;

// Diesels peak early and turbos pull from low down. Torque tells an engine's size.
EngineDesign likely_design(const EngineSpec& engine) {
  const bool diesel = engine.power_rpm <= 4500;
  const bool turbo = engine.torque_rpm < 0.55f * engine.power_rpm;
  const float unboosted_n_m = engine.torque_n_m / (turbo ? 1.5f : 1);
  uint32_t layout = layout_named("three");
  if (unboosted_n_m > 120) layout = layout_named("four");
  if (unboosted_n_m > 280) layout = turbo ? layout_named("six") : layout_named("v6");
  if (unboosted_n_m > 420) {
    layout = engine.power_rpm > 7500 ? layout_named("v10") : layout_named("v8");
  }
  return {.layout = layout,
          .idle_rpm = engine.idle_rpm,
          .redline_rpm = engine.redline_rpm,
          .openness = mix(0.3f, 0.8f, ramp(80, 420, engine.power_kw)),
          .diesel = diesel,
          .turbo = turbo};
}

void read_design(const JsonValue& sound, EngineDesign& design) {
  if (const auto layout = sound.find("engine")) {
    std::array<std::string_view, engine_layouts.size()> names;
    std::ranges::transform(engine_layouts, names.begin(), &EngineLayout::name);
    design.layout = static_cast<uint32_t>(layout->choice(names));
  }
  if (const auto diesel = sound.find("diesel")) design.diesel = diesel->boolean();
  if (const auto turbo = sound.find("turbo")) design.turbo = turbo->boolean();
  sound.read("exhaust_m", design.pipe_m, 0.5f, 6);
  sound.read("openness", design.openness, 0, 1);
}

EngineLoop read_loop(const JsonValue& loop, const ReadBeside& read_beside) {
  loop.allow_keys({"file", "rpm", "throttle"});
  const float rpm = loop["rpm"].number(300, 22'000);
  const std::optional<JsonValue> throttle = loop.find("throttle");
  const bool loaded =
      !throttle || throttle->choice(std::array<std::string_view, 2>{"on", "off"}) == 0;
  const std::string name = loop["file"].text(max_path_bytes);
  if (!read_beside) loop["file"].refuse("only a car read from a folder can name other files");
  std::string bytes;
  try {
    bytes = read_beside(name);
  } catch (const InputError& error) {
    loop["file"].refuse(error.what());
  }
  try {
    return loop_from(read_wav(bytes), rpm, loaded);
  } catch (const InputError& error) {
    loop["file"].refuse(std::format("{}: {}", name, error.what()));
  }
}

EngineBank read_bank(const JsonValue& loops, const ReadBeside& read_beside) {
  EngineBank bank;
  for (const JsonValue& item : loops.items(1, max_engine_loops)) {
    EngineLoop loop = read_loop(item, read_beside);
    const auto is_twin = [&](const EngineLoop& other) {
      return other.rpm == loop.rpm && other.loaded == loop.loaded;
    };
    if (std::ranges::any_of(bank, is_twin)) {
      item.refuse("another loop has the same rpm and throttle");
    }
    const auto place = std::ranges::upper_bound(bank, loop.rpm, {}, &EngineLoop::rpm);
    bank.insert(place, std::move(loop));
  }
  return bank;
}

}  // namespace

Voice read_voice(const std::optional<JsonValue>& sound, const EngineSpec& engine,
                 const ReadBeside& read_beside) {
  Voice voice{likely_design(engine)};
  if (!sound) return voice;
  sound->allow_keys({"engine", "diesel", "turbo", "exhaust_m", "openness", "horn_hz", "loops"});
  read_design(*sound, voice.engine);
  sound->read("horn_hz", voice.horn_hz, 100, 1000);
  if (const auto loops = sound->find("loops")) {
    voice.recorded = std::make_shared<const EngineBank>(read_bank(*loops, read_beside));
  }
  return voice;
}

}  // namespace lowbeam
