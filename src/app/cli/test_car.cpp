#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"

namespace lowbeam {

Report run_test_car(const Job& job) {
  const auto rounded = [](std::optional<float> figure) {
    return figure ? Report(std::round(*figure * 100.0) / 100) : Report(nullptr);
  };
  const CarSpec& spec = job.options.car.spec;
  const Sprint sprint = test_acceleration(spec, job.track);
  return {{"name", job.options.car.name},
          {"surface", track_names[static_cast<size_t>(job.track)]},
          {"zero_to_60mph_s", rounded(sprint.to_60mph_s)},
          {"zero_to_100kmh_s", rounded(sprint.to_100kmh_s)},
          {"top_speed_kmh", rounded(sprint.top_speed_kmh)},
          {"braking_100_to_0_m", rounded(test_braking_m(spec, job.track))},
          {"skidpad_g", rounded(test_skidpad_g(spec, job.track))}};
}

}  // namespace lowbeam
