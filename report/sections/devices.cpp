// CUDA and OpenCL against the CPU, and all the back ends together.
#include <fmt/format.h>

#include "analysis/laws.hpp"
#include "report/columns.hpp"
#include "report/comparisons.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

struct Rival {
  std::string name;  // Of its columns, its curve and its sentences.
  Records rows;
};

// Adds the rival's time and the speedup over it to each row, and says from which N the device wins.
std::string compare_with(const Writer& writer, const Rival& rival, Records& rows) {
  std::vector<SpeedupAt> points;
  for (Record& row : rows) {
    const auto other = at_size(rival.rows, row.integer("intervals"));
    if (!other || failed(row)) continue;
    points.push_back({row.integer("intervals"), speedup_across_runs(*other, row)});
    row.set(rival.name + "_seconds", other->numbers("seconds"))
        .set("vs_" + rival.name, points.back().speedup.value);
  }
  if (points.empty()) return "";
  const auto least = break_even(points);
  const char* otherwise =
      points.back().speedup.surely_below(1) ? "device.loses" : "device.never_pays";
  return writer.words.say(least ? "device.pays" : otherwise,
                          {{"rival", writer.words.label("device." + rival.name)},
                           {"intervals", least.value_or(0)},
                           {"largest", points.back().intervals},
                           {"ratio", writer.words.estimate(points.back().speedup)}});
}

void write_against_cpu(Writer& writer, const Records& device_rows) {
  const Words& words = writer.words;
  const ColumnMaker make(words);
  const CpuRivals cpu(writer.study, device_rows.front());
  const Rival rivals[] = {{"loop", cpu.serial("textbook")}, {"cores", cpu.on_all_cores("tuned")}};
  Records cpu_rows = rivals[0].rows;
  cpu_rows.insert(cpu_rows.end(), rivals[1].rows.begin(), rivals[1].rows.end());
  // Only for the caption, which names the CPU's machine too.
  const auto with_cpu = [&](Records rows) {
    for (const Record& other : cpu_rows)
      rows.push_back(other.only({"run", "machine", "integrand", "rule", "precision"}));
    return rows;
  };
  LineChart chart{{words.label("axis.intervals"), true}, {words.label("axis.time"), true}};
  for (const Records& kernel : group_by(device_rows, {"kernel"})) {
    Records rows = sorted_by(kernel, "intervals");
    Names sentences;
    for (const Rival& rival : rivals) sentences.push_back(compare_with(writer, rival, rows));
    std::erase(sentences, "");
    const Columns columns{make.count("intervals"),       make.time("kernel_seconds"),
                          make.time("seconds", "total"), make.spread(),
                          make.time("loop_seconds"),     make.figure("vs_loop"),
                          make.time("cores_seconds"),    make.figure("vs_cores")};
    const Record values =
        rows.front().only({"kernel", "program"}).set("compared", !sentences.empty());
    writer.table("device_table", tabulate("", columns, rows), with_cpu(rows), values);
    if (!sentences.empty()) writer.markdown(join(sentences, " "));
    chart.series.push_back(
        time_series(values.text("program") + ", " + values.text("kernel"), without_failures(rows)));
  }
  for (const Rival& rival : rivals) {
    if (!rival.rows.empty())
      chart.series.push_back(
          time_series(words.label("series." + rival.name + "_rival"), rival.rows));
  }
  if (values_of(device_rows, "intervals").size() < 3 && cpu_rows.empty()) return;
  writer.chart("device_chart", chart, with_cpu(device_rows), device_rows.front().only({"program"}));
}

void write_device_program(Writer& writer, bool opencl) {
  const auto runs_on = [&](Topic topic) {
    std::vector<Records> runs = writer.study.rows_on(topic);
    std::erase_if(runs, [&](const Records& rows) {
      return (rows.front().text("program") == "opencl_pi") != opencl;
    });
    return runs;
  };
  for (const Records& rows : runs_on(Topic::kDeviceSizes)) {
    for (const Records& problem : group_by(rows, kProblemFields))
      write_against_cpu(writer, problem);
    if (const auto* startup = std::get_if<double>(rows.front().find("startup_seconds"))) {
      writer.paragraph("device.startup", {{"time", writer.words.time(*startup)}});
    }
  }
  for (const Records& rows : runs_on(Topic::kDeviceKernels))
    write_cases(writer, "device_kernels_table", rows);
  for (const Records& rows : runs_on(Topic::kDeviceShapes))
    write_cases(writer, "shapes_table", rows);
}

}  // namespace

Series time_series(std::string label, const Records& rows, const std::string& across) {
  Series series{std::move(label)};
  for (const Record& row : rows) {
    series.points.push_back(
        {row.number(across), median_estimate(row.numbers("seconds")).scaled(1000)});
  }
  return series;
}

void write_cuda(Writer& writer) { write_device_program(writer, false); }

void write_opencl(Writer& writer) { write_device_program(writer, true); }

void write_back_ends(Writer& writer) {
  const Words& words = writer.words;
  Records rows =
      matching(writer.study.pi_rows(),
               {{"integrand", "circle"}, {"rule", "trapezoid"}, {"precision", "double"}});
  std::erase_if(rows, [](const Record& row) {
    return row.text("kernel") != "textbook" && row.text("kernel") != "tuned";
  });
  const auto slower = [](const Record& a, const Record& b) {
    return nodes_per_second(a) < nodes_per_second(b);
  };
  Records best;
  for (const Records& same : group_by(rows, {"machine", "program", "device_name", "kernel"})) {
    Record& row = best.emplace_back(*std::max_element(same.begin(), same.end(), slower));
    std::string label =
        join({row.text("program"), row.text("kernel"),
              words.label("condition.intervals", {{"value", row.integer("intervals")}})},
             ", ");
    if (writer.study.machines().size() > 1)
      label += fmt::format(" ({})", row.integer("machine") + 1);
    row.set("label", label).set("machine_number", row.integer("machine") + 1);
    if (!row.has("device_name")) row.set("workers", workers(row));
  }
  if (group_by(best, {"program"}).size() < 2) return;
  std::stable_sort(best.begin(), best.end(), slower);
  const ColumnMaker make(words);
  Columns columns{make.word("program"), make.word("kernel"), make.word("device_name")};
  if (writer.study.machines().size() > 1)
    columns.push_back(make.count("machine_number", "machine"));
  columns = columns + Columns{make.count("workers", "threads"), make.count("intervals"),
                              make.figure("nodes_per_second", "", 1e-9)};
  writer.table("back_ends_table", tabulate("", columns, best), best);
  writer.chart("back_ends_chart", rate_bars(words, best), best,
               {{"several", writer.study.machines().size() > 1}});
}

}  // namespace pilab::report
