// When a device pays: the reduction of a vector and the Fourier transform.
#include <fmt/format.h>

#include "analysis/offload.hpp"
#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

// Time against length, and from which length each device's kernel pays.
void write_offload(Writer& writer, const Results& file) {
  const Words& words = writer.words;
  const Offload offload(file);
  const auto length_text = [&](std::optional<std::int64_t> length) {
    return length ? words.value(*length) : words.label("note.never");
  };
  Records pays;
  for (const Records& kernel : group_by(with_gains(file), {"kernel"})) {
    if (!kernel.front().has("gain")) continue;
    const std::string& name = kernel.front().text("kernel");
    pays.emplace_back(kernel.front())
        .set("pays_resident", length_text(offload.pays_from(name, false)))
        .set("pays_with_transfer", length_text(offload.pays_from(name, true)));
  }
  const ColumnMaker make(words);
  if (!pays.empty()) {
    const Columns columns{make.word("backend"), make.word("kernel"), make.word("pays_resident"),
                          make.word("pays_with_transfer")};
    writer.table("pays_table", tabulate("", columns, pays), file.results);
  }
  if (values_of(file.results, "length").size() < 3) return;
  LineChart chart{{words.label("column.length"), true}, {words.label("axis.time"), true}};
  const std::vector<Records> curves =
      group_by(without_failures(file.results), {"kernel", "transfer"});
  for (const Records& curve : curves) {
    if (curves.size() > kMostSeries && curve.front().flag("transfer")) continue;
    chart.series.push_back(
        time_series(words.label("series.offload", {{"kernel", curve.front().text("kernel")},
                                                   {"transfer", curve.front().flag("transfer")}}),
                    curve, "length"));
  }
  writer.chart("lengths_chart", chart, file.results);
}

void write_reductions(Writer& writer, const Results& file) {
  Records rows = side_by_side(with_gains(file));
  Records answers;
  for (Record& row : rows) {
    if (failed(row)) continue;
    row.set("gigabytes_per_second", gigabytes_per_second(row));
    if (!row.has("minimum") || !matching(answers, row.only({"length"})).empty()) continue;
    answers.emplace_back(row).set("mean",
                                  fmt::format("{:.4f}", row.number("sum") / row.number("length")));
  }
  const ColumnMaker make(writer.words);
  if (!answers.empty()) {
    const Columns found{make.count("length"), make.count("sum"), make.count("minimum"),
                        make.count("maximum"), make.count("mean")};
    writer.table("sums_table", tabulate("", found, answers), file.results);
  }
  const Columns times{make.count("length"),
                      make.word("kernel"),
                      make.time(),
                      make.spread(),
                      make.figure("gigabytes_per_second"),
                      make.figure("gain", "speedup"),
                      make.time("total_seconds"),
                      make.figure("total_gain")};
  writer.table("reduce_table", tabulate("", times, rows), file.results);
  write_offload(writer, file);
}

void write_transforms(Writer& writer, const Results& file) {
  const ColumnMaker make(writer.words);
  const Records rows = side_by_side(with_gains(file));
  double worst = 0;
  for (const Record& row : without_failures(rows))
    worst = std::max({worst, row.number("dft_error"), row.number("round_trip_error")});
  const Columns columns{make.count("length"),
                        make.word("kernel"),
                        make.figure("plan_seconds", "", 1000),
                        make.time(),
                        make.figure("gain", "speedup"),
                        make.time("total_transfer_seconds"),
                        make.time("total_seconds"),
                        make.figure("total_gain")};
  writer.table("fft_table", tabulate("", columns, rows), file.results,
               {{"error", writer.words.number(fmt::format("{:.1e}", worst))}});
  write_offload(writer, file);
}

}  // namespace

void write_vector_reduce(Writer& writer) {
  for_each_run(writer, "vector_reduce", write_reductions);
}

void write_fft_compare(Writer& writer) { for_each_run(writer, "fft_compare", write_transforms); }

}  // namespace pilab::report
