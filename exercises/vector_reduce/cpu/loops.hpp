#pragma once

#include "vector_reduce/summary.hpp"

namespace pilab::vector_reduce {

Summary serial(const std::int32_t* values, std::int64_t length);
Summary openmp(const std::int32_t* values, std::int64_t length);

}  // namespace pilab::vector_reduce
