// How a driver gets over a crossing: choosing a turn, claiming it, and waiting for earlier claims.
// Since claims are in one order, and each has a berth beyond the crossing, none waits for ever.
#include "sim/traffic/driver.hpp"

namespace lowbeam {
namespace {

constexpr float accepted_gap_s = 6;
constexpr float patience_s = 10;  // after this it noses out, and those with priority wait
constexpr float can_stop_m_s2 = 4;

// One who waits at a stop line and can make no claim is let out: for some seconds of its green, or
// of each half minute, no one else claims. Only some, since it may not want to go. A cluster of
// junctions takes longer to empty.
bool is_let_out(const Crossing& crossing, const Signal& signal, double time_s, float waited_s) {
  const float since_s =
      signal.exists() ? signal.since_green_began_s(time_s) : wrap(waited_s, 30) + 1;
  return waited_s > 1 && since_s > 2 && since_s < (crossing.is_cluster ? 22.0f : 10);
}

}  // namespace

bool may_pass(const Signal& signal, double time_s, float arrival_s) {
  return !signal.exists() ||
         signal.since_green_began_s(time_s) + arrival_s < signal.green_s + 0.7f * amber_s;
}

float Driver::horizon_m() const {
  return 4 + car_.speed_m_s * (0.7f + car_.speed_m_s / (2 * stopping_m_s2));
}

// It gathers speed, but never starts on amber.
float Driver::arrival_s(float distance_m) const {
  return std::max(0.0f, distance_m) / std::max(car_.speed_m_s, 4.0f) +
         amber_s * ramp(3, 0, car_.speed_m_s);
}

// At random, but toward roads that are meant to be busy and away from those that are full.
void Driver::choose_turn() {
  float total = 0;
  for (uint32_t i = lane().first_turn; i < lane().first_turn + lane().turn_count; ++i) {
    const Turn& turn = graph_.turns()[i];
    const float free =
        saturate(1 - ratio(fleet_.count_in(turn.to), graph_.lanes()[turn.to].berths));
    const float weight = turn.appeal * (square(free) + 0.002f);
    total += weight;
    if (fleet_.random().unit() * total <= weight) car_.next_turn = i;
  }
}

bool Driver::has_room_after(uint32_t turn) const {
  const uint32_t exit = graph_.turns()[turn].to;
  if (fleet_.count_in(exit) >= graph_.lanes()[exit].berths) return false;
  // A queue may stand short of the lane's end, behind a wreck.
  float needed_m = berth_m;
  for (uint32_t entry = fleet_.last_in(exit); entry != no_index;
       entry = fleet_.neighbours(entry).ahead) {
    if (fleet_.car(entry / 2).turn == no_index) {
      const Bumper back = fleet_.bumper(entry, -1);
      return back.speed_m_s > 1.5f || back.along_m > needed_m;
    }
    needed_m += berth_m;
  }
  return true;
}

// Whether a car that the player or a wreck has stopped is in the way, among the claims from
// `claim`.
bool Driver::is_behind_hindered(uint32_t turn, uint32_t claim) const {
  for (; claim != no_index; claim = fleet_.car(claim).earlier_claim) {
    const TrafficCar& other = fleet_.car(claim);
    if (other.hindered != 0 && fleet_.waited_s(other) > 2 &&
        graph_.clash(turn, other.turn).exists()) {
      return true;
    }
  }
  return false;
}

// Whether something stands on a turn, or so soon after it that a car would have to wait on it.
bool Driver::is_obstructed(uint32_t turn) const {
  if (car_.remove != Remove::Near) return false;
  const Turn& way = graph_.turns()[turn];
  const TrafficCar plan{
      .lane = way.to, .turn = turn, .along_m = -to_line_m() - half_m_ - way.path.length_m};
  const uint32_t queue = lane().turn_count > 1 ? std::min(fleet_.count_in(way.to), 6U) + 1 : 0;
  const std::optional found =
      find_hindrance(plan, -plan.along_m + berth_m * static_cast<float>(queue + 1));
  return (found && found->user->is_standing()) ||
         is_behind_hindered(turn, fleet_.latest_claim(lane().crossing));
}

bool Driver::must_give_way() const {
  const Turn& mine = graph_.turns()[car_.next_turn];
  const Signal& signal = lane().signal;
  const float waited_for_gap_s =
      std::min(fleet_.waited_s(car_),
               signal.exists() ? 1.5f * signal.since_green_began_s(fleet_.time_s()) : INFINITY);
  // One that is going round something keeps to no turn, so it has the crossing to itself.
  const uint32_t latest = fleet_.latest_claim(lane().crossing);
  if (latest != no_index && fleet_.car(latest).sidestep.exists()) return true;
  const Crossing& crossing = graph_.crossings()[lane().crossing];
  for (uint32_t i = crossing.first_turn; i < crossing.first_turn + crossing.turn_count;) {
    const uint32_t entry_index = graph_.turns()[i].from;
    const Lane& entry = graph_.lanes()[entry_index];
    i += entry.turn_count;
    const uint32_t first = fleet_.first_in(entry_index);
    if (first == no_index || first % 2 == 1 || first == 2 * index_) continue;
    const TrafficCar& rival = fleet_.car(first / 2);
    if (rival.hindered != 0 && entry.path.length_m - rival.along_m < 30 &&
        fleet_.waited_s(rival) > 2 * patience_s &&
        is_let_out(crossing, entry.signal, fleet_.time_s(), fleet_.waited_s(rival))) {
      return true;
    }
    if (rival.next_turn == no_index || rival.hindered != 0) continue;
    const Turn& theirs = graph_.turns()[rival.next_turn];
    // The last berth is kept for one that has long waited for it.
    if (theirs.to == mine.to &&
        fleet_.waited_s(rival) > std::max(jammed_s, fleet_.waited_s(car_)) &&
        fleet_.count_in(mine.to) + 1 == graph_.lanes()[mine.to].berths) {
      return true;
    }
    if (theirs.precedence <= mine.precedence || mine.merges || waited_for_gap_s > patience_s) {
      continue;
    }
    const Bumper nose = fleet_.bumper(first, 1);
    const float due_s = (entry.path.length_m - nose.along_m) / std::max(nose.speed_m_s, 3.0f);
    if (due_s < accepted_gap_s && may_pass(entry.signal, fleet_.time_s(), due_s) &&
        has_room_after(rival.next_turn) && graph_.clash(car_.next_turn, rival.next_turn).exists()) {
      return true;
    }
  }
  return false;
}

// The player makes no claims, so one who is in a crossing, or cannot stop short of it, has it all.
bool Driver::player_is_crossing() const {
  const RoadUser& player = users_.front();
  const Crossing& crossing = graph_.crossings()[lane().crossing];
  const Turn& mine = graph_.turns()[car_.next_turn];
  if (car_.remove != Remove::Near || mine.merges || !player.is_level_with(crossing.centre)) {
    return false;
  }
  const Vec2 own_heading = on_map(graph_.paths().spot(mine.path, 0).forward);
  if (player.is_standing()) {
    constexpr float parked_s = 70;
    const Vec2 nose =
        player.footprint.centre + player.footprint.forward * player.footprint.half_m.y;
    const auto is_waiting_for = [&](const Turn& turn) {
      return distance(on_map(graph_.paths().points(turn.path).front().position), nose) < 3.5f &&
             is_let_out(crossing, graph_.lanes()[turn.from].signal, fleet_.time_s(),
                        player.waited_s);
    };
    return player.waited_s < parked_s && dot(own_heading, player.footprint.forward) < 0.8f &&
           std::ranges::any_of(graph_.turns().subspan(crossing.first_turn, crossing.turn_count),
                               is_waiting_for);
  }
  const float speed_m_s = length(player.velocity);
  const Vec2 heading = player.velocity / speed_m_s;
  const Vec2 offset = on_map(crossing.centre) - player.footprint.centre;
  if (dot(offset, heading) < -crossing.radius_m / 2) return false;
  const float nearest_m = std::clamp(dot(offset, heading), 0.0f, 2.5f + square(speed_m_s) / 9);
  if (distance(offset, heading * nearest_m) > crossing.radius_m + 2) return false;
  const float alike = dot(own_heading, heading);
  return alike < 0.8f && (alike > -0.8f || mine.side != 0 || speed_m_s < 9);
}

void Driver::approach_crossing() {
  if (car_.entries[0].ahead != no_index || to_line_m() > horizon_m() ||
      !may_pass(lane().signal, fleet_.time_s(), arrival_s(to_line_m()))) {
    return;
  }
  if (!has_room_after(car_.next_turn) || is_obstructed(car_.next_turn)) {
    if (car_.speed_m_s < 3) {
      car_.next_turn = lane().first_turn + fleet_.random().below(lane().turn_count);
    }
    return;
  }
  if (!must_give_way() && !player_is_crossing()) fleet_.claim(index_);
}

// A claim is given up if the light would now be red, or if something has stopped in the way.
void Driver::reconsider_claim() {
  const Turn& turn = graph_.turns()[car_.turn];
  const Lane& entry = graph_.lanes()[turn.from];
  const float line_m = -car_.along_m - turn.path.length_m - half_m_ - line_gap_m;
  if (car_.sidestep.exists() || square(car_.speed_m_s) > 2 * can_stop_m_s2 * (line_m + 0.1f)) {
    return;
  }
  const bool is_stuck = fleet_.waited_s(car_) > 3 &&
                        (hindrance_ || is_behind_hindered(car_.turn, car_.earlier_claim));
  if (!is_stuck && may_pass(entry.signal, fleet_.time_s(), arrival_s(line_m) - 0.5f)) return;
  for (uint32_t i = fleet_.latest_claim(entry.crossing); i != index_;
       i = fleet_.car(i).earlier_claim) {
    if (graph_.turns()[fleet_.car(i).turn].from == turn.from) return;
  }
  fleet_.withdraw_claim(index_);
}

// For each earlier claim in its way, it either waits short of where their turns meet, or falls in
// behind that car, whichever is quicker.
void Driver::follow_claims(Pace& pace) const {
  const Turn& mine = graph_.turns()[car_.turn];
  const float on_turn_m = car_.along_m + mine.path.length_m;
  for (uint32_t i = car_.earlier_claim; i != no_index; i = fleet_.car(i).earlier_claim) {
    const uint32_t other = fleet_.car(i).turn;
    const Clash clash = graph_.clash(car_.turn, other);
    if (!clash.exists()) continue;
    const Turn& theirs = graph_.turns()[other];
    const Motion them = fleet_.motion(i);
    const float their_turn_m = them.along_m + theirs.path.length_m;
    if (theirs.to != mine.to && their_turn_m > graph_.clash(other, car_.turn).to_m) continue;
    const float gap_m = their_turn_m - on_turn_m - half_m_ - fleet_.traits(i).half_m.y;
    if (theirs.from == mine.from) pace.follow(gap_m, them.speed_m_s);

    Pace waiting = pace;
    const float wait_m = std::max(clash.from_m, -half_m_ - line_gap_m) - on_turn_m;
    waiting.slow_to(0, wait_m);
    pace.follow(gap_m + 2 * largest_half_m.y - clash.lag_m, them.speed_m_s);
    const bool can_wait = wait_m > -1;
    if (can_wait && waiting.accel_m_s2 > pace.accel_m_s2) pace = waiting;
  }
}

}  // namespace lowbeam
