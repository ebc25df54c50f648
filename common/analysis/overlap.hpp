// What overlapping its stages gains, from the results of double_buffer.
#pragma once

#include <optional>

#include "results/results.hpp"
#include "timing/statistics.hpp"

namespace pilab {

// A chunk passes through these in turn. A result has STAGE_seconds, STAGE_starts and STAGE_ends.
inline const Names kStageNames{"fill", "transfer", "compute"};

// How long a perfect pipeline takes for stages that take these times in all: the slowest never
// waits, and the others show only for one chunk.
double ideal_seconds(const Numbers& stage_seconds, std::int64_t chunks);

struct OverlapGain {
  Estimate gain;  // Over one pinned buffer, so that pinning itself does not count.
  double ideal;   // That of a perfect pipeline, with each stage at its better time of the two.
};

std::optional<OverlapGain> overlap_gain(const Results& file);

// The share of a result's transfer time during which a kernel was running.
double hidden_transfer(const Record& result);

}  // namespace pilab
