// Gives a CPU case its OpenMP threads, each pinned to a physical core.
#pragma once

#include "machine/topology.hpp"
#include "timing/runner.hpp"

namespace pilab {

// One for each physical core, as far as OMP_THREAD_LIMIT allows.
std::int64_t threads_for_all_cores(const Topology& topology);

// The case's parallel regions, those of its `prepare` too, get that many threads.
Case on_cores(Case one, const Topology& topology, std::int64_t threads);

// The same for untimed work, done at once.
void with_cores(const Topology& topology, std::int64_t threads, const std::function<void()>& work);

}  // namespace pilab
