// Speedup and efficiency over threads or ranks.
#include "analysis/laws.hpp"
#include "report/columns.hpp"
#include "report/comparisons.hpp"
#include "report/sections/sections.hpp"
#include "tables/numbers.hpp"

namespace pilab::report {
namespace {

std::string counted_in(const Records& sweep) {
  return sweep.front().has("ranks") ? "ranks" : "threads";
}

Record sweep_values(const Records& sweep) {
  return {{"kernel", sweep.front().text("kernel")},
          {"weak", sweep.front().flag("weak")},
          {"ranks", sweep.front().has("ranks")}};
}

// A row for each count, under the serial row of each size.
Table speedup_rows(const Writer& writer, const Records& sweep, bool with_size) {
  const Baselines baselines(writer.study.run_of(sweep.front()).file);
  const std::string across = counted_in(sweep);
  Records shown;
  for (const Records& size : group_by(sweep, {"size"})) {
    shown.emplace_back(*baselines.find(size.front()))
        .set(across, writer.words.label("note.serial"));
    shown.insert(shown.end(), size.begin(), size.end());
  }
  const ColumnMaker make(writer.words);
  Columns columns{make.count(across),
                  make.time(),
                  make.spread(),
                  make.figure("speedup"),
                  make.interval("speedup"),
                  make.percent("efficiency")};
  if (with_size || sweep.front().flag("weak"))
    columns.insert(columns.begin(), make.count("intervals"));
  if (!with_size && across == "threads") columns.push_back(make.percent("karp_flatt"));
  return tabulate("", columns, shown);
}

// A row for each count and a column for each size, with the best speedup of a size in bold.
Table speedup_matrix(const Words& words, const Records& sweep) {
  constexpr std::size_t kMostColumns = 7;
  const std::string across = counted_in(sweep);
  const Integers counts = values_of(sweep, across);
  Table table{.headings = {{words.label("column." + across)}}, .notes = {words.label("note.best")}};
  for (const std::int64_t count : counts) table.rows.push_back({format_count(count)});
  for (const std::int64_t size : thinned(values_of(sweep, "size"), kMostColumns)) {
    table.headings.push_back({words.label("condition.intervals", {{"value", size}})});
    const Records column = matching(sweep, {{"size", size}});
    double best = 0;
    for (const Record& row : column) best = std::max(best, row.number("speedup"));
    for (auto& cells : table.rows) cells.emplace_back();
    for (const Record& row : column) {
      const auto place =
          std::lower_bound(counts.begin(), counts.end(), row.integer(across)) - counts.begin();
      Cell& cell = table.rows[place].back() = format_figure(row.number("speedup"));
      cell.best = row.number("speedup") == best;
    }
  }
  return table;
}

// A curve for each size.
LineChart sweep_chart(const Writer& writer, const Records& sweep, const Axis& y,
                      Estimate (*figure)(const Record&)) {
  constexpr std::size_t kMostCurves = 6;
  const Words& words = writer.words;
  LineChart chart{{words.label(sweep.front().has("ranks") ? "axis.workers" : "axis.threads")}, y};
  for (const std::int64_t size : thinned(values_of(sweep, "size"), kMostCurves)) {
    Series& series = chart.series.emplace_back(Series{words.label(
        sweep.front().flag("weak") ? "series.weak" : "condition.intervals", {{"value", size}})});
    for (const Record& row : matching(sweep, {{"size", size}}))
      series.points.push_back({row.number("workers"), figure(row)});
  }
  if (sweep.front().has("ranks")) return chart;  // Ranks may span machines.
  const Record& machine = writer.study.machine_of(sweep.front());
  chart.markers.push_back({machine.number("cores"), words.label("series.cores")});
  if (machine.integer("logical_cpus") > machine.integer("cores")) {
    chart.markers.push_back({machine.number("logical_cpus"), words.label("series.logical_cpus")});
  }
  return chart;
}

void write_sweep_charts(Writer& writer, const Records& sweep) {
  const Words& words = writer.words;
  const Record values = sweep_values(sweep);
  LineChart speedups = sweep_chart(writer, sweep, {words.label("axis.speedup")},
                                   [](const Record& row) { return estimate_in(row, "speedup"); });
  // Beyond the last CPU nothing can be ideal, and the line would only flatten the curves.
  auto last = static_cast<double>(values_of(sweep, "workers").back());
  if (!values.flag("ranks"))
    last = std::min(last,
                    std::max(2.0, writer.study.machine_of(sweep.front()).number("logical_cpus")));
  speedups.series.push_back({words.label("series.ideal"), {{1, {1}}, {last, {last}}}, true});
  if (values.flag("ranks")) return writer.chart("speedup_chart", speedups, sweep, values);
  writer.chart(
      "time_chart",
      sweep_chart(
          writer, sweep, {words.label("axis.time"), values_of(sweep, "size").size() > 1},
          [](const Record& row) { return median_estimate(row.numbers("seconds")).scaled(1000); }),
      sweep, values);
  writer.chart("speedup_chart", speedups, sweep, values);
  writer.chart("efficiency_chart",
               sweep_chart(writer, sweep, {words.label("axis.efficiency")},
                           [](const Record& row) { return efficiency_of(row).scaled(100); }),
               sweep, values);
}

// The figures that the lab's questions ask for.
void write_observations(Writer& writer, const Records& sweep) {
  const Words& words = writer.words;
  const Records largest = at_greatest(sweep, "size");
  const Record& best = *std::max_element(
      largest.begin(), largest.end(),
      [](const Record& a, const Record& b) { return a.number("speedup") < b.number("speedup"); });
  Names sentences{
      words.say("scaling.best", {{"intervals", best.integer("intervals")},
                                 {"threads", workers(best)},
                                 {"speedup", words.estimate(estimate_in(best, "speedup"))},
                                 {"efficiency", words.percent({best.number("efficiency")})}})};
  const Run& run = writer.study.run_of(best);
  if (best.flag("weak") || best.has("ranks") || run.file.machine.flag("simulated"))
    return writer.markdown(sentences.front());

  const Records full = matching(largest, {{"workers", run.file.machine.integer("logical_cpus")}});
  if (!full.empty() && workers(largest.back()) > workers(full.front())) {
    sentences.push_back(words.say(
        "scaling.beyond", {{"threads", workers(largest.back())},
                           {"cpus", workers(full.front())},
                           {"ratio", words.estimate(speedup(largest.back(), full.front()))}}));
  }
  if (const auto fraction = amdahl_fraction(largest, Baselines(run.file))) {
    sentences.push_back(words.say("scaling.amdahl", {{"fraction", words.percent({*fraction})}}));
  }
  std::vector<SpeedupAt> points;
  const Records on_cores = on_most_cores(writer.study, sweep);
  for (const Record& row : on_cores)
    points.push_back({row.integer("intervals"), estimate_in(row, "speedup")});
  if (points.size() > 1) {
    const auto least = break_even(points);
    sentences.push_back(
        words.say(least ? "scaling.pays" : "scaling.never_pays",
                  {{"threads", workers(on_cores.front())}, {"intervals", least.value_or(0)}}));
  }
  writer.markdown(join(sentences, " "));
}

void write_sweep(Writer& writer, const Records& sweep) {
  const Records largest = at_greatest(sweep, "size");
  const Record values = sweep_values(sweep);
  writer.table("scaling_table", speedup_rows(writer, largest, false), largest, values);
  write_observations(writer, sweep);
  if (largest.size() < sweep.size())
    writer.table("speedup_table", speedup_matrix(writer.words, sweep), sweep, values);
  if (largest.front().has("communication_seconds") && largest.front().has("ranks")) {
    const ColumnMaker make(writer.words);
    const Columns columns{make.count("ranks"), make.time("compute_seconds"),
                          make.time("communication_seconds"), make.time("seconds", "total")};
    writer.table("communication_table", tabulate("", columns, largest), largest);
  }
  if (values_of(sweep, "workers").size() > 1) write_sweep_charts(writer, sweep);
}

void write_sweeps(Writer& writer, Topic topic) {
  for (const Records& sweep : sweeps_on(writer.study, topic)) write_sweep(writer, sweep);
  // A wrong answer has no speedup, nor has a case whose run stopped before its baseline.
  for (Records& rows : writer.study.rows_on(topic)) {
    std::erase_if(rows, [](const Record& row) { return row.has("speedup"); });
    write_cases(writer, "leftover_table", rows);
  }
}

}  // namespace

void write_scaling(Writer& writer) { write_sweeps(writer, Topic::kScaling); }

void write_mpi(Writer& writer) { write_sweeps(writer, Topic::kRanks); }

void write_measurements(Writer& writer) {
  for (const Topic topic : {Topic::kScaling, Topic::kRanks}) {
    for (const Records& sweep : sweeps_on(writer.study, topic)) {
      if (values_of(sweep, "size").size() == 1) continue;
      writer.table("measurements_table", speedup_rows(writer, sweep, true), sweep,
                   sweep_values(sweep));
    }
  }
}

}  // namespace pilab::report
