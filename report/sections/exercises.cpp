// The rest of the course: device_info, vector_reduce, double_buffer and fft_compare.
#include <fmt/core.h>

#include "analysis/offload.hpp"
#include "analysis/overlap.hpp"
#include "analysis/peaks.hpp"
#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"
#include "tables/numbers.hpp"

namespace pilab::report {
namespace {

// Their fields are first read here, so here a damaged file is named. `file` has the run's rows
// as its results.
void for_each_run(Writer& writer, const std::string& program,
                  void (*write)(Writer&, const Results& file)) {
  for (const Run& run : writer.study.runs()) {
    if (run.file.program != program || run.rows.empty()) continue;
    Results file = run.file;
    file.results = run.rows;
    try {
      write(writer, file);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}: {}", run.path.string(), error.what()));
    }
    for (const auto& [field, name] :
         {std::pair("left_out_cuda", "CUDA"), std::pair("left_out_opencl", "OpenCL")}) {
      if (file.machine.has(field)) writer.paragraph("exercise.left_out", {{"backend", name}});
    }
  }
}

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

// Time against length, and from which length each device's kernel pays.
void write_offload(Writer& writer, const Results& file) {
  const Words& words = writer.words;
  const Offload offload(file);
  const auto length_text = [&](std::optional<std::int64_t> length) {
    return length ? words.value(*length) : words.label("note.never");
  };
  Records pays;
  for (const Records& kernel : group_by(with_gains(file), {"kernel"})) {
    if (!kernel.front().has("gain")) continue;
    const std::string& name = kernel.front().text("kernel");
    pays.emplace_back(kernel.front())
        .set("pays_resident", length_text(offload.pays_from(name, false)))
        .set("pays_with_transfer", length_text(offload.pays_from(name, true)));
  }
  const ColumnMaker make(words);
  if (!pays.empty()) {
    const Columns columns{make.word("backend"), make.word("kernel"), make.word("pays_resident"),
                          make.word("pays_with_transfer")};
    writer.table("pays_table", tabulate("", columns, pays), file.results);
  }
  if (values_of(file.results, "length").size() < 3) return;
  LineChart chart{{words.label("column.length"), true}, {words.label("axis.time"), true}};
  const std::vector<Records> curves =
      group_by(without_failures(file.results), {"kernel", "transfer"});
  for (const Records& curve : curves) {
    if (curves.size() > kMostSeries && curve.front().flag("transfer")) continue;
    chart.series.push_back(
        time_series(words.label("series.offload", {{"kernel", curve.front().text("kernel")},
                                                   {"transfer", curve.front().flag("transfer")}}),
                    curve, "length"));
  }
  writer.chart("lengths_chart", chart, file.results);
}

void write_reductions(Writer& writer, const Results& file) {
  Records rows = side_by_side(with_gains(file));
  Records answers;
  for (Record& row : rows) {
    if (failed(row)) continue;
    row.set("gigabytes_per_second", gigabytes_per_second(row));
    if (!row.has("minimum") || !matching(answers, row.only({"length"})).empty()) continue;
    answers.emplace_back(row).set("mean",
                                  fmt::format("{:.4f}", row.number("sum") / row.number("length")));
  }
  const ColumnMaker make(writer.words);
  if (!answers.empty()) {
    const Columns found{make.count("length"), make.count("sum"), make.count("minimum"),
                        make.count("maximum"), make.count("mean")};
    writer.table("sums_table", tabulate("", found, answers), file.results);
  }
  const Columns times{make.count("length"),
                      make.word("kernel"),
                      make.time(),
                      make.spread(),
                      make.figure("gigabytes_per_second"),
                      make.figure("gain", "speedup"),
                      make.time("total_seconds"),
                      make.figure("total_gain")};
  writer.table("reduce_table", tabulate("", times, rows), file.results);
  write_offload(writer, file);
}

void write_transforms(Writer& writer, const Results& file) {
  const ColumnMaker make(writer.words);
  const Records rows = side_by_side(with_gains(file));
  double worst = 0;
  for (const Record& row : without_failures(rows))
    worst = std::max({worst, row.number("dft_error"), row.number("round_trip_error")});
  const Columns columns{make.count("length"),
                        make.word("kernel"),
                        make.figure("plan_seconds", "", 1000),
                        make.time(),
                        make.figure("gain", "speedup"),
                        make.time("total_transfer_seconds"),
                        make.time("total_seconds"),
                        make.figure("total_gain")};
  writer.table("fft_table", tabulate("", columns, rows), file.results,
               {{"error", writer.words.number(fmt::format("{:.1e}", worst))}});
  write_offload(writer, file);
}

// Three rows for each way, one for each stage. Chunks alternate in shade, as the buffers do.
BarChart timeline_of(const Words& words, const Records& ways) {
  BarChart chart{{words.label("axis.time")}};
  for (const Record& way : ways) {
    for (const std::string& stage : kStageNames) {
      const Numbers starts = way.numbers(stage + "_starts");
      const Numbers ends = way.numbers(stage + "_ends");
      for (std::size_t chunk = 0; chunk < std::min(starts.size(), ends.size()); ++chunk) {
        chart.bars.push_back(
            {chart.rows.size(), 1000 * starts[chunk], 1000 * ends[chunk], "", chunk % 2 == 1});
      }
      chart.rows.push_back(way.text("kernel") + ": " + words.label("stage." + stage));
    }
  }
  return chart;
}

void write_overlap(Writer& writer, const Results& file) {
  const Words& words = writer.words;
  Records rows = file.results;
  for (Record& row : rows) {
    if (!failed(row)) row.set("hidden", hidden_transfer(row));
  }
  const ColumnMaker make(words);
  const Columns columns{make.word("kernel", "way"),    make.time("fill_seconds"),
                        make.time("transfer_seconds"), make.time("compute_seconds"),
                        make.time("seconds", "total"), make.spread(),
                        make.percent("hidden")};
  writer.table("stages_table", tabulate("", columns, rows), rows,
               rows.front().only({"side", "chunks"}));
  const Records right = without_failures(rows);
  if (right.empty()) return;
  const auto digits = [&](const char* field) {
    return words.number(fmt::format("{:.9f}", right.front().number(field)));
  };
  Record values{
      {"integral", digits("integral")}, {"exact", digits("exact_integral")}, {"gain", ""}};
  if (const auto overlap = overlap_gain(file))
    values.set("gain", words.estimate(overlap->gain)).set("ideal", overlap->ideal);
  writer.paragraph("exercise.overlap", values);
  writer.chart("timeline_chart", timeline_of(words, right), right);
}

}  // namespace

void write_device_info(Writer& writer) { for_each_run(writer, "device_info", write_peaks); }

void write_vector_reduce(Writer& writer) {
  for_each_run(writer, "vector_reduce", write_reductions);
}

void write_double_buffer(Writer& writer) { for_each_run(writer, "double_buffer", write_overlap); }

void write_fft_compare(Writer& writer) { for_each_run(writer, "fft_compare", write_transforms); }

}  // namespace pilab::report
