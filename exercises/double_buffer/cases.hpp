// The three ways as cases, and the work that balances their stages.
#pragma once

#include "cli/experiment.hpp"
#include "double_buffer/pipeline.hpp"

namespace pilab::double_buffer {

constexpr std::int64_t kMostWork = 100'000;

// The work for each sample at which computing takes as long as the slower of the other stages.
std::int64_t balanced_work(Pipeline& pipeline);

// `parameters` has the work.
void add_ways(Experiment& experiment, const Record& parameters, const Cube& cube,
              Pipeline& pipeline);

}  // namespace pilab::double_buffer
