#include "audio/listener.hpp"

#include <bit>

#include "core/random.hpp"

namespace lowbeam {
namespace {

constexpr float sound_m_s = 343;
constexpr float earshot_m = 90;

// 1 as near as the chase camera, then falling with distance.
float nearness_of(const Camera& camera, Vec3 point, float full_within_m = 8) {
  return full_within_m / std::max(full_within_m, distance(camera.pose.position, point));
}

float pan_toward(const Camera& camera, Vec3 direction) {
  return -0.9f * dot(camera.pose.left(), direction) / std::max(length(direction), 1.0f);
}

float pan_of(const Camera& camera, Vec3 point) {
  return pan_toward(camera, point - camera.pose.position);
}

TyreScene& tyres_on(RoadScene& road, Surface surface) {
  if (surface == Surface::Gravel) return road.gravel;
  return surface == Surface::Grass ? road.grass : road.asphalt;
}

std::optional<CueKind> cue_for(EventKind kind) {
  switch (kind) {
    case EventKind::GlassCrazes:
      return CueKind::Craze;
    case EventKind::GlassShatters:
      return CueKind::Shatter;
    case EventKind::PanelLoosens:
      return CueKind::Latch;
    case EventKind::PanelTearsOff:
      return CueKind::Tear;
    case EventKind::Clatter:
      return CueKind::Clatter;
    case EventKind::GearShift:
      return CueKind::Shift;
    case EventKind::Repair:
      return CueKind::Repair;
    case EventKind::Countdown:
      return CueKind::Pip;
    case EventKind::Checkpoint:
      return CueKind::Chime;
    case EventKind::Find:
      return CueKind::Sparkle;
    case EventKind::Fanfare:
      return CueKind::Fanfare;
    default:
      return std::nullopt;
  }
}

// The ear travels with the player's car.
Passer passer_of(const TrafficSnapshot& car, const Snapshot& snapshot, Locale place) {
  const bool is_unheard = car.wrecked || (car.is_underground && !place.sheltered);
  const Vec3 offset = car.pose.position - snapshot.camera.pose.position;
  const float distance_m = length(offset);
  const Vec3 toward = offset / std::max(distance_m, 1.0f);
  return {.id = car.id,
          .nearness = is_unheard ? 0
                                 : nearness_of(snapshot.camera, car.pose.position, 4) *
                                       ramp(earshot_m, earshot_m / 2, distance_m),
          .pan = pan_toward(snapshot.camera, offset),
          .doppler = (sound_m_s + dot(snapshot.car.velocity, toward)) /
                     (sound_m_s + dot(car.velocity, toward)),
          .speed_m_s = length(car.velocity),
          .honking = car.honking};
}

}  // namespace

void Listener::hear_car(const Snapshot& snapshot, const Voice& voice) {
  const CarSnapshot& car = snapshot.car;
  const float speed_m_s = length(car.velocity);
  scene_.nearness = nearness_of(snapshot.camera, car.pose.position, 10);
  scene_.engine = {.design = voice.engine,
                   .rpm = car.engine_rpm,
                   .load = std::pow(saturate(car.throttle), 0.6f),  // a throttle does most early on
                   .health = car.health,
                   .reversing_m_s = car.gear < 0 ? speed_m_s : 0,
                   .on_limiter = car.on_limiter,
                   .boosting = car.boosting};
  scene_.road = {.speed_m_s = speed_m_s,
                 .wetness = snapshot.weather.soak,
                 .scrape_pan = scene_.road.scrape_pan,
                 .horn_hz = car.horn ? voice.horn_hz : 0};
  for (const WheelSnapshot& wheel : car.wheels) {
    if (!wheel.grounded) continue;
    TyreScene& tyres = tyres_on(scene_.road, wheel.surface);
    tyres.rolling += 0.25f;
    tyres.sliding += 0.25f * ramp(0.3f, 6, wheel.slide_m_s);
  }
  // Their powers add, not their amplitudes.
  for (TyreScene* tyres : {&scene_.road.asphalt, &scene_.road.gravel, &scene_.road.grass}) {
    tyres->sliding = std::sqrt(tyres->sliding);
  }
}

// A crash is many events in a few steps. One of each kind a frame is as much as an ear can tell.
void Listener::hear_events(const Snapshot& snapshot) {
  constexpr double between_clatters_s = 0.06;
  uint32_t kinds_heard = snapshot.time_s - last_clatter_s_ < between_clatters_s
                             ? 1U << static_cast<uint32_t>(CueKind::Clatter)
                             : 0;
  Cue blow;
  for (const Event& event : snapshot.events) {
    Cue cue{.strength = std::sqrt(ramp(0.2f, 14, event.speed_m_s)),
            .nearness = nearness_of(snapshot.camera, event.position, 10),
            .pan = pan_of(snapshot.camera, event.position)};
    if (event.kind == EventKind::Blow && cue.strength > blow.strength) blow = cue;
    if (event.kind == EventKind::Scrape && event.speed_m_s > scene_.road.scrape_m_s) {
      scene_.road.scrape_m_s = event.speed_m_s;
      scene_.road.scrape_pan = cue.pan;
    }
    const std::optional<CueKind> kind = cue_for(event.kind);
    if (!kind || (kinds_heard >> static_cast<uint32_t>(*kind) & 1) != 0) continue;
    kinds_heard |= 1U << static_cast<uint32_t>(*kind);
    if (kind == CueKind::Clatter) last_clatter_s_ = snapshot.time_s;
    cue.kind = *kind;
    scene_.add(cue);
  }
  recent_blow_ = move_toward(recent_blow_, 0, 3 * scene_.frame_s);
  if (blow.strength <= 1.3f * recent_blow_) return;  // lost in the one before
  recent_blow_ = blow.strength + 0.1f;
  scene_.add(blow);
}

void Listener::hear_weather(const Snapshot& snapshot) {
  const Weather& weather = snapshot.weather;
  AmbienceScene& ambience = scene_.ambience;
  ambience.rain = weather.rain;
  ambience.insects = ambience.place.in_city
                         ? 0
                         : ramp(0.4f, 0.1f, weather.daylight) * ramp(0.1f, 0, weather.rain) *
                               ramp(25, 5, scene_.road.speed_m_s);
  if (weather.since_lightning_s < since_lightning_s_) {
    scene_.add(
        {.kind = CueKind::Thunder,
         .strength = unit_from_hash(scramble(std::bit_cast<uint32_t>(weather.flash_yaw))),
         .pan = 0.6f * pan_toward(snapshot.camera, at_height(direction_of(weather.flash_yaw), 0))});
  }
  since_lightning_s_ = weather.since_lightning_s;
}

// Cars already heard keep their places. Another takes the faintest's once it is clearly nearer.
void Listener::hear_traffic(const Snapshot& snapshot) {
  auto& passers = scene_.passers;
  for (Passer& passer : passers) {
    const auto car = std::ranges::find(snapshot.traffic, passer.id, &TrafficSnapshot::id);
    if (car == snapshot.traffic.end() || passer.nearness == 0) {
      passer.nearness = 0;
    } else {
      passer = passer_of(*car, snapshot, scene_.ambience.place);
    }
  }
  for (const TrafficSnapshot& car : snapshot.traffic) {
    const auto is_it = [&](const Passer& passer) {
      return passer.id == car.id && passer.nearness > 0;
    };
    if (length_squared(car.pose.position - snapshot.camera.pose.position) > square(earshot_m) ||
        std::ranges::any_of(passers, is_it)) {
      continue;
    }
    const Passer candidate = passer_of(car, snapshot, scene_.ambience.place);
    Passer& faintest = *std::ranges::min_element(passers, {}, &Passer::nearness);
    if (candidate.nearness > 1.3f * faintest.nearness) faintest = candidate;
  }
}

const SoundScene& Listener::hear(const Snapshot& snapshot, const Voice& voice, Locale place,
                                 const Volumes& volumes) {
  constexpr double longest_glide_s = 0.15;
  const double elapsed_s = snapshot.time_s - last_time_s_.value_or(snapshot.time_s);
  last_time_s_ = snapshot.time_s;
  scene_.running = elapsed_s != 0;
  scene_.frame_s = static_cast<float>(std::min(std::abs(elapsed_s), longest_glide_s));
  scene_.volumes = volumes;
  scene_.ambience.place = place;
  hear_car(snapshot, voice);
  if (scene_.running) {
    hear_events(snapshot);
    hear_weather(snapshot);
    hear_traffic(snapshot);
  }
  return scene_;
}

}  // namespace lowbeam
