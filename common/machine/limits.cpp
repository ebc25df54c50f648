#include "machine/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/text.hpp"

namespace pilab {
namespace {

// Our own control group and every group above it: a limit on any of them holds for us.
std::vector<std::filesystem::path> control_groups(const std::string& controller) {
  const char* root = std::getenv("PILAB_CGROUP_ROOT");
  const std::filesystem::path mount = root != nullptr ? root : "/sys/fs/cgroup";
  std::vector<std::filesystem::path> groups{mount};
  std::ifstream membership("/proc/self/cgroup");
  for (std::string line; std::getline(membership, line);) {
    const Names parts = split(line, ':');  // Number, controllers (none in version 2), path.
    if (parts.size() < 3 || !(parts[1].empty() || contains(split(parts[1], ','), controller))) {
      continue;
    }
    groups.push_back(mount / parts[1]);
    for (const auto& name : std::filesystem::path(parts[2]).relative_path()) {
      groups.push_back(groups.back() / name);
    }
  }
  return groups;
}

}  // namespace

// No limit is written "max" in version 2 and -1 in version 1. Neither reads as above zero.
std::optional<double> cpu_quota() {
  std::optional<double> least;
  for (const auto& group : control_groups("cpu")) {
    double quota = 0;
    double period = 0;
    std::ifstream(group / "cpu.max") >> quota >> period;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
    if (quota > 0 && period > 0) least = std::min(quota / period, least.value_or(quota / period));
  }
  return least;
}

std::int64_t memory_bytes() {
  std::int64_t least = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const auto& group : control_groups("memory")) {
    std::int64_t limit = 0;
    std::ifstream(group / "memory.max") >> limit;
    std::ifstream(group / "memory.limit_in_bytes") >> limit;
    if (limit > 0) least = std::min(least, limit);
  }
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  return static_cast<std::int64_t>(std::min(static_cast<rlim_t>(least), address_space.rlim_cur));
}

std::optional<std::int64_t> address_space_left() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  if (limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
  std::int64_t mapped_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages;
  return static_cast<std::int64_t>(limit.rlim_cur) - mapped_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace pilab
