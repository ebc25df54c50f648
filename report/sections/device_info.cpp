// What the devices report about themselves, and their peak rates.
#include <fmt/format.h>

#include "analysis/peaks.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"
#include "tables/numbers.hpp"

namespace pilab::report {
namespace {

// "CPU", "CUDA 0"
std::string device_label(const Record& record) {
  const std::string& backend = record.text("backend");
  if (backend == "cpu") return "CPU";
  return fmt::format("{} {}", backend == "cuda" ? "CUDA" : "OpenCL", record.integer("device"));
}

std::string property_text(const Words& words, const Record& device, const std::string& field) {
  if (field == "bandwidth") {
    const auto bandwidth = theoretical_gigabytes_per_second(device);
    return bandwidth ? words.value(*bandwidth) : "";
  }
  if (!device.has(field)) return "";
  if (field.ends_with("_bytes")) return words.bytes(device.number(field));
  return field.ends_with("_limits") ? replace_all(device.text_or(field, ""), " ", " × ")
                                    : device.text_or(field, "");
}

// A column for each device, as many as fit a page.
void write_properties(Writer& writer, const Results& file) {
  constexpr std::size_t kDevicesInTable = 4;
  const Names fields{"name",
                     "api",
                     "cores",
                     "logical_cpus",
                     "isas",
                     "compute_capability",
                     "multiprocessors",
                     "clock_mhz",
                     "warp",
                     "largest_block",
                     "multiprocessor_threads",
                     "block_limits",
                     "grid_limits",
                     "registers",
                     "shared_bytes",
                     "constant_bytes",
                     "l1_bytes",
                     "l2_bytes",
                     "l3_bytes",
                     "memory_bytes",
                     "memory_clock_mhz",
                     "memory_bus_bits",
                     "bandwidth"};
  const Words& words = writer.words;
  for (std::size_t first = 0; first < file.devices.size(); first += kDevicesInTable) {
    const Records devices(
        file.devices.begin() + first,
        file.devices.begin() + std::min(first + kDevicesInTable, file.devices.size()));
    Table table{.headings = {{words.label("column.property"), false}}};
    for (const Record& device : devices) table.headings.push_back({device_label(device), false});
    for (const std::string& field : fields) {
      std::vector<Cell> cells{words.label("property." + field)};
      for (const Record& device : devices) cells.emplace_back(property_text(words, device, field));
      if (std::any_of(cells.begin() + 1, cells.end(),
                      [](const Cell& cell) { return !cell.text.empty(); })) {
        table.rows.push_back(cells);
      }
    }
    writer.table("properties_table", table, {file.results.front().only({"run", "machine"})});
  }
}

void write_peaks(Writer& writer, const Results& file) {
  write_properties(writer, file);
  Records rows = file.results;
  for (Record& row : rows) {
    const Records devices = matching(file.devices, row.only({"backend", "device"}));
    if (devices.empty()) throw std::runtime_error("a result names a device that \"devices\" lacks");
    const std::string precision = row.text("precision");
    const auto measured = measured_gflops(file, devices.front(), precision);
    const auto theoretical = theoretical_gflops(devices.front(), precision);
    const auto ratio = measured_ratio_to_cpu(file, devices.front(), precision);
    row.set("label", device_label(row))
        .set("measured_gflops",
             measured ? format_figure(*measured) : writer.words.label("note.wrong"));
    if (theoretical) row.set("theoretical_gflops", *theoretical);
    if (theoretical && measured) row.set("reached", *measured / *theoretical);
    if (ratio) row.set("ratio_to_cpu", *ratio);
  }
  const ColumnMaker make(writer.words);
  const Columns columns{
      make.word("label", "device_name"), make.word("precision"), make.figure("theoretical_gflops"),
      make.count("measured_gflops"),     make.spread(),          make.percent("reached"),
      make.figure("ratio_to_cpu")};
  writer.table("peaks_table", tabulate("", columns, rows), rows,
               {{"gpu_peak", kGtx280Gflops},
                {"cpu_peak", kCoreI7950Gflops},
                {"ratio", kGtx280Gflops / kCoreI7950Gflops}});
}

}  // namespace

void write_device_info(Writer& writer) { for_each_run(writer, "device_info", write_peaks); }

}  // namespace pilab::report
