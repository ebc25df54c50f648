// The report's columns, headed by the phrases "column.KEY". A cell holds a bare number and its
// heading the unit, so that the CSV files can be computed with.
#pragma once

#include "report/words.hpp"
#include "tables/table.hpp"

namespace pilab::report {

class ColumnMaker {
 public:
  explicit ColumnMaker(const Words& words) : words_(words) {}

  // `key` is the field's own name unless another is given.
  Column word(const std::string& field, const std::string& key = "") const;
  Column count(const std::string& field, const std::string& key = "") const;
  Column figure(const std::string& field, const std::string& key = "", double scale = 1) const;
  Column percent(const std::string& field, bool with_sign = false) const;
  Column scientific(const std::string& field) const;
  // The median of a series, in milliseconds. A case that failed its check shows none.
  Column time(const std::string& field = "seconds", const std::string& key = "") const;
  Column spread() const;
  // Of a field written by set_estimate_in().
  Column interval(const std::string& field, bool in_percent = false) const;
  // A column for each of these fields in which the rows differ.
  Columns parameters(const Records& rows, const Names& fields) const;

 private:
  Column headed(Column column, const std::string& field, const std::string& key) const;

  const Words& words_;
};

Columns operator+(Columns first, const Columns& second);

// At most `most` of the values, evenly picked, with the first and the last.
Integers thinned(const Integers& values, std::size_t most);

}  // namespace pilab::report
