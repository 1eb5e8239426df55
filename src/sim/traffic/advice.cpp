#include "sim/traffic/advice.hpp"

namespace lowbeam {
namespace {

constexpr float braking_m_s2 = 3.5f;
constexpr float hard_braking_m_s2 = 5.5f;
constexpr float kept_gap_m = 2.5f;
constexpr float passing_m = 3.05f;  // between two paths: less than a lane, but room to cut a corner

struct Meeting {
  float along_m;  // the line, from the car's centre
  Vec2 heading;
};

class Adviser {
 public:
  Adviser(std::span<const Vec3> line, const RoadUser& car)
      : line_(line),
        car_(car),
        speed_m_s_(length(car.velocity)),
        reach_m_(25 + speed_m_s_ * (1 + speed_m_s_ / (2 * braking_m_s2))) {}

  void mind_body(const RoadUser& body);
  void mind_car(const Fleet& fleet, uint32_t index);
  void mind_stop_lines(const Fleet& fleet, const RoadGraph& roads);

  float speed_m_s() const { return std::min(following_m_s_, speed_to_reach(stop_m_, 0)); }

 private:
  // The first point of the line for which `is_there` holds.
  std::optional<Meeting> first_where(const auto& is_there) const {
    float along_m = 0;
    for (size_t i = 1; i < line_.size() && along_m < reach_m_; ++i) {
      const Vec2 piece = on_map(line_[i] - line_[i - 1]);
      const float piece_m = length(piece);
      along_m = i == 1 ? distance(on_map(line_[i]), car_.footprint.centre) : along_m + piece_m;
      if (piece_m > 0 && is_there(line_[i])) return Meeting{along_m, piece / piece_m};
    }
    return std::nullopt;
  }

  // Stopping with its nose at a distance from where its centre is now, behind something moving.
  float speed_to_reach(float along_m, float leader_m_s) const {
    constexpr float reaction_s = 0.5f;
    const float lag_m_s = braking_m_s2 * reaction_s;
    const float gap_m = along_m - car_.footprint.half_m.y;
    return std::sqrt(square(lag_m_s) +
                     std::max(0.0f, square(leader_m_s) + 2 * braking_m_s2 * gap_m)) -
           lag_m_s;
  }

  float far_side_m(const LaneGraph& graph, const Lane& lane, float line_m) const;
  void mind_stop_line(const Fleet& fleet, const Lane& lane);

  std::span<const Vec3> line_;
  RoadUser car_;
  float speed_m_s_;
  float reach_m_;
  float following_m_s_ = INFINITY;
  float stop_m_ = INFINITY;
};

void Adviser::mind_body(const RoadUser& body) {
  const Vec2 offset = body.footprint.centre - car_.footprint.centre;
  if (dot(offset, car_.footprint.forward) < 0 || length_squared(offset) > square(reach_m_)) return;
  const std::optional meeting = first_where([&](Vec3 point) {
    return body.is_level_with(point) &&
           length_squared(on_map(point) - body.footprint.centre) < 25 &&
           body.footprint.edge_distance(on_map(point)) < car_.footprint.half_m.x + 0.35f;
  });
  if (!meeting) return;
  // The line's points are too far apart to stop by, so the last metres are measured directly.
  const float back_m = dot(offset, meeting->heading) - body.footprint.reach(meeting->heading);
  const float along_m = (meeting->along_m < 12 ? back_m : meeting->along_m - 1) - kept_gap_m;
  const float leader_m_s = dot(body.velocity, meeting->heading);
  if (leader_m_s < 1) stop_m_ = std::min(stop_m_, along_m);
  following_m_s_ = std::min(
      following_m_s_, speed_to_reach(along_m - 0.5f * speed_m_s_, std::max(0.0f, leader_m_s)));
}

// Where a car is, and then where it is going: through the turn that it has claimed, or into the
// lane that it is moving to.
void Adviser::mind_car(const Fleet& fleet, uint32_t index) {
  constexpr float stride_m = 2;
  const TrafficCar& other = fleet.car(index);
  if (length_squared(other.spot - car_.footprint.centre) > square(reach_m_ + 50)) return;
  const Motion motion = fleet.motion(index);
  const RoadUser body = fleet.road_user(index);
  const auto [centre, heading, half_m] = body.footprint;
  mind_body(body);

  const Vec2 offset = centre - car_.footprint.centre;
  const bool goes_its_way = dot(heading, car_.footprint.forward) > 0.7f;
  // One in the next lane matters if the line moves over.
  const bool is_alongside =
      goes_its_way && std::abs(dot(offset, left_of(heading))) > 2 && length(offset) < 9;
  const bool is_behind = goes_its_way && !is_alongside && dot(offset, heading) < -2;
  // One that stands may itself be waiting for this car, or for another that is.
  const bool is_held_up = motion.speed_m_s < 1 && other.accel_m_s2 < 0.1f &&
                          (other.hindered != 0 || fleet.waited_s(other) > 12);
  if (is_behind || is_held_up) return;
  float from_m = motion.along_m;
  float to_m = is_alongside ? from_m + 3 * motion.speed_m_s : -INFINITY;
  if (other.sidestep.exists()) to_m = other.sidestep.back_m + other.sidestep.ramp_m;
  if (other.turn != no_index) {
    if (!is_alongside) from_m = std::max(from_m, -fleet.graph().turns()[other.turn].path.length_m);
    to_m = std::max(to_m, 0.0f);
  }
  for (int i = 1; from_m + static_cast<float>(i) * stride_m < to_m; ++i) {
    const float at_m = from_m + static_cast<float>(i) * stride_m;
    const Spot spot = fleet.spot(other, at_m);
    const Vec3 place =
        spot.position + at_height(left_of(on_map(spot.forward)), 0) * other.sidestep.offset_m(at_m);
    const std::optional meeting =
        first_where([&](Vec3 point) { return length_squared(point - place) < square(passing_m); });
    if (!meeting) continue;
    if (dot(meeting->heading, on_map(spot.forward)) < 0.85f) {
      // One that crosses at speed may be gone before it gets there.
      const float gone_s =
          (at_m - motion.along_m + 5 * half_m.y) / std::max(motion.speed_m_s, 0.1f);
      const bool is_gone = motion.speed_m_s > 7 && other.accel_m_s2 > -0.5f &&
                           gone_s * (speed_m_s_ + 3) < meeting->along_m;
      if (!is_gone && meeting->along_m > car_.footprint.half_m.y + 1) {
        stop_m_ = std::min(stop_m_, meeting->along_m - kept_gap_m);
      }
    } else if (const float lead_m = meeting->along_m - (at_m - motion.along_m);
               lead_m > -3 * half_m.y) {
      // It falls in behind one that joins its lane, or else waits short of where they would meet.
      following_m_s_ =
          std::min(following_m_s_, std::max(speed_to_reach(lead_m - 3 * half_m.y, motion.speed_m_s),
                                            speed_to_reach(meeting->along_m - 2 * kept_gap_m, 0)));
    }
    return;
  }
}

// Where its line leaves the crossing at the end of a lane. In a cluster that may be at once.
float Adviser::far_side_m(const LaneGraph& graph, const Lane& lane, float line_m) const {
  const Crossing& crossing = graph.crossings()[lane.crossing];
  const std::optional exit = first_where([&](Vec3 point) {
    return std::ranges::any_of(
        graph.turns().subspan(lane.first_turn, lane.turn_count), [&](const Turn& turn) {
          return length_squared(graph.paths().points(turn.path).back().position - point) < 4;
        });
  });
  const float widest_m = line_m + 2 * crossing.radius_m;
  return exit && exit->along_m > line_m ? std::min(exit->along_m + 4, widest_m) : widest_m;
}

// It waits at the line, not in the crossing, for whatever would stop it there.
void Adviser::mind_stop_line(const Fleet& fleet, const Lane& lane) {
  const Spot end = fleet.graph().paths().spot(lane.path, lane.path.length_m);
  float past_m = 0;
  const std::optional meeting = first_where([&](Vec3 point) {
    past_m = dot(point - end.position, end.forward);
    return past_m > 0 && length_squared(point - end.position) < square(15);
  });
  // In a crossing, the nearest road may be one that it only goes over.
  if (!meeting || past_m > 2 * sample_spacing_m ||
      dot(meeting->heading, on_map(end.forward)) < 0.8f) {
    return;
  }
  const float line_m = meeting->along_m - past_m;
  const float room_m = line_m - car_.footprint.half_m.y;
  if (square(speed_m_s_) > 2 * hard_braking_m_s2 * (room_m + 0.5f)) return;
  const float arrival_s = room_m / std::max(speed_m_s_, 4.0f) + amber_s * ramp(3, 0, speed_m_s_);
  if (stop_m_ < far_side_m(fleet.graph(), lane, line_m) + 3 ||
      !may_pass(lane.signal, fleet.time_s(), arrival_s)) {
    stop_m_ = std::min(stop_m_, line_m - 2 * line_gap_m);
  }
}

void Adviser::mind_stop_lines(const Fleet& fleet, const RoadGraph& roads) {
  constexpr size_t stride = 4;
  uint32_t last_lane = no_index;
  for (size_t i = 0; i + 1 < line_.size() && distance(line_[i], line_[0]) < reach_m_; i += stride) {
    const RoadSample* nearest = nullptr;
    float least = INFINITY;
    roads.for_each_near(on_map(line_[i]), roads.widest_m(), [&](uint32_t sample, float squared) {
      if (squared > least || std::abs(roads.samples()[sample].height_m - line_[i].y) > 3) return;
      least = squared;
      nearest = &roads.samples()[sample];
    });
    // Within a junction the nearest may be of the road across, whose signal is not its own.
    if (nearest == nullptr || nearest->junction != no_junction) continue;
    const bool against = dot(on_map(line_[i + 1] - line_[i]), nearest->forward) < 0;
    const uint32_t lane = fleet.graph().first_lane_of(2 * nearest->link + (against ? 1 : 0));
    if (lane != no_index && lane != last_lane) mind_stop_line(fleet, fleet.graph().lanes()[lane]);
    last_lane = lane;
  }
}

}  // namespace

float safe_speed_m_s(const Traffic& traffic, const RoadGraph& roads, std::span<const Vec3> line,
                     const RoadUser& car) {
  const Fleet& fleet = traffic.fleet();
  if (fleet.size() == 0) return INFINITY;
  Adviser adviser(line, car);
  for (const LooseBody& body : traffic.loose().slots) {
    if (body.kind == Loose::Traffic) adviser.mind_body(road_user_of(body.state, body.half_m));
  }
  for (const uint32_t index : fleet.near_cars()) adviser.mind_car(fleet, index);
  adviser.mind_stop_lines(fleet, roads);
  return adviser.speed_m_s();
}

}  // namespace lowbeam
