#include "analysis/warnings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "timing/statistics.hpp"

namespace pilab {

std::vector<Warning> warnings_for(const Results& file) {
  using Kind = Warning::Kind;
  std::vector<Warning> warnings;
  const Record& machine = file.machine;
  const double cpus = machine.number("logical_cpus");
  if (file.build.flag("debug")) warnings.push_back({Kind::kDebugBuild});
  if (machine.has("cpu_quota") && machine.number("cpu_quota") < cpus) {
    warnings.push_back({Kind::kCpuQuota, machine.number("cpu_quota")});
  }
  // An idle desktop takes a few percent of one CPU, and a large server somewhat more.
  if (machine.has("other_load") && machine.number("other_load") > std::max(0.3, 0.05 * cpus)) {
    warnings.push_back({Kind::kBusyMachine, machine.number("other_load")});
  }
  const auto noisy = std::count_if(file.results.begin(), file.results.end(), [](const Record& one) {
    return spread(one.numbers("seconds")) > kWideSpread;
  });
  if (noisy > 0) warnings.push_back({Kind::kNoisyCases, static_cast<double>(noisy)});
  return warnings;
}

std::string explain(const Warning& warning) {
  switch (warning.kind) {
    case Warning::Kind::kBusyMachine:
      return fmt::format("other programs kept {:.1f} CPUs busy meanwhile; close them and run again",
                         warning.amount);
    case Warning::Kind::kNoisyCases:
      return fmt::format("the spread is above {:.0f}% in {}; close other programs or raise --runs",
                         100 * kWideSpread, counted(std::llround(warning.amount), "case"));
    case Warning::Kind::kDebugBuild:
      return "this is a debug build, whose times mislead; build with -DCMAKE_BUILD_TYPE=Release";
    case Warning::Kind::kCpuQuota:
      return fmt::format(
          "a CPU quota allows {:g} times one CPU's time, so the speedup stays flat beyond that; "
          "lift it (docker: --cpuset-cpus in place of --cpus)",
          warning.amount);
  }
  return {};
}

}  // namespace pilab
