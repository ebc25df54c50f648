#include "study/summary.hpp"

#include <fmt/format.h>

#include "analysis/laws.hpp"
#include "cli/formats.hpp"
#include "lab/kernel_table.hpp"
#include "lab/pi_columns.hpp"
#include "lab/pi_tables.hpp"
#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab::study {
namespace {

Records results_of(const Outcome& outcome, const std::string& step, const Record& wanted) {
  const auto file = outcome.files.find(step);
  return file == outcome.files.end() ? Records{} : matching(compared_results(file->second), wanted);
}

Tables speedup_at_lab_size(Results scaling) {
  scaling.results = matching(scaling.results, {{"intervals", kLabIntervals}});
  Tables tables = pi_tables(scaling, derive_pi_rows(scaling));
  tables.insert(tables.begin(), heading_of(scaling));
  return tables;
}

std::string gpu_break_even(const Records& gpu, const Records& cpu) {
  std::vector<SpeedupAt> points;
  for (const Record& result : gpu) {
    for (const Record& rival : matching(cpu, result.only({"intervals"}))) {
      points.push_back(
          {result.integer("intervals"), speedup(rival, result, Pairing::kIndependent)});
    }
  }
  const auto least = break_even(points);
  return least ? "pays from N = " + format_count(*least) : "does not clearly pay at these sizes";
}

Tables gpu_beside_cpu(const Outcome& outcome) {
  const Records plain = results_of(outcome, "ladder-onethread", {{"kernel", "textbook"}});
  const Records gpu = results_of(outcome, "gpu", {});
  if (plain.empty() || gpu.empty() || !outcome.files.contains("scaling")) return {};
  const std::int64_t cores = outcome.files.at("scaling").machine.integer("cores");
  const Records all_cores = results_of(outcome, "scaling", {{"threads", cores}});
  const Records tuned = matching(all_cores, {{"intervals", kLabIntervals}});
  if (tuned.empty()) return {};

  Records rows{Record(plain.front()).set("on", "one thread"),
               Record(tuned.front()).set("on", counted(cores, "core"))};
  for (Record result : matching(gpu, {{"intervals", kLabIntervals}}))
    rows.push_back(result.set("on", "the GPU"));
  for (Record& row : rows) {
    row.set("vs_plain", nodes_per_second(row) / nodes_per_second(plain.front()))
        .set("vs_tuned", nodes_per_second(row) / nodes_per_second(tuned.front()));
  }
  Table table = tabulate("The GPU beside the CPU, by rate",
                         {word_column("kernel"), word_column("on"), count_column("intervals", "N"),
                          time_column(), figure_column("vs_plain", "vs the textbook loop"),
                          figure_column("vs_tuned", "vs tuned on all cores")},
                         rows);
  table.notes = {fmt::format("Against tuned on all cores, the tuned GPU kernel {}.",
                             gpu_break_even(matching(gpu, {{"kernel", "tuned"}}), all_cores))};
  return {table};
}

}  // namespace

Tables summary_tables(const Outcome& outcome) {
  Tables tables;
  if (outcome.files.contains("scaling")) tables = speedup_at_lab_size(outcome.files.at("scaling"));
  for (const Table& table : gpu_beside_cpu(outcome)) tables.push_back(table);
  if (!outcome.left_out.empty())
    tables.push_back({.notes = {"Left out: " + join(outcome.left_out, ", ") + "."}});
  return tables;
}

}  // namespace pilab::study
