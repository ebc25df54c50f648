// Kernels side by side: the ladders, and any other run that is a plain list of cases.
#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

Table cases_of(const Words& words, const Records& rows) {
  const ColumnMaker make(words);
  const bool on_device = rows.front().has("kernel_seconds");
  Names swept{"kernel", "intervals", "ranks", "threads", "placement"};
  // Kernels choose their own schedule and shape. That needs a column only if one has several.
  const bool shaped = group_by(rows, swept).size() < rows.size();
  if (shaped) swept.insert(swept.end(), {"schedule", "block", "grid"});
  Columns columns = make.parameters(rows, swept);
  if (columns.empty()) columns.push_back(make.word("kernel"));
  columns =
      columns + Columns{make.time("kernel_seconds"), make.time("seconds", on_device ? "total" : ""),
                        make.spread(), make.figure("nodes_per_second", "", 1e-9)};
  if (varying(rows, {"kernel"}).empty() || shaped) {
    columns = columns + Columns{make.figure("speedup"), make.interval("speedup")};
    if (shaped) columns.push_back(make.percent("occupancy"));
  } else {
    columns = columns + Columns{make.figure("vs_textbook"), make.interval("vs_textbook")};
  }
  if (rows.size() == 1) columns.push_back(make.scientific("error"));
  return tabulate("", columns, rows);
}

}  // namespace

BarChart rate_bars(const Words& words, const Records& rows) {
  BarChart chart{{words.label("axis.rate"), true}};
  for (const Record& row : rows) {
    const double rate = nodes_per_second(row) * 1e-9;
    chart.bars.push_back({chart.rows.size(), 0, rate, words.value(rate)});
    chart.rows.push_back(row.text("label"));
  }
  return chart;
}

void write_cases(Writer& writer, const std::string& key, const Records& rows) {
  for (const Records& cases : group_by(rows, kProblemFields)) {
    writer.table(key, cases_of(writer.words, cases), cases,
                 {{"compared", cases.front().has("vs_textbook")}});
    Records rungs = without_failures(cases);
    if (rungs.size() < 4 || group_by(rungs, {"kernel"}).size() != rungs.size()) continue;
    for (Record& rung : rungs) rung.set("label", std::string(rung.text("kernel")));
    writer.chart("ladder_chart", rate_bars(writer.words, rungs), rungs);
  }
}

void write_serial_kernels(Writer& writer) {
  for (const Records& rows : writer.study.rows_on(Topic::kSerialKernels))
    write_cases(writer, "serial_table", rows);
}

void write_thread_kernels(Writer& writer) {
  for (const Records& rows : writer.study.rows_on(Topic::kThreadKernels))
    write_cases(writer, "sharing_table", rows);
}

}  // namespace pilab::report
