#pragma once

#include "results/results.hpp"
#include "tables/table.hpp"

namespace pilab::device_info {

// The results, each with its device's name and peaks.
Records derive_rows(const Results& file);
Tables tables_of(const Results& file, const Records& rows);

}  // namespace pilab::device_info
