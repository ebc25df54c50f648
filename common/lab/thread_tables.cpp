// The tables of the thread studies: threads x N, hyper-threading, and each thread's own share.
#include <fmt/format.h>

#include "analysis/laws.hpp"
#include "lab/pi_columns.hpp"
#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab {
namespace {

struct Matrix {
  std::string name;
  Column cell;
  std::string best_by;  // The field that is greatest in a row's best cell.
};

// Threads that are not pinned are left to the system, which spreads them over the cores.
bool has_a_core_each(const Record& row, const Record& machine) {
  return workers(row) <= row.integer_or("cores", machine.integer("cores"));
}

// The heading itself marks the two boundaries.
std::string count_heading(const Record& machine, const std::string& across, const Record& row) {
  const std::int64_t count = row.integer(across);
  if (across != "threads") return std::to_string(count);
  if (count == machine.integer("cores") && has_a_core_each(row, machine))
    return counted(count, "core");
  return count == machine.integer("logical_cpus") ? counted(count, "CPU") : std::to_string(count);
}

std::vector<Cell> matrix_row(const Matrix& matrix, const Records& size, const Integers& counts,
                             const std::string& across) {
  const auto merit = [&](const Record& row) {
    // One thread is as efficient as the serial kernel by definition, and so is no contestant.
    if (matrix.best_by == "efficiency" && workers(row) == 1) return 0.0;
    return row.has(matrix.best_by) ? row.number(matrix.best_by) : 0.0;
  };
  const Record& best =
      *std::max_element(size.begin(), size.end(),
                        [&](const Record& a, const Record& b) { return merit(a) < merit(b); });
  std::vector<Cell> cells(counts.size());
  for (const Record& row : size) {
    Cell& cell = *(cells.begin() +
                   (std::find(counts.begin(), counts.end(), row.integer(across)) - counts.begin()));
    cell = matrix.cell.cell(row);
    cell.doubtful = spread(row.numbers("seconds")) > kWideSpread;
    cell.best = &row == &best;
  }
  return cells;
}

// Judged at the most workers that still have a physical core each.
std::string break_even_note(const Results& file, const Records& rows, const std::string& across) {
  const Baselines baselines(file);
  std::int64_t count = 0;
  for (const Record& row : rows) {
    if (has_a_core_each(row, file.machine)) count = std::max(count, row.integer(across));
  }
  if (count < 2) return "";
  std::vector<SpeedupAt> points;
  for (const Record& row : matching(rows, {{across, count}})) {
    if (const auto gain = baselines.speedup_of(row))
      points.push_back({row.integer("intervals"), *gain});
  }
  const auto least = break_even(points);
  return least ? fmt::format(" {} {} pay from N = {}.", count, across, format_count(*least))
               : fmt::format(" {} {} do not clearly pay at the largest N.", count, across);
}

std::string signed_percent(double fraction) { return fmt::format("{:+.1f}%", 100 * fraction); }

}  // namespace

Tables scaling_matrices(const Results& file, const Records& rows, const std::string& across) {
  const Baselines baselines(file);
  Integers counts;
  for (const Records& same : group_by(rows, {across}))
    counts.push_back(same.front().integer(across));
  const Matrix matrices[] = {{"Time", time_column(), "nodes_per_second"},
                             {"Speedup", figure_column("speedup", ""), "speedup"},
                             {"Efficiency", percent_column("efficiency", ""), "efficiency"}};
  Tables tables;
  for (const Matrix& matrix : matrices) {
    const bool with_serial = tables.empty();
    Table table{fmt::format("{} by N and {}", matrix.name, across), {{"N"}}};
    if (with_serial) {
      table.title += ": " + title_of(rows);
      table.headings.push_back({"serial"});
    }
    for (const std::int64_t count : counts) {
      table.headings.push_back(
          {count_heading(file.machine, across, matching(rows, {{across, count}}).front())});
    }
    for (const Records& size : group_by(rows, {"intervals"})) {
      auto& cells = table.rows.emplace_back(matrix_row(matrix, size, counts, across));
      const Record* baseline = baselines.find(size.front());
      if (with_serial) cells.insert(cells.begin(), baseline ? time_column().cell(*baseline) : "");
      cells.insert(cells.begin(), format_count(size.front().integer("intervals")));
    }
    tables.push_back(table);
  }
  tables[1].notes = {fmt::format("Against onethread's {} kernel, the serial column.{}",
                                 rows.front().text_or("serial_kernel", rows.front().text("kernel")),
                                 break_even_note(file, rows, across))};
  tables[2].notes = {
      "The best median of each row is marked; for efficiency, among the parallel ones. A lead "
      "smaller than the spread may be chance."};
  return tables;
}

Tables smt_tables(const Results& file) {
  if (file.machine.integer("logical_cpus") == file.machine.integer("cores")) {
    return {{.notes = {"This machine shows no core with more than one hardware thread, so there is "
                       "no hyper-threading to measure."}}};
  }
  Records rows;
  for (const auto& [alone, together, gain] : sibling_gains(file)) {
    Record& row = rows.emplace_back(together);
    row.set("alone_seconds", alone.numbers("seconds")).set("gain", signed_percent(gain.value));
    if (!gain.interval) continue;
    row.set("interval",
            signed_percent(gain.interval->low) + " to " + signed_percent(gain.interval->high))
        .set("verdict", gain.surely_above(0)   ? "helps"
                        : gain.surely_below(0) ? "hurts"
                                               : "unclear");
  }
  Tables tables;
  for (const Records& group : group_by(rows, {"integrand", "rule", "precision", "cores"})) {
    const std::string cores = counted(group.front().integer("cores"), "core");
    Columns columns = parameter_columns({"kernel", "intervals"});
    columns.insert(columns.end(),
                   {word_column("schedule"),
                    time_column("alone_seconds", counted(group.front().integer("cores"), "thread")),
                    time_column("seconds", counted(group.front().integer("threads"), "thread")),
                    count_column("gain"), count_column("interval", "95% interval"),
                    word_column("verdict", "a sibling")});
    const std::string title = title_of({group.front().only(kProblemFields)});
    tables.push_back(
        tabulate(fmt::format("Hyper-threading on {}: {}", cores, title), columns, group));
  }
  return tables;
}

Tables per_thread_tables(const Records& rows) {
  Tables tables;
  for (const Record& row : rows) {
    if (!row.has("thread_seconds") || failed(row)) continue;
    const Numbers seconds = row.numbers("thread_seconds");
    const Numbers nodes = row.numbers("thread_nodes");
    const Numbers cpus = row.numbers("cpus");
    Table table{"Each thread: " + title_of({row}),
                {{"thread"}, {"CPU"}, {"mean time"}, {"nodes"}, {"share"}}};
    for (std::size_t thread = 0; thread < seconds.size(); ++thread) {
      table.rows.push_back({std::to_string(thread), cpus.empty() ? "any" : to_text(cpus[thread]),
                            format_seconds(seconds[thread]), fmt::format("{:.0f}", nodes[thread]),
                            format_percent(nodes[thread] / row.number("intervals"))});
    }
    tables.push_back(table);
  }
  return tables;
}

}  // namespace pilab
