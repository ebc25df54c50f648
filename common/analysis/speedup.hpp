// Compares results. Everything goes by rate, so that results of different N compare too: the
// rungs of a ladder, or the steps of weak scaling.
#pragma once

#include <map>
#include <optional>

#include "results/results.hpp"
#include "timing/statistics.hpp"

namespace pilab {

// The fields that say which sum was computed, N apart.
inline const Names kProblemFields{"integrand", "rule", "precision"};

// A result with a wrong answer has no time worth comparing.
inline bool failed(const Record& result) { return result.has("failure"); }

double median_seconds(const Record& result);
double nodes_per_second(const Record& result);

// How many times the rate of `baseline` that of `result` is.
Estimate speedup(const Record& baseline, const Record& result, Pairing pairing = Pairing::kByRound);

// Sets the field and, where there is an interval, FIELD_low and FIELD_high.
void set_estimate_in(Record& row, const std::string& field, const Estimate& estimate);

// Threads, times ranks where there are ranks.
std::int64_t workers(const Record& result);

// The results of one run that are neither baselines nor failures.
Records compared_results(const Results& file);

// Finds the serial result, in the same run, that a parallel one is measured against.
class Baselines {
 public:
  explicit Baselines(const Results& file);

  const Record* find(const Record& result) const;
  std::optional<Estimate> speedup_of(const Record& result) const;

 private:
  std::map<Record, Record> by_problem_;
};

// The hyper-threading study: all the hardware threads of some cores against one thread on each.
struct SiblingGain {
  Record alone;
  Record together;
  Estimate gain;  // 0.2 is 20% more nodes a second.
};

std::vector<SiblingGain> sibling_gains(const Results& file);

}  // namespace pilab
