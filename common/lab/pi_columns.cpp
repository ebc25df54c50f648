#include "lab/pi_columns.hpp"

#include <fmt/format.h>

#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab {
namespace {

std::string phrase_for(const Record& row, const std::string& field) {
  std::string value = format_value(*row.find(field));
  if (field == "kernel" && row.has("isa")) return fmt::format("{} ({})", value, row.text("isa"));
  if (field == "intervals") return "N = " + value;
  if (field == "threads") return counted(row.integer(field), "thread");
  if (field == "ranks") return counted(row.integer(field), "rank");
  if (field == "placement" || field == "block" || field == "grid") return field + " " + value;
  return value;
}

template <class Format>
Column number_column(const std::string& field, const std::string& heading, Format format) {
  return {{heading}, [=](const Record& row) -> Cell {
            return row.has(field) ? format(row.number(field)) : "";
          }};
}

}  // namespace

std::string title_of(const Records& rows) {
  Names phrases;
  for (const char* field : {"kernel", "integrand", "rule", "precision", "intervals", "ranks",
                            "threads", "schedule", "placement", "block", "grid"}) {
    if (rows.front().has(field) && varying(rows, {field}).empty()) {
      phrases.push_back(phrase_for(rows.front(), field));
    }
  }
  return join(phrases, ", ");
}

Columns parameter_columns(const Names& fields) {
  Columns columns;
  for (const std::string& field : fields) {
    const bool is_word = field == "kernel" || field == "schedule";
    columns.push_back(is_word ? word_column(field)
                              : count_column(field, field == "intervals" ? "N" : field));
  }
  return columns;
}

Column figure_column(const std::string& field, const std::string& heading, double scale) {
  return number_column(field, heading, [=](double value) { return format_figure(value * scale); });
}

Column percent_column(const std::string& field, const std::string& heading) {
  return number_column(field, heading, [](double value) { return format_percent(value); });
}

Column interval_column(const std::string& field) {
  return {{"95% interval"}, [=](const Record& row) -> Cell {
            if (!row.has(field + "_low")) return {};
            return format_interval(
                {0, Interval{row.number(field + "_low"), row.number(field + "_high")}});
          }};
}

Column pi_column() {
  return number_column("pi", "pi", [](double pi) { return fmt::format("{:.15f}", pi); });
}

Column error_column() {
  return number_column("error", "error", [](double error) { return fmt::format("{:.1e}", error); });
}

}  // namespace pilab
