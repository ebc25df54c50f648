// What the pi programs print. The tables follow the data: whatever was swept gets rows, and
// whatever is the same throughout a table goes into its title.
#pragma once

#include "results/results.hpp"
#include "tables/table.hpp"

namespace pilab {

// Each result with its error, rate, speedup and the like beside it.
Records derive_pi_rows(const Results& file);

Tables pi_tables(const Results& file, const Records& rows);

}  // namespace pilab
