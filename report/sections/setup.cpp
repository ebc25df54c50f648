// What was measured, and on what: the kernels, the machines and the runs.
#include <fmt/format.h>

#include "analysis/warnings.hpp"
#include "report/columns.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

// Two columns: a property, named by the phrase "property.KEY", and its value.
class PropertyTable {
 public:
  explicit PropertyTable(const Words& words) : words_(words) {}

  void add(const std::string& key, const std::string& text) {
    const Record row{{"property", words_.label("property." + key)}, {"value", text}};
    if (!text.empty() && !contains(rows_, row)) rows_.push_back(row);
  }
  Table table() const {
    const ColumnMaker make(words_);
    return tabulate("", {make.word("property"), make.word("value")}, rows_);
  }

 private:
  const Words& words_;
  Records rows_;
};

std::string memory_of(const Words& words, const Record& owner) {
  const auto* bytes = std::get_if<std::int64_t>(owner.find("memory_bytes"));
  return bytes == nullptr ? "" : words.bytes(static_cast<double>(*bytes));
}

Table machine_table(const Writer& writer, std::int64_t index) {
  const Words& words = writer.words;
  const Record& machine = writer.study.machines()[index];
  PropertyTable properties(words);
  for (const char* field : {"cpu", "packages", "cores", "logical_cpus"}) {
    properties.add(field, machine.text_or(field, ""));
  }
  if (machine.text_or("slow_cores", "0") != "0")
    properties.add("slow_cores", machine.text_or("slow_cores", ""));
  if (machine.text_or("hosts", "1") != "1") properties.add("hosts", machine.text_or("hosts", ""));
  properties.add("memory_bytes", memory_of(words, machine));
  properties.add("os", machine.text_or("os", ""));
  std::vector<const Run*> runs;
  for (const Run& run : writer.study.runs()) {
    if (run.machine == index) runs.push_back(&run);
  }
  for (const Run* run : runs) {
    for (const Records& same : group_by(run->rows, {"isa"}))
      properties.add("isa", same.front().text_or("isa", ""));
  }
  Records devices;
  for (const Run* run : runs)
    devices.insert(devices.end(), run->file.devices.begin(), run->file.devices.end());
  for (const Records& same : group_by(devices, {"name", "api"})) {
    const Record& device = same.front();
    if (!device.has("api")) continue;
    properties.add("device",
                   words.label("machine.device", {{"name", device.text_or("name", "?")},
                                                  {"api", device.text_or("api", "")},
                                                  {"units", device.text_or("multiprocessors", "")},
                                                  {"memory", memory_of(words, device)}}));
  }
  for (const char* field : {"compiler", "flags", "mpi", "pilab"}) {
    for (const Run* run : runs) properties.add(field, run->file.build.text_or(field, ""));
  }
  return properties.table();
}

// Whatever limits trust in a run: its "noisy" cases, and other "remarks".
void add_doubts(Record& row, const Words& words, const Results& file) {
  Names remarks;
  if (!file.complete) remarks.push_back(words.label("condition.partial"));
  if (file.machine.flag("simulated")) remarks.push_back(words.label("remark.simulated"));
  const std::map<Warning::Kind, std::string> keys{{Warning::Kind::kBusyMachine, "remark.busy"},
                                                  {Warning::Kind::kDebugBuild, "remark.debug"},
                                                  {Warning::Kind::kCpuQuota, "remark.quota"}};
  for (const auto& [kind, amount] : warnings_for(file)) {
    if (kind == Warning::Kind::kNoisyCases) {
      row.set("noisy", static_cast<std::int64_t>(amount));
      continue;
    }
    remarks.push_back(
        words.label(keys.at(kind), {{"amount", words.number(fmt::format("{:g}", amount))}}));
  }
  row.set("remarks", join(remarks, "; "));
}

}  // namespace

void write_kernel_list(Writer& writer) {
  Records rows;
  for (const Records& versions : group_by(measured_kernels(writer.study), {"program", "name"})) {
    Record& kernel = rows.emplace_back(versions.front());
    // A kernel that the language does not know, a student's own, keeps the lesson of its row.
    const std::string key =
        fmt::format("lesson.{}.{}", kernel.text_or("program", ""), kernel.text_or("name", ""));
    if (writer.words.knows(key)) kernel.set("lesson", writer.words.label(key));
  }
  if (rows.empty()) return;
  const ColumnMaker make(writer.words);
  writer.table(
      "kernels_table",
      tabulate("", {make.word("program"), make.word("name", "kernel"), make.word("lesson")}, rows),
      {});
}

void write_machines(Writer& writer) {
  const Records& machines = writer.study.machines();
  if (machines.size() > 1) writer.paragraph("machine.several", {{"count", std::ssize(machines)}});
  for (std::int64_t index = 0; index < std::ssize(machines); ++index) {
    writer.table("machine_table", machine_table(writer, index), {},
                 {{"machine", writer.machine_name(index)},
                  {"simulated", machines[index].flag("simulated")},
                  {"hypervisor", machines[index].flag("hypervisor")}});
  }
}

void write_runs(Writer& writer) {
  Records rows;
  for (const Run& run : writer.study.runs()) {
    std::int64_t samples = 0;
    for (const Record& result : run.file.results)
      samples = std::max(samples, std::ssize(result.numbers("seconds")));
    rows.push_back({{"command", run.file.command.empty() ? run.file.program : run.file.command},
                    {"machine", run.machine + 1},
                    {"cases", std::ssize(run.file.results)},
                    {"samples", samples}});
    add_doubts(rows.back(), writer.words, run.file);
  }
  const ColumnMaker make(writer.words);
  const Columns columns = Columns{make.word("command")} + make.parameters(rows, {"machine"}) +
                          Columns{make.count("cases"), make.count("samples"), make.count("noisy"),
                                  make.word("remarks")};
  writer.table("runs_table", tabulate("", columns, rows), {});
}

}  // namespace pilab::report
