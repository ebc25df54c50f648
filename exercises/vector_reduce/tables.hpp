#pragma once

#include "results/results.hpp"
#include "tables/table.hpp"

namespace pilab::vector_reduce {

// The results, each with its mean, its GB/s and its gain over the CPU.
Records derive_rows(const Results& file);
Tables tables_of(const Results& file, const Records& rows);

}  // namespace pilab::vector_reduce
