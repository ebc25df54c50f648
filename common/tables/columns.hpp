// The columns that every timed program has.
#pragma once

#include "tables/table.hpp"

namespace pilab {

// A value as a table shows it: counts in short, the rest as they are.
std::string format_value(const Value& value);

// A field, under its own name unless another is given.
Column word_column(const std::string& field, const std::string& heading = "");
Column count_column(const std::string& field, const std::string& heading = "");

// The median of a series of times. A case that failed its check shows none.
Column time_column(const std::string& field = "seconds", const std::string& heading = "time");

// The spread of "seconds", marked when it is wide.
Column spread_column();

}  // namespace pilab
