// Chooses which results may be set against which. The sections and the verdicts share this.
#pragma once

#include <optional>

#include "analysis/speedup.hpp"
#include "report/study.hpp"
#include "timing/statistics.hpp"

namespace pilab::report {

// The right results of one kernel and setting in one run, over N and threads (or ranks), each
// with a speedup against that run's own baseline. So no speedup ever spans two machines. Each row
// gains "workers", and "size": its N, or in weak scaling its N for each worker.
std::vector<Records> sweeps_on(const Study& study, Topic topic);

// A derived field with its interval, such as "speedup".
Estimate estimate_in(const Record& row, const std::string& field);
Estimate efficiency_of(const Record& row);

// The rows at the most workers that still have a physical core each; none if that is one worker.
Records on_most_cores(const Study& study, const Records& sweep);

// A row for each pair of the hyper-threading studies: the result on all hardware threads, with
// "alone_seconds" and the "gain".
Records sibling_rows(const Study& study);

// What a device is measured against: the CPU's results for the same sum.
class CpuRivals {
 public:
  // Takes the device's own machine if that has CPU results, and else the first real one that has.
  CpuRivals(const Study& study, const Record& device_row);

  // The kernel on one thread, by N.
  Records serial(const std::string& kernel) const;
  // The kernel on every core, with or without the sibling threads, by N.
  Records on_all_cores(const std::string& kernel) const;

 private:
  Records rows_;
};

std::optional<Record> at_size(const Records& rows, std::int64_t intervals);

// For two results of different runs.
Estimate speedup_across_runs(const Record& rival, const Record& row);

}  // namespace pilab::report
