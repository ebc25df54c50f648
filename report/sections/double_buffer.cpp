// How far filling, transfer and computing overlap.
#include <fmt/format.h>

#include "analysis/overlap.hpp"
#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

// Three rows for each way, one for each stage. Chunks alternate in shade, as the buffers do.
BarChart timeline_of(const Words& words, const Records& ways) {
  BarChart chart{{words.label("axis.time")}};
  for (const Record& way : ways) {
    for (const std::string& stage : kStageNames) {
      const Numbers starts = way.numbers(stage + "_starts");
      const Numbers ends = way.numbers(stage + "_ends");
      for (std::size_t chunk = 0; chunk < std::min(starts.size(), ends.size()); ++chunk) {
        chart.bars.push_back(
            {chart.rows.size(), 1000 * starts[chunk], 1000 * ends[chunk], "", chunk % 2 == 1});
      }
      chart.rows.push_back(way.text("kernel") + ": " + words.label("stage." + stage));
    }
  }
  return chart;
}

void write_overlap(Writer& writer, const Results& file) {
  const Words& words = writer.words;
  Records rows = file.results;
  for (Record& row : rows) {
    if (!failed(row)) row.set("hidden", hidden_transfer(row));
  }
  const ColumnMaker make(words);
  const Columns columns{make.word("kernel", "way"),    make.time("fill_seconds"),
                        make.time("transfer_seconds"), make.time("compute_seconds"),
                        make.time("seconds", "total"), make.spread(),
                        make.percent("hidden")};
  writer.table("stages_table", tabulate("", columns, rows), rows,
               rows.front().only({"side", "chunks"}));
  const Records right = without_failures(rows);
  if (right.empty()) return;
  const auto digits = [&](const char* field) {
    return words.number(fmt::format("{:.9f}", right.front().number(field)));
  };
  Record values{
      {"integral", digits("integral")}, {"exact", digits("exact_integral")}, {"gain", ""}};
  if (const auto overlap = overlap_gain(file))
    values.set("gain", words.estimate(overlap->gain)).set("ideal", overlap->ideal);
  writer.paragraph("exercise.overlap", values);
  writer.chart("timeline_chart", timeline_of(words, right), right);
}

}  // namespace

void write_double_buffer(Writer& writer) { for_each_run(writer, "double_buffer", write_overlap); }

}  // namespace pilab::report
