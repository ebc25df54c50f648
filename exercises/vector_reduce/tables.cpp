#include "vector_reduce/tables.hpp"

#include <fmt/format.h>

#include "analysis/offload.hpp"
#include "analysis/speedup.hpp"
#include "harness/backends.hpp"
#include "harness/lengths.hpp"
#include "tables/columns.hpp"

namespace pilab::vector_reduce {
namespace {

Table answers(const Records& rows) {
  Records right;
  for (const Record& row : rows) {
    const bool shown = !right.empty() && right.back().integer("length") == row.integer("length");
    if (!shown && !failed(row) && row.has("minimum")) right.push_back(row);
  }
  const Column mean{{"mean"},
                    [](const Record& row) { return fmt::format("{:.4f}", row.number("mean")); }};
  return tabulate("Answers",
                  {count_column("length"), count_column("sum"), count_column("minimum"),
                   count_column("maximum"), mean},
                  right);
}

}  // namespace

Records derive_rows(const Results& file) {
  Records rows = with_gains(file);
  for (Record& row : rows) {
    if (failed(row)) continue;
    row.set("mean", row.number("sum") / row.number("length"))
        .set("gigabytes_per_second", gigabytes_per_second(row));
  }
  return rows;
}

Tables tables_of(const Results& file, const Records& rows) {
  const Records merged = side_by_side(rows);
  Table times = tabulate(
      "Times",
      {count_column("length"), word_column("backend"), word_column("kernel"), time_column(),
       spread_column(), figure_column("gigabytes_per_second", "GB/s"),
       figure_column("gain", "gain"), time_column("total_seconds", "with transfer"),
       figure_column("total_gigabytes_per_second", "GB/s"), figure_column("total_gain", "gain")},
      merged);
  times.notes = left_out_notes(file);
  if (!file.devices.empty()) {
    times.notes.emplace_back("The transfer is from ordinary, pageable memory.");
  }
  Tables tables{answers(merged), times};
  for (const Table& table : break_even_tables(file)) tables.push_back(table);
  return tables;
}

}  // namespace pilab::vector_reduce
