// Every back end measures its peak the same way: many independent chains of x = x * 1 + 1, with
// the ones hidden from the compiler. A chain that ran n steps has grown by exactly n, which shows
// that the operations we count were really done.
#pragma once

#include "cli/experiment.hpp"

namespace pilab::device_info {

struct Job {
  Experiment& experiment;
  Record cpu_data_sheet;  // What the user gave of "clock_mhz" and "double_operations_per_clock".
};

struct Chains {
  std::int64_t count;
  std::function<void(int steps)> run;  // Blocks until every chain has made that many steps.
  std::function<double()> growth;      // Of all the chains together, in the last run.
};

// `parameters` says where it runs, and in which precision.
Case peak_case(Record parameters, const Chains& chains);

}  // namespace pilab::device_info
