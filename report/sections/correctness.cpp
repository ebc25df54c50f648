// The check of the answers, and how the error falls with N.
#include <cmath>

#include "analysis/laws.hpp"
#include "lab/pi_columns.hpp"
#include "quadrature/check.hpp"
#include "quadrature/recorded.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

const Names kSeriesFields{"kernel", "integrand", "rule", "precision"};

ErrorLaw law_of(const Record& row) {
  const Problem problem = problem_of(row);
  return error_law(problem.integrand, problem.rule);
}

Records with_predictions(Records rows) {
  for (Record& row : rows) {
    const ErrorLaw law = law_of(row);
    row.set("predicted",
            static_cast<double>(law.coefficient * std::pow(row.number("intervals"), -law.order)));
  }
  return sorted_by(without_failures(std::move(rows)), "intervals");
}

// Without a run made for the purpose, any kernel that was measured at three sizes will do.
std::vector<Records> error_sweeps(const Study& study) {
  std::vector<Records> sweeps = study.rows_on(Topic::kAccuracy);
  if (!sweeps.empty()) return sweeps;
  for (const Records& rows :
       group_by(study.pi_rows(), {"run", "program", "kernel", "integrand", "rule", "precision"})) {
    Records sizes;
    for (const Records& same : group_by(rows, {"intervals"}))
      sizes.push_back(same.front().only({"run", "machine", "device_name", "kernel", "integrand",
                                         "rule", "precision", "intervals", "pi", "error"}));
    if (sizes.size() > 2 && (sweeps.empty() || sizes.front().text("kernel") == "tuned"))
      sweeps = {sizes};
  }
  return sweeps;
}

void write_errors(Writer& writer, const Records& rows) {
  const Words& words = writer.words;
  const ColumnMaker make(words);
  Column estimate = pi_column();
  estimate.heading.text = words.label("column.pi");
  LineChart chart{{words.label("axis.intervals"), true}, {words.label("axis.error"), true}};
  std::vector<Series> guides;
  Records orders;
  const Names differing = varying(rows, kSeriesFields);
  for (const Records& series : group_by(rows, kSeriesFields)) {
    writer.table("error_table",
                 tabulate("",
                          {make.count("intervals"), estimate, make.scientific("error"),
                           make.scientific("predicted"), make.time()},
                          series),
                 series, series.front().only({"integrand", "rule"}));
    if (const auto order = convergence_order(series)) {
      orders.emplace_back(series.front())
          .set("order", *order)
          .set("theory", static_cast<double>(law_of(series.front()).order));
    }
    if (chart.series.size() == kMostSeries) continue;
    Names label;
    for (const std::string& field : differing.empty() ? Names{"kernel"} : differing)
      label.push_back(series.front().text(field));
    Series& measured = chart.series.emplace_back(Series{join(label, ", ")});
    Series& guide = guides.emplace_back(
        Series{guides.empty() ? words.label("series.predicted") : "", {}, true});
    for (const Record& row : series) {
      measured.points.push_back({row.number("intervals"), {std::abs(row.number("error"))}});
      guide.points.push_back({row.number("intervals"), {std::abs(row.number("predicted"))}});
    }
  }
  chart.series.insert(chart.series.end(), guides.begin(), guides.end());
  writer.chart("error_chart", chart, rows);
  if (orders.empty()) return;
  const Columns columns = make.parameters(orders, {"kernel", "precision"}) +
                          Columns{make.word("integrand"), make.word("rule"), make.figure("order"),
                                  make.figure("theory")};
  writer.table("order_table", tabulate("", columns, orders), rows);
}

}  // namespace

void write_correctness(Writer& writer) {
  std::int64_t checked = 0;
  Names wrong;
  std::int64_t failures = 0;
  for (const Run& run : writer.study.runs()) {
    if (run.topic == Topic::kExercise) continue;
    checked += std::ssize(run.rows);
    for (const Record& row : run.rows) {
      if (!failed(row)) continue;
      ++failures;
      if (!contains(wrong, row.text("kernel"))) wrong.push_back(row.text("kernel"));
    }
  }
  if (checked == 0) return;
  writer.paragraph("correctness.checked",
                   {{"count", checked}, {"failures", failures}, {"wrong", join(wrong, ", ")}});
  for (const Records& sweep : error_sweeps(writer.study)) {
    if (const Records rows = with_predictions(sweep); !rows.empty()) write_errors(writer, rows);
  }
}

}  // namespace pilab::report
