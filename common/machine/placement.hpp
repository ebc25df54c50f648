// Which logical CPU each thread gets, and which thread counts are worth measuring.
#pragma once

#include "base/text.hpp"
#include "machine/topology.hpp"

namespace pilab {

constexpr std::int64_t kMostThreads = 4096;

// cores: a physical core each for as long as they last. siblings: fill one core, then the next.
inline const Names kPlacementNames{"cores", "siblings", "none"};

// A CPU for each thread, or none for "none". With more threads than CPUs it starts over.
Cpus place_threads(const std::vector<Core>& cores, std::string_view placement,
                   std::int64_t threads);

// Those of `cores` that have one of the CPUs.
std::vector<Core> cores_with(const std::vector<Core>& cores, const Cpus& cpus);

// The cores that have more than one hardware thread.
std::vector<Core> smt_cores(const std::vector<Core>& cores);

// From 1 to twice the logical CPUs. A big machine gets powers of two and its own boundaries.
std::vector<std::int64_t> default_thread_counts(const std::vector<Core>& cores);

}  // namespace pilab
