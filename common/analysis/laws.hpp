// The laws that the lab fits to its measurements. Each gives nothing where the data cannot say.
#pragma once

#include <optional>

#include "analysis/speedup.hpp"

namespace pilab {

// The serial fraction that would explain one speedup under Amdahl's law. Needs two workers.
std::optional<double> karp_flatt(double speedup, std::int64_t workers);

// The serial fraction, from 0 to 1, that best explains a strong-scaling sweep. Only results with
// a physical core for each thread count: a sibling thread is not another processor.
std::optional<double> amdahl_fraction(const Records& sweep, const Baselines& baselines);

struct SpeedupAt {
  std::int64_t intervals;
  Estimate speedup;
};

// The least N measured from which every speedup is above 1: its whole interval, where it has one.
std::optional<std::int64_t> break_even(std::vector<SpeedupAt> points);

// The p of error ~ N^-p, fitted to the results of one kernel and problem. Errors small enough to
// be rounding are left out.
std::optional<double> convergence_order(const Records& sweep);

}  // namespace pilab
