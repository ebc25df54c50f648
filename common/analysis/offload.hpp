// When sending work to a device pays, from the results of vector_reduce or fft_compare.
#pragma once

#include <map>
#include <optional>

#include "results/results.hpp"
#include "timing/statistics.hpp"

namespace pilab {

// Of vector_reduce, whose elements have four bytes.
double gigabytes_per_second(const Record& result);

class Offload {
 public:
  explicit Offload(const Results& file);

  // How many times as fast as the fastest CPU kernel of its length a result is.
  std::optional<Estimate> gain_of(const Record& result) const;
  // The least length measured from which a device's kernel always beats that CPU kernel.
  std::optional<std::int64_t> pays_from(const std::string& kernel, bool transfer) const;

 private:
  Records results_;
  std::map<std::int64_t, Record> fastest_cpu_;
};

// Adds to each device's result its "gain" over the fastest CPU kernel.
Records with_gains(const Results& file);

// A row for each kernel and length, shortest first. The fields of its result with the transfer
// are folded in, with "total_" before their names.
Records side_by_side(const Records& rows);

}  // namespace pilab
