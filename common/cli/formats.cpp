#include "cli/formats.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "base/files.hpp"
#include "tables/print.hpp"
#include "timing/statistics.hpp"

namespace pilab {
namespace {

Record flattened(const Record& result) {
  Record row;
  for (const auto& [name, value] : result.fields()) {
    const bool is_series = name.ends_with("seconds") && !name.starts_with("thread_") &&
                           std::holds_alternative<Numbers>(value);
    row.set(name, is_series ? median(result.numbers(name)) : value);
  }
  const Numbers seconds = result.numbers("seconds");
  if (const auto interval = median_estimate(seconds).interval) {
    row.set("seconds_low", interval->low).set("seconds_high", interval->high);
  }
  if (result.has("failure")) {
    for (const char* name : {"seconds", "seconds_low", "seconds_high"}) row.erase(name);
  }
  return row.set("runs", std::ssize(seconds));
}

bool colour_wanted() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

}  // namespace

Table heading_of(const Results& file) {
  const Record& machine = file.machine;
  const std::int64_t slow_cores = machine.integer_or("slow_cores", 0);
  Table heading{fmt::format("{} on {}: {}{}, {}{}", file.program, machine.text("cpu"),
                            counted(machine.integer("cores"), "core"),
                            slow_cores > 0 ? fmt::format(" ({} slow)", slow_cores) : "",
                            counted(machine.integer("logical_cpus"), "logical CPU"),
                            machine.flag("hypervisor") && !machine.flag("simulated")
                                ? " (as a hypervisor shows them)"
                                : "")};
  if (const std::int64_t hosts = machine.integer_or("hosts", 1); hosts > 1) {
    heading.notes.push_back(fmt::format("These are the totals of {} hosts.", hosts));
  }
  for (const Record& device : file.devices) {
    heading.notes.push_back("Device: " + device.text_or("name", "unnamed") +
                            (device.has("api") ? " (" + device.text("api") + ")" : ""));
  }
  if (machine.flag("simulated")) {
    heading.notes.emplace_back("SIMULATED TOPOLOGY: these times say nothing about such a machine.");
  }
  if (!file.complete) heading.notes.emplace_back("PARTIAL RESULTS: the run was stopped early.");
  return heading;
}

Table tidy_table(const Results& file, const Records& rows) {
  Records flat;
  Names names{"program", "simulated", "complete"};
  for (const Record& row : rows) {
    flat.push_back(flattened(row)
                       .set("program", file.program)
                       .set("simulated", file.machine.flag("simulated"))
                       .set("complete", file.complete));
    for (const Field& field : flat.back().fields()) {
      if (!contains(names, field.first)) names.push_back(field.first);
    }
  }
  Table table;
  for (const std::string& name : names) table.headings.push_back({name});
  for (const Record& row : flat) {
    auto& cells = table.rows.emplace_back();
    for (const std::string& name : names) cells.emplace_back(row.text_or(name, ""));
  }
  return table;
}

void print_tables(const Tables& tables, const std::string& format) {
  if (format == "markdown") return print_output(to_markdown(tables));
  if (format == "latex") return print_output(to_latex(tables));
  print_output(to_terminal(tables, colour_wanted()));
}

}  // namespace pilab
