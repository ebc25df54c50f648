#include "tables/table.hpp"

namespace pilab {

Table tabulate(std::string title, const Columns& columns, const Records& records) {
  Table table{std::move(title)};
  table.rows.resize(records.size());
  for (const Column& column : columns) {
    std::vector<Cell> cells(records.size());
    std::transform(records.begin(), records.end(), cells.begin(), column.cell);
    if (std::all_of(cells.begin(), cells.end(), [](const Cell& one) { return one.text.empty(); })) {
      continue;
    }
    table.headings.push_back(column.heading);
    for (std::size_t row = 0; row < cells.size(); ++row) table.rows[row].push_back(cells[row]);
  }
  return table;
}

}  // namespace pilab
