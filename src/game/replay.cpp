#include "game/replay.hpp"

#include <charconv>
#include <format>

#include "core/json_reader.hpp"
#include "core/json_writer.hpp"
#include "core/packed_numbers.hpp"

namespace lowbeam {
namespace {

constexpr size_t max_changes = 100'000;
constexpr size_t max_cars = 1000;
constexpr size_t max_name_bytes = 4096;

// Each entry is the steps since the last, with a bit for each member that differs; then those
// differences.
constexpr std::array members{&PackedControls::steer, &PackedControls::throttle,
                             &PackedControls::brake, &PackedControls::switches};
constexpr int32_t member_bits = members.size();

std::string pack(std::span<const Tape::Held> held) {
  std::string text;
  Tape::Held last{};
  for (const Tape::Held& next : held) {
    auto lead = static_cast<int32_t>(next.step - last.step) << member_bits;
    std::string differences;
    for (int32_t i = 0; i < member_bits; ++i) {
      const int32_t difference = next.controls.*members[i] - last.controls.*members[i];
      if (difference == 0) continue;
      lead |= 1 << i;
      pack_number(differences, difference);
    }
    pack_number(text, lead);
    text += differences;
    last = next;
  }
  return text;
}

std::vector<Tape::Held> unpack(std::string_view text, uint32_t steps) {
  constexpr std::array highest{PackedControls::full_lock, PackedControls::full_pedal,
                               PackedControls::full_pedal, PackedControls::all_switches};
  constexpr std::array lowest{-PackedControls::full_lock, 0, 0, 0};
  std::vector<Tape::Held> held;
  Tape::Held next{};
  for (Unpacker numbers(text); !numbers.is_done(); held.push_back(next)) {
    const auto steps_left = static_cast<int32_t>(steps - next.step);
    const int32_t lead =
        numbers.next(held.empty() ? 0 : 1 << member_bits, (steps_left << member_bits) - 1);
    next.step += lead >> member_bits;
    for (int32_t i = 0; i < member_bits; ++i) {
      if ((lead >> i & 1) == 0) continue;
      int16_t& value = next.controls.*members[i];
      value = static_cast<int16_t>(value + numbers.next(lowest[i] - value, highest[i] - value));
    }
  }
  return held;
}

// A replay is for sharing, so it does not say where the player keeps things.
std::string_view without_folder(std::string_view path) {
  return path.substr(path.find_last_of('/') + 1);
}

void write_car(JsonWriter& json, const Car& car) {
  json.key("car").object([&] {
    json.put("source", car.source.empty() ? car.name : without_folder(car.source));
    if (car.model || car.voice.recorded) {
      json.put("has_own_files", true);
    } else if (car.file_text != find_file(built_in_cars(), car.source)) {
      json.put("file", car.file_text);
    }
    json.put("paint", car.paint);
  });
}

Car read_car(const JsonValue& entry, const Car& at_hand) {
  entry.allow_keys({"source", "has_own_files", "file", "paint"});
  const std::string source = entry["source"].text(max_name_bytes);
  const auto lacks_files = [&](std::string_view /*name*/) -> std::string {
    entry.refuse(std::format("it was driven in {}, so choose that car first", source));
  };
  Car car = at_hand;
  if (entry.find("has_own_files")) {
    if (without_folder(at_hand.source) != source) lacks_files(source);
  } else if (const auto file = entry.find("file")) {
    car = parse_car_file(file->text(max_json_bytes), lacks_files);
    car.source = source;
  } else {
    car = built_in_car(source);
  }
  const std::vector<JsonValue> paint = entry["paint"].items(3, 3);
  car.paint = {paint[0].number(0, 1), paint[1].number(0, 1), paint[2].number(0, 1)};
  return car;
}

void write_outlook(JsonWriter& json, const Outlook& outlook) {
  json.key("outlook").object([&] {
    json.put("hour", outlook.hour);
    json.put("clock_rate", outlook.clock_rate);
    json.put("rain", outlook.rain);
    json.put("forecast", forecast_names[static_cast<size_t>(outlook.forecast)]);
  });
}

Outlook read_outlook(const JsonValue& entry) {
  entry.allow_keys({"hour", "clock_rate", "rain", "forecast"});
  return {entry["hour"].number(0, 24), entry["clock_rate"].number(0, max_clock_rate),
          entry["rain"].number(0, 1),
          static_cast<Forecast>(entry["forecast"].choice(forecast_names))};
}

void read_changes(const JsonValue& list, const Car& at_hand, Tape& tape) {
  size_t cars = 0;
  uint32_t step = 0;
  for (const JsonValue& entry : list.items(0, max_changes)) {
    entry.allow_keys({"step", "outlook", "car", "leaves_mission"});
    step = entry["step"].whole_number(step, tape.steps);
    if (const auto outlook = entry.find("outlook")) {
      tape.changes.push_back({step, read_outlook(*outlook)});
    } else if (const auto car = entry.find("car")) {
      if (++cars > max_cars) list.refuse(std::format("more than {} changes of car", max_cars));
      tape.changes.push_back({step, read_car(*car, at_hand)});
    } else if (entry["leaves_mission"].boolean()) {
      tape.changes.push_back({step, LeaveMission{}});
    }
  }
}

WorldChoice read_world(const JsonValue& entry) {
  entry.allow_keys({"name", "seed", "traffic", "spawn_road", "spawn_m"});
  return {entry["name"].text(max_name_bytes),
          entry["seed"].whole_number(0, UINT32_MAX),
          entry["traffic"].whole_number(0, max_traffic_cars),
          {entry["spawn_road"].whole_number(0, UINT32_MAX), entry["spawn_m"].number(0, 1e7f)}};
}

uint64_t read_hash(const JsonValue& entry) {
  const std::string text = entry.text(16);
  const char* end = text.data() + text.size();
  uint64_t hash = 0;
  if (std::from_chars(text.data(), end, hash, 16).ptr != end) entry.refuse("expected hex digits");
  return hash;
}

}  // namespace

WorldChoice WorldChoice::of(const WorldFile& file) {
  return {file.name, file.seed, file.traffic.cars, file.spawn};
}

void WorldChoice::apply_to(WorldFile& file) const {
  if (file.name != name) {
    throw InputError(R"(the replay was driven in the world "{}", and this is "{}")", name,
                     file.name);
  }
  if (spawn.road >= file.roads.size())
    throw InputError("the replay starts on a road that has gone");
  file.seed = seed;
  file.traffic.cars = traffic;
  file.spawn = spawn;
}

bool WorldChoice::operator==(const WorldChoice& other) const {
  return name == other.name && seed == other.seed && traffic == other.traffic &&
         spawn.road == other.spawn.road && spawn.at_m == other.spawn.at_m;
}

Replay parse_replay(std::string_view json, const Car& at_hand) {
  const JsonValue file = JsonValue::parse(json, max_replay_bytes);
  if (!file.find("lowbeam_replay")) throw InputError("this is not a Lowbeam replay");
  if (file["lowbeam_replay"].whole_number(1, UINT32_MAX) > replay_format_version) {
    throw InputError("the replay is from a newer Lowbeam than this one");
  }
  file.allow_keys({"lowbeam_replay", "world", "car", "outlook", "mission", "steps", "state_hash",
                   "changes", "controls"});
  Replay replay{.world = read_world(file["world"]),
                .car = read_car(file["car"], at_hand),
                .outlook = read_outlook(file["outlook"]),
                .tape = {.steps = file["steps"].whole_number(0, max_replay_steps)},
                .end_hash = read_hash(file["state_hash"])};
  if (const auto mission = file.find("mission")) replay.mission = mission->text(max_name_bytes);
  if (const auto changes = file.find("changes")) read_changes(*changes, at_hand, replay.tape);
  if (replay.tape.steps > 0) {
    const std::string controls = file["controls"].text(SIZE_MAX);
    replay.tape.held =
        naming_errors("controls", [&] { return unpack(controls, replay.tape.steps); });
  }
  return replay;
}

std::string write_replay(const Replay& replay) {
  JsonWriter json;
  const auto write_change = [&](const Tape::Made& made) {
    json.put("step", made.step);
    if (const auto* outlook = std::get_if<Outlook>(&made.change)) {
      write_outlook(json, *outlook);
    } else if (const auto* car = std::get_if<Car>(&made.change)) {
      write_car(json, *car);
    } else {
      json.put("leaves_mission", true);
    }
  };
  const auto write_members = [&] {
    json.put("lowbeam_replay", replay_format_version);
    json.key("world").object([&] {
      json.put("name", replay.world.name);
      json.put("seed", replay.world.seed);
      json.put("traffic", replay.world.traffic);
      json.put("spawn_road", replay.world.spawn.road);
      json.put("spawn_m", replay.world.spawn.at_m);
    });
    write_car(json, replay.car);
    write_outlook(json, replay.outlook);
    json.put_unless("mission", replay.mission, "");
    json.put("steps", replay.tape.steps);
    json.put("state_hash", std::format("{:016x}", replay.end_hash));
    json.put_objects("changes", replay.tape.changes, write_change);
    json.put_unless("controls", pack(replay.tape.held), "");
  };
  json.object(write_members, JsonWriter::Layout::Lines);
  return std::move(json).finish();
}

}  // namespace lowbeam
