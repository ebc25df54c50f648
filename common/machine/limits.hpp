// What a container allows this process, which the topology does not show.
#pragma once

#include <cstdint>
#include <optional>

namespace pilab {

// These two read control groups of either version, below /sys/fs/cgroup or PILAB_CGROUP_ROOT.

// The CPUs' worth of time allowed, where there is a limit.
std::optional<double> cpu_quota();

// The machine's memory, or the limit on this process where that is less.
std::int64_t memory_bytes();

// What "ulimit -v" leaves, where it is set. Libraries and drivers take hundreds of megabytes of it.
std::optional<std::int64_t> address_space_left();

}  // namespace pilab
