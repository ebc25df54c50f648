// The pieces that the pi tables are put together from. They read the rows of derive_pi_rows().
#pragma once

#include "results/results.hpp"
#include "tables/table.hpp"

namespace pilab {

// The parameters that take a table each, and those that take a row or a column each.
inline const Names kSettingFields{"integrand", "rule", "precision", "placement"};
inline const Names kSweptFields{"kernel",  "schedule", "intervals", "ranks",
                                "threads", "block",    "grid"};

// Names the parameters that all the rows share: "tuned (avx2), circle, ..., N = 1e8".
std::string title_of(const Records& rows);

// A column for each of the swept fields named.
Columns parameter_columns(const Names& fields);

Column figure_column(const std::string& field, const std::string& heading, double scale = 1);
Column percent_column(const std::string& field, const std::string& heading);
// The 95% interval of a derived field.
Column interval_column(const std::string& field);
Column pi_column();
Column error_column();

// The tables that have a shape of their own.
Tables scaling_matrices(const Results& file, const Records& rows, const std::string& across);
Tables smt_tables(const Results& file);
Tables per_thread_tables(const Records& rows);

}  // namespace pilab
