#include "device_info/tables.hpp"

#include <fmt/format.h>

#include "analysis/peaks.hpp"
#include "analysis/speedup.hpp"
#include "harness/backends.hpp"
#include "harness/lengths.hpp"
#include "harness/memory.hpp"
#include "tables/columns.hpp"
#include "tables/numbers.hpp"

namespace pilab::device_info {
namespace {

constexpr std::pair<const char*, const char*> kProperties[] = {
    {"api", "interface"},
    {"platform", "platform"},
    {"packages", "packages"},
    {"cores", "cores"},
    {"logical_cpus", "hardware threads"},
    {"isas", "vector instructions"},
    {"compute_capability", "compute capability"},
    {"multiprocessors", "multiprocessors (compute units)"},
    {"clock_mhz", "highest clock, MHz"},
    {"warp", "threads in a warp"},
    {"largest_block", "threads in a block"},
    {"multiprocessor_threads", "threads on a multiprocessor"},
    {"block_limits", "block limits: x y z"},
    {"grid_limits", "grid limits: x y z"},
    {"registers", "registers for a block"},
    {"shared_bytes", "shared (local) memory for a block"},
    {"constant_bytes", "constant memory"},
    {"l1_bytes", "each level 1 data cache"},
    {"l2_bytes", "each level 2 cache"},
    {"l3_bytes", "each level 3 cache"},
    {"memory_bytes", "memory"},
    {"memory_clock_mhz", "memory clock, MHz"},
    {"memory_bus_bits", "memory bus, bits"}};

// "cpu", "cuda 0"
std::string label_of(const Record& record) {
  const std::string& backend = record.text("backend");
  return backend == "cpu" ? backend : fmt::format("{} {}", backend, record.integer("device"));
}

Table properties_of(const Record& device) {
  Table table{label_of(device) + ": " + device.text("name"),
              {{"property", false}, {"value", false}}};
  for (const auto& [field, label] : kProperties) {
    if (!device.has(field)) continue;
    const bool is_size = std::string_view(field).ends_with("_bytes");
    table.rows.push_back(
        {label, is_size ? format_bytes(device.number(field)) : device.text_or(field, "")});
  }
  if (const auto bandwidth = theoretical_gigabytes_per_second(device)) {
    table.rows.push_back({"theoretical bandwidth, GB/s", format_figure(*bandwidth)});
  }
  return table;
}

Table peaks_of(const Results& file, const Records& rows) {
  const Column theoretical{{"theoretical"}, [](const Record& row) -> Cell {
                             return row.has("theoretical_gflops")
                                        ? format_figure(row.number("theoretical_gflops"))
                                        : "unknown";
                           }};
  const Column measured{{"measured"}, [](const Record& row) -> Cell {
                          return failed(row) ? Cell("wrong", true)
                                             : format_figure(row.number("gflops"));
                        }};
  const Column reached{
      {"reached"}, [](const Record& row) -> Cell {
        if (failed(row) || !row.has("theoretical_gflops")) return {};
        return format_percent(row.number("gflops") / row.number("theoretical_gflops"));
      }};
  Table table = tabulate("Multiply-add peaks, GFLOPS",
                         {{{"device", false}, label_of},
                          word_column("precision"),
                          theoretical,
                          measured,
                          spread_column(),
                          reached,
                          figure_column("ratio_to_cpu", "times the CPU")},
                         rows);
  table.notes = left_out_notes(file);
  table.notes.push_back(fmt::format(
      "A theoretical peak is cores x clock x operations a clock. The original lab had {:.2f} for a "
      "GTX 280 in float and {:.2f} for a Core i7-950 in double: a ratio of {:.1f}.",
      kGtx280Gflops, kCoreI7950Gflops, kGtx280Gflops / kCoreI7950Gflops));
  if (!rows.empty() && label_of(rows[0]) == "cpu" && !rows[0].has("theoretical_gflops")) {
    table.notes.emplace_back(
        "A CPU does not tell its operations a clock: give --cpu-operations and --cpu-mhz.");
  }
  return table;
}

}  // namespace

Records derive_rows(const Results& file) {
  Records rows = file.results;
  for (Record& row : rows) {
    const Record device = matching(file.devices, row.only({"backend", "device"})).at(0);
    const std::string precision = row.text("precision");
    const auto set_if_known = [&](const char* field, std::optional<double> value) {
      if (value) row.set(field, *value);
    };
    row.set("name", device.text("name"));
    set_if_known("gflops", measured_gflops(file, device, precision));
    set_if_known("theoretical_gflops", theoretical_gflops(device, precision));
    set_if_known("ratio_to_cpu", measured_ratio_to_cpu(file, device, precision));
  }
  return rows;
}

Tables tables_of(const Results& file, const Records& rows) {
  Tables tables;
  for (const Record& device : file.devices) tables.push_back(properties_of(device));
  tables.push_back(peaks_of(file, rows));
  return tables;
}

}  // namespace pilab::device_info
