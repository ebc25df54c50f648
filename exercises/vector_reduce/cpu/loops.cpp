// One pass finds all three results. With OpenMP each thread does that for its own part, and the
// reduction clauses merge them. Expect the threads to pay only on a long vector.
#include "vector_reduce/cpu/loops.hpp"

#include <algorithm>

namespace pilab::vector_reduce {

Summary serial(const std::int32_t* values, std::int64_t length) {
  Summary all = no_elements();
  for (std::int64_t i = 0; i < length; ++i) all = merge(all, summary_of(values[i]));
  return all;
}

Summary openmp(const std::int32_t* values, std::int64_t length) {
  std::int64_t sum = 0;
  std::int32_t minimum = INT32_MAX;
  std::int32_t maximum = INT32_MIN;
#pragma omp parallel for reduction(+ : sum) reduction(min : minimum) reduction(max : maximum)
  for (std::int64_t i = 0; i < length; ++i) {
    sum += values[i];
    minimum = std::min(minimum, values[i]);
    maximum = std::max(maximum, values[i]);
  }
  return {sum, minimum, maximum};
}

}  // namespace pilab::vector_reduce
