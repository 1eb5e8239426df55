#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/math.hpp"
#include "core/surface.hpp"
#include "snapshot/panel.hpp"
#include "snapshot/traces.hpp"

// One moment, as the renderer and the HUD see it.
namespace lowbeam {

struct WheelSnapshot {
  float rise_m = 0;  // from where it sits at rest
  float steer_rad = 0;
  float spin_rad = 0;
  bool grounded = true;
  Surface surface = Surface::Asphalt;
  Vec3 contact{0};      // where it meets the ground
  float slide_m_s = 0;  // how much faster the tread rubs than it would at its best grip
};

inline constexpr size_t max_dents = 12;

// In the frame of the car at rest.
struct Dent {
  Vec3 centre{0};
  float radius_m = 0;  // zero where there is none
  Vec3 push_m{0};      // how far the centre has moved

  // car_pieces.wgsl moves vertices by the same rule, and then crumples them.
  Vec3 push_at(Vec3 point) const {
    return radius_m > 0 ? push_m * ease(radius_m, 0, distance(point, centre)) : Vec3{0};
  }
};

struct PanelSnapshot {
  Condition condition = Condition::Sound;
  // Takes it, once dented, from its place on the car to where it is now, within the car's frame and
  // with its carrier's movement included. For a wheel that is still on, this is only its bend about
  // its own hub, which comes before it spins, steers and rises.
  Pose pose;
};

struct CarSnapshot {
  Pose pose;  // of the car's frame, on the ground between its axles
  Vec3 velocity{0};
  std::array<WheelSnapshot, 4> wheels;
  float engine_rpm = 0;
  float redline_rpm = 1;
  int gear = 1;  // -1 is reverse
  bool braking = false;
  bool high_beam = false;
  bool horn = false;
  bool boosting = false;
  bool on_limiter = false;
  bool has_beacons = false;  // flashing, as a chaser's do
  float throttle = 0;        // as the engine gets it
  float boost_left = -1;     // from 0 to 1, or negative for a car that has none
  float steering_force = 0;  // what the tyres do to the steering wheel, from -1 to 1 for left
  float health = 1;          // of the engine
  Vec3 paint{0.68f, 0.15f, 0.01f};
  std::array<Dent, max_dents> dents;
  std::array<PanelSnapshot, panel_count> panels;

  const PanelSnapshot& panel(Panel which) const { return panels[index_of(which)]; }
};

enum class EventKind : uint8_t {
  Blow,    // `speed_m_s` is the change of speed that it gave the car
  Scrape,  // in every step that it lasts; `speed_m_s` is how fast it slides
  GlassCrazes,
  GlassShatters,
  PanelLoosens,
  PanelTearsOff,
  Clatter,  // a loose part or a prop hits something
  GearShift,
  Repair,
  Countdown,   // each second of it
  Checkpoint,  // and the start
  Find,        // of a collectible
  Fanfare,     // a mission is won
};

// Something that happened in one step, for sound, sparks and rumble.
struct Event {
  EventKind kind = EventKind::Blow;
  Vec3 position{0};
  Vec3 velocity{0};  // of the thing that it happened to
  float speed_m_s = 0;
  uint32_t collectible = 0;  // of a find
};

// A car of the traffic near the player.
struct TrafficSnapshot {
  uint32_t id = 0;
  Pose pose;  // on the ground under its centre
  Vec3 velocity{0};
  uint8_t style = 0;   // a BodyStyle
  float presence = 1;  // rises from 0 when it is put on the road, far off
  float rolled_m = 0;
  float steer_rad = 0;
  int indicator = 0;  // 1 for left, -1 for right
  bool braking = false;
  bool honking = false;
  bool wrecked = false;
  bool is_underground = false;
};

// A piece of street furniture that has been knocked over.
struct PropSnapshot {
  uint32_t id = 0;  // its `prop_id`
  Pose pose;
};

// Each has a shape of its own, so that none is told by its colour alone.
enum class MarkerKind : uint8_t {
  Start,
  Gate,
  Finish,
  Trap,    // for speed
  Beacon,  // a checkpoint that may be reached from any side
  Stop,
  Arrow,  // on the road
  TurnLeft,
  TurnRight,
  Quarry,  // over the car to be caught
  Collectible,
};

struct Marker {
  MarkerKind kind = MarkerKind::Gate;
  Pose pose;  // on the ground, facing the way to go; a collectible's middle
  float half_width_m = 1;
  float strength = 1;
};

struct Camera {
  Pose pose;
  float fov_rad = 1.08f;  // vertical, on a wide screen
};

struct Weather {
  Vec3 sun{0, -1, 0};  // toward it; the moon is always full, and so opposite
  float hour = 0;
  float daylight = 0;  // from 0 at night to 1
  float exposure = 1;
  float gloom = 0;  // with the rain's share
  float rain = 0;
  float soak = 0;
  float flash = 0;  // of lightning
  float flash_yaw = 0;
  float since_lightning_s = 1000;
  bool flickers = true;  // whether failing lamps, signs and beacons may
};

struct Snapshot {
  double time_s = 0;
  CarSnapshot car;
  Camera camera;
  Weather weather;
  // These are the Drive's, and last until it next advances.
  std::span<const Event> events;  // since the snapshot before
  std::span<const SkidMark> skid_marks;
  std::span<const Particle> particles;
  std::span<const TrafficSnapshot> traffic;
  std::span<const PropSnapshot> props;
  std::span<const CarSnapshot> rivals;  // of the same model as the player's car
  std::span<const Marker> markers;
  std::optional<Pose> ghost;  // of the car's frame in an earlier run
};

}  // namespace lowbeam
