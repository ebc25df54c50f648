#include "report/columns.hpp"

#include <fmt/format.h>

#include "analysis/speedup.hpp"
#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab::report {
namespace {

// Empty where the row lacks the field.
Column where_set(const std::string& field, const std::function<Cell(const Record&)>& cell) {
  return {{}, [=](const Record& row) { return row.has(field) ? cell(row) : Cell(); }};
}

}  // namespace

Column ColumnMaker::headed(Column column, const std::string& field, const std::string& key) const {
  column.heading.text = words_.label("column." + (key.empty() ? field : key));
  return column;
}

Column ColumnMaker::word(const std::string& field, const std::string& key) const {
  return headed(word_column(field), field, key);
}

Column ColumnMaker::count(const std::string& field, const std::string& key) const {
  return headed(count_column(field), field, key);
}

Column ColumnMaker::figure(const std::string& field, const std::string& key, double scale) const {
  const auto cell = [=](const Record& row) {
    return failed(row) ? "" : format_figure(scale * row.number(field));
  };
  return headed(where_set(field, cell), field, key);
}

Column ColumnMaker::percent(const std::string& field, bool with_sign) const {
  const auto cell = [=](const Record& row) { return percent_figure(row.number(field), with_sign); };
  return headed(where_set(field, cell), field, "");
}

Column ColumnMaker::scientific(const std::string& field) const {
  const auto cell = [=](const Record& row) { return fmt::format("{:.2e}", row.number(field)); };
  return headed(where_set(field, cell), field, "");
}

Column ColumnMaker::time(const std::string& field, const std::string& key) const {
  const auto cell = [field, wrong = words_.label("note.wrong")](const Record& row) {
    return failed(row) ? wrong : format_figure(1000 * median(row.numbers(field)));
  };
  return headed(where_set(field, cell), field, key);
}

Column ColumnMaker::spread() const {
  const auto cell = [](const Record& row) {
    Cell percent = spread_column().cell(row);
    std::erase(percent.text, '%');
    return percent;
  };
  return headed(where_set("seconds", cell), "spread", "");
}

Column ColumnMaker::interval(const std::string& field, bool in_percent) const {
  const auto cell = [=](const Record& row) {
    const auto end = [&](const char* which) {
      const double value = row.number(field + which);
      return in_percent ? percent_figure(value, true) : format_figure(value);
    };
    return bracketed(end("_low"), end("_high"));
  };
  return headed(where_set(field + "_low", cell), "interval", "");
}

Columns ColumnMaker::parameters(const Records& rows, const Names& fields) const {
  Columns columns;
  for (const std::string& field : varying(rows, fields)) {
    const bool is_text = std::get_if<std::string>(rows.front().find(field)) != nullptr;
    columns.push_back(is_text ? word(field) : count(field));
  }
  return columns;
}

Columns operator+(Columns first, const Columns& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Integers thinned(const Integers& values, std::size_t most) {
  if (values.size() <= most) return values;
  Integers picked;
  for (std::size_t i = 0; i < most; ++i)
    picked.push_back(values[i * (values.size() - 1) / (most - 1)]);
  return picked;
}

}  // namespace pilab::report
