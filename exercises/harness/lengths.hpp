// What the two sweeps over lengths, vector_reduce and fft_compare, have in common.
#pragma once

#include "analysis/offload.hpp"
#include "cli/experiment.hpp"

namespace pilab {

// --length, rising and without repeats.
Integers chosen_lengths(const Arguments& arguments, std::int64_t longest, const Integers& fallback);

// A number, to three digits.
Column figure_column(const std::string& field, const std::string& heading);

// For each device's kernel, the lengths from which it pays. Empty without a CPU or a device.
Tables break_even_tables(const Results& file);

}  // namespace pilab
