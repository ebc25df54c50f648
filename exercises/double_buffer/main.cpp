#include <fmt/format.h>

#include <algorithm>

#include "analysis/overlap.hpp"
#include "analysis/speedup.hpp"
#include "cli/program.hpp"
#include "double_buffer/cases.hpp"
#include "harness/lengths.hpp"
#include "opencl/runtime.hpp"
#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab::double_buffer {
namespace {

Usage usage() {
  return {
      "double_buffer",
      "Integrate exp(x + 2y - z) over the unit cube with OpenCL, with and without overlapping\n"
      "the transfer of its samples with the computing.",
      Options{{"side,n", "N", "samples along an edge of the cube, up to 10000 (default 400)"},
              {"chunks", "N", "pieces in which they are sent, up to 1000 (default 32)"},
              {"work", "N", "multiply-adds for each sample (default: what balances the stages)"},
              {"device", "N", "which OpenCL device (default 0)"}} +
          experiment_options(),
      {"double_buffer                 balanced stages, where overlap gains the most",
       "double_buffer --work 0        a bare sum leaves little to overlap",
       "double_buffer --chunks 2      too few chunks to fill the pipeline"}};
}

// The timeline is for the report. A row has the rest.
Records derive_rows(const Results& file) {
  Records rows = file.results;
  for (Record& row : rows) {
    for (const std::string& stage : kStageNames) {
      row.erase(stage + "_starts");
      row.erase(stage + "_ends");
    }
    if (failed(row) || failed(rows.front())) continue;
    row.set("hidden_transfer", hidden_transfer(row))
        .set("speedup", median_seconds(rows.front()) / median_seconds(row));
  }
  return rows;
}

Tables tables_of(const Results& file, const Records& rows) {
  if (rows.empty()) return {};
  const Record& first = rows.front();
  const Column hidden{
      {"transfer hidden"}, [](const Record& row) -> Cell {
        return row.has("hidden_transfer") ? format_percent(row.number("hidden_transfer"), 0) : "";
      }};
  Table table =
      tabulate(fmt::format("{}^3 samples in {}, with {} for each sample", first.integer("side"),
                           counted(first.integer("chunks"), "chunk"),
                           counted(first.integer("work"), "multiply-add")),
               {word_column("kernel", "way"), time_column("fill_seconds", "fill"),
                time_column("transfer_seconds", "transfer"),
                time_column("compute_seconds", "compute"), time_column("seconds", "in all"),
                spread_column(), figure_column("speedup", "speedup"), hidden},
               rows);
  if (std::none_of(rows.begin(), rows.end(), failed)) {
    table.notes.push_back(
        fmt::format("Each way gives {:.9f}, bit for bit. The exact integral is {:.9f}.",
                    first.number("integral"), first.number("exact_integral")));
  }
  if (const auto overlap = overlap_gain(file)) {
    table.notes.push_back(fmt::format(
        "The gain of two pinned buffers over one is {}x. The ideal gain for these stages is {}x.",
        format_figure(overlap->gain.value), format_figure(overlap->ideal)));
  }
  if (file.devices.front().text("type") == "cpu") {
    table.notes.emplace_back("This device is the CPU itself, so the stages compete for its cores.");
  }
  return {table};
}

void run(const Arguments& arguments) {
  const Topology topology;
  Experiment experiment(arguments, topology);
  const Cube cube(arguments.count("side", {1, 10'000}, 400));
  const std::int64_t chunks =
      arguments.count("chunks", {1, std::min<std::int64_t>(1000, cube.samples())},
                      std::min<std::int64_t>(32, cube.samples()));
  std::optional<std::int64_t> work;
  if (arguments.has("work")) work = arguments.count("work", {0, kMostWork}, 0);
  const opencl::OpenDevice device = opencl::open_device(chosen_device(arguments));
  Pipeline pipeline(device, cube, chunks);
  add_ways(experiment, device.record, pipeline, work);
  experiment.derive = derive_rows;
  experiment.tables = tables_of;
  measure_and_print(experiment);
}

}  // namespace
}  // namespace pilab::double_buffer

int main(int argc, char** argv) {
  using namespace pilab;
  return run_program(argc, argv, double_buffer::usage, [](const Arguments& arguments) {
    opencl::explaining_errors([&] { double_buffer::run(arguments); });
  });
}
