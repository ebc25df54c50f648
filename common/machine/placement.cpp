#include "machine/placement.hpp"

#include <set>

namespace pilab {

Cpus place_threads(const std::vector<Core>& cores, std::string_view placement,
                   std::int64_t threads) {
  if (placement == "none") return {};
  std::vector<std::pair<std::size_t, std::int64_t>> order;  // The turn in which a CPU is taken.
  for (const Core& core : cores) {
    for (std::size_t sibling = 0; sibling < core.cpus.size(); ++sibling) {
      order.emplace_back(placement == "cores" ? sibling : 0, core.cpus[sibling]);
    }
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  Cpus cpus(static_cast<std::size_t>(threads));
  for (std::size_t thread = 0; thread < cpus.size(); ++thread) {
    cpus[thread] = order[thread % order.size()].second;
  }
  return cpus;
}

std::vector<Core> cores_with(const std::vector<Core>& cores, const Cpus& cpus) {
  const std::set<std::int64_t> wanted(cpus.begin(), cpus.end());
  std::vector<Core> found = cores;
  std::erase_if(found, [&](const Core& core) {
    return std::none_of(core.cpus.begin(), core.cpus.end(),
                        [&](std::int64_t cpu) { return wanted.contains(cpu); });
  });
  return found;
}

std::vector<Core> smt_cores(const std::vector<Core>& cores) {
  std::vector<Core> found = cores;
  std::erase_if(found, [](const Core& core) { return core.cpus.size() < 2; });
  return found;
}

std::vector<std::int64_t> default_thread_counts(const std::vector<Core>& cores) {
  std::int64_t logical_cpus = 0;
  std::int64_t fast_cores = 0;
  for (const Core& core : cores) {
    logical_cpus += std::ssize(core.cpus);
    fast_cores += core.slow ? 0 : 1;
  }
  const std::int64_t physical_cores = std::ssize(cores);
  std::set<std::int64_t> counts{
      fast_cores,   physical_cores,       (physical_cores + logical_cpus) / 2,
      logical_cpus, logical_cpus * 3 / 2, logical_cpus * 2};
  for (std::int64_t power = 1; power <= logical_cpus; power *= 2) {
    counts.insert(power);
    if (logical_cpus <= 32) counts.insert(power * 3 / 2);
  }
  for (std::int64_t count = 1; logical_cpus <= 8 && count <= 2 * logical_cpus; ++count) {
    counts.insert(count);
  }
  return {counts.lower_bound(1), counts.upper_bound(kMostThreads)};
}

}  // namespace pilab
