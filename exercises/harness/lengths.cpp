#include "harness/lengths.hpp"

#include <algorithm>
#include <set>

#include "analysis/offload.hpp"
#include "analysis/speedup.hpp"
#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab {

Integers chosen_lengths(const Arguments& arguments, std::int64_t longest,
                        const Integers& fallback) {
  const Integers given = arguments.counts("length", {1, longest}, fallback);
  const std::set<std::int64_t> lengths(given.begin(), given.end());
  return {lengths.begin(), lengths.end()};
}

Column figure_column(const std::string& field, const std::string& heading) {
  return {{heading}, [field](const Record& row) -> Cell {
            return row.has(field) && !failed(row) ? format_figure(row.number(field)) : "";
          }};
}

Tables break_even_tables(const Results& file) {
  const Offload offload(file);
  Records kernels;
  for (const Records& results : group_by(with_gains(file), {"kernel"})) {
    if (results.front().has("gain")) kernels.push_back(results.front());
  }
  if (kernels.empty()) return {};
  const auto pays_column = [&](const char* heading, bool transfer) {
    return Column{{heading}, [&offload, transfer](const Record& kernel) -> Cell {
                    const auto length = offload.pays_from(kernel.text("kernel"), transfer);
                    return length ? format_count(*length) : "none";
                  }};
  };
  Table table =
      tabulate("The length from which the device pays",
               {word_column("backend"), word_column("kernel"),
                pays_column("data on the device", false), pays_column("with the transfer", true)},
               kernels);
  table.notes.emplace_back(
      "A gain is over the fastest CPU kernel. From these lengths on, each one measured is above "
      "1.");
  return {table};
}

}  // namespace pilab
