// What a reduction finds. This header is C++17, for .cu files.
#pragma once

#include <cstdint>

#include "quadrature/portable.hpp"

namespace pilab::vector_reduce {

struct Summary {
  std::int64_t sum;  // 32 bits would overflow within the courses' 8192 elements.
  std::int32_t minimum;
  std::int32_t maximum;
};

// Merging this changes nothing, so it pads a block that reaches past the end.
PILAB_PORTABLE inline Summary no_elements() { return {0, INT32_MAX, INT32_MIN}; }

PILAB_PORTABLE inline Summary summary_of(std::int32_t value) { return {value, value, value}; }
PILAB_PORTABLE inline Summary summary_of(Summary part) { return part; }

PILAB_PORTABLE inline Summary merge(Summary a, Summary b) {
  return {a.sum + b.sum, a.minimum < b.minimum ? a.minimum : b.minimum,
          a.maximum > b.maximum ? a.maximum : b.maximum};
}

}  // namespace pilab::vector_reduce
