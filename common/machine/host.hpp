// Describes the machine and the build for the results file. Files get handed in, so nothing here
// names the user, the host or a folder.
#pragma once

#include <chrono>
#include <optional>

#include "machine/topology.hpp"
#include "results/record.hpp"

namespace pilab {

Record describe_machine(const Topology& topology);
Record describe_build();

// Watches how much of our CPUs' time goes to other programs.
class LoadMeter {
 public:
  explicit LoadMeter(const Topology& topology);

  // In CPUs, since construction. Nothing when that is too short for the kernel's 10 ms ticks.
  std::optional<double> other_load() const;

 private:
  double seconds_used_by_others() const;

  Cpus cpus_;
  double start_seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace pilab
