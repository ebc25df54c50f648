// What the two sweeps over lengths, vector_reduce and fft_compare, have in common.
#pragma once

#include "cli/experiment.hpp"

namespace pilab {

// --length, rising and without repeats.
Integers chosen_lengths(const Arguments& arguments, std::int64_t longest, const Integers& fallback);

// Adds to each device's result its "gain" over the fastest CPU kernel.
Records with_gains(const Results& file);

// A row for each kernel and length, shortest first. The fields of its result with the transfer
// are folded in, with "total_" before their names.
Records side_by_side(const Records& rows);

// A number, to three digits.
Column figure_column(const std::string& field, const std::string& heading);

// For each device's kernel, the lengths from which it pays. Empty without a CPU or a device.
Tables break_even_tables(const Results& file);

}  // namespace pilab
