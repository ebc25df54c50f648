// Turns planned parameters into cases: a team's, and the serial one that it is measured against.
#pragma once

#include "cli/experiment.hpp"
#include "multithread/team.hpp"

namespace pilab::multithread {

// In the order of Schedule.
inline const Names kScheduleNames{"static", "dynamic", "guided"};

// The same problem for one of onethread's kernels.
Record serial_baseline(const Record& parameters, const std::string& serial_kernel);

// Gives every worker the intervals that `parameters` has in all.
void scale_weakly(Record& parameters);

// Adds a serial_baseline() to the experiment, and its kernel to the results file.
void add_baseline_case(Experiment& experiment, const Record& baseline);

Case threaded_case(Record parameters, const Topology& topology, bool per_thread);

}  // namespace pilab::multithread
