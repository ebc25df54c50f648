// The studies of a fixed team: schedules, each thread's share, and hyper-threading.
#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/comparisons.hpp"
#include "report/sections/sections.hpp"
#include "tables/numbers.hpp"

namespace pilab::report {
namespace {

// A row for each thread, and two columns for each schedule.
Table thread_shares(const Words& words, const Records& cases) {
  Table table{.headings = {{words.label("column.thread")}}};
  for (const Record& one : cases) {
    const Numbers seconds = one.numbers("thread_seconds");
    const Numbers nodes = one.numbers("thread_nodes");
    const Record values{{"schedule", one.text_or("schedule", "")}};
    table.headings.push_back({words.label("column.thread_time", values)});
    table.headings.push_back({words.label("column.thread_share", values)});
    for (std::size_t thread = 0; thread < seconds.size(); ++thread) {
      if (thread == table.rows.size()) table.rows.push_back({std::to_string(thread)});
      table.rows[thread].emplace_back(format_figure(1000 * seconds[thread]));
      table.rows[thread].emplace_back(percent_figure(nodes[thread] / one.number("intervals")));
    }
  }
  return table;
}

}  // namespace

void write_schedules(Writer& writer) {
  for (const Records& rows : writer.study.rows_on(Topic::kSchedules))
    write_cases(writer, "schedules_table", rows);
  Records timed = writer.study.pi_rows();
  std::erase_if(timed, [](const Record& row) { return !row.has("thread_seconds"); });
  for (const Records& kernel :
       group_by(timed, {"run", "kernel", "integrand", "rule", "precision", "placement"})) {
    const Records cases = at_greatest(at_greatest(kernel, "threads"), "intervals");
    writer.table("threads_table", thread_shares(writer.words, cases), cases,
                 cases.front().only({"kernel"}));
  }
}

void write_smt(Writer& writer) {
  const Words& words = writer.words;
  const ColumnMaker make(words);
  const Records all = sibling_rows(writer.study);
  if (all.empty() && std::any_of(writer.study.runs().begin(), writer.study.runs().end(),
                                 [](const Run& run) { return run.topic == Topic::kSmt; })) {
    writer.paragraph("smt.nothing");
  }
  for (const Records& rows : group_by(all, {"run", "integrand", "rule", "precision", "cores"})) {
    const Record values = rows.front().only({"cores", "threads"});
    const Columns columns{make.word("kernel"),        make.count("intervals"),
                          make.time("alone_seconds"), make.time("seconds", "together"),
                          make.percent("gain", true), make.interval("gain", true)};
    writer.table("smt_table", tabulate("", columns, rows), rows, values);
    if (values_of(rows, "intervals").size() < 2) continue;
    LineChart chart{{words.label("axis.intervals"), true}, {words.label("column.gain")}};
    for (const Records& kernel : group_by(rows, {"kernel", "schedule"})) {
      Series& series = chart.series.emplace_back(Series{kernel.front().text("kernel")});
      for (const Record& row : sorted_by(kernel, "intervals")) {
        series.points.push_back({row.number("intervals"), estimate_in(row, "gain").scaled(100)});
      }
    }
    const Integers sizes = values_of(rows, "intervals");
    chart.series.push_back(
        {words.label("series.claimed"),
         {{static_cast<double>(sizes.front()), {20}}, {static_cast<double>(sizes.back()), {20}}},
         true});
    writer.chart("smt_chart", chart, rows, values);
  }
}

}  // namespace pilab::report
