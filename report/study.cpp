#include "report/study.hpp"

#include <set>

#include "analysis/speedup.hpp"
#include "lab/pi_tables.hpp"
#include "report/inputs.hpp"

namespace pilab::report {
namespace {

// The report works these out. A file that brings its own is not believed.
const Names kDerivedFields{"speedup",     "speedup_low",     "speedup_high",
                           "efficiency",  "karp_flatt",      "nodes_per_second",
                           "vs_textbook", "vs_textbook_low", "vs_textbook_high",
                           "device_name", "on_gpu"};

// Files carry no host name, so machines that agree in these count as one. An MPI job on one host
// counts only the cores that its ranks were given.
bool same_machine(const Record& a, const Record& b) {
  const bool one_job = a.has("hosts") || b.has("hosts");
  const Names fields = one_job ? Names{"cpu", "simulated", "os"}
                               : Names{"cpu", "simulated", "cores", "logical_cpus"};
  return a.only(fields) == b.only(fields) && a.text_or("hosts", "1") == b.text_or("hosts", "1");
}

Records without_baselines(Records rows) {
  std::erase_if(rows, [](const Record& row) { return row.flag("baseline"); });
  return rows;
}

// The most values that `swept` takes among results that agree in `fixed`.
std::size_t breadth(const Records& results, const Names& fixed, const Names& swept) {
  std::size_t most = 0;
  for (const Records& group : group_by(results, fixed)) {
    most = std::max(most, group_by(group, swept).size());
  }
  return most;
}

Topic topic_of(const Results& file) {
  if (!estimates_pi(file)) return Topic::kExercise;
  if (file.experiment == "smt") return Topic::kSmt;
  const Records results = without_baselines(file.results);
  const auto all_have = [&](const char* field) {
    return !results.empty() && std::all_of(results.begin(), results.end(),
                                           [&](const Record& one) { return one.has(field); });
  };
  const std::size_t sizes = breadth(results, {"kernel"}, {"intervals"});
  if (all_have("ranks")) return Topic::kRanks;
  if (!file.devices.empty() || file.program == "cuda_pi" || file.program == "opencl_pi") {
    const Names same_work{"kernel", "integrand", "rule", "precision", "intervals"};
    if (breadth(results, same_work, {"block", "grid"}) > 1) return Topic::kDeviceShapes;
    return sizes > 1 ? Topic::kDeviceSizes : Topic::kDeviceKernels;
  }
  if (file.program == "onethread" || !all_have("threads")) {
    return sizes > 2 ? Topic::kAccuracy : Topic::kSerialKernels;
  }
  if (breadth(results, {"kernel"}, {"threads"}) > 1) return Topic::kScaling;
  if (breadth(results, {"kernel"}, {"schedule"}) > 1) return Topic::kSchedules;
  return sizes > 1 ? Topic::kScaling : Topic::kThreadKernels;
}

void name_device(Record& row, const Results& file) {
  const Records devices = matching(file.devices, row.only({"backend", "device"}));
  if (devices.empty() || row.flag("baseline") || row.text_or("backend", "") == "cpu") return;
  const Record& device = devices.front();
  row.set("device_name", device.text_or("name", "?"))
      .set("on_gpu", device.text_or("type", "") == "gpu");
}

}  // namespace

void Study::add(const std::filesystem::path& path, Results file) {
  const bool has_pi = estimates_pi(file);
  for (Record& result : file.results) {
    for (const std::string& field : has_pi ? kDerivedFields : Names{}) result.erase(field);
  }
  if (std::any_of(runs_.begin(), runs_.end(), [&](const Run& run) { return run.file == file; })) {
    return;
  }
  const auto same = std::find_if(machines_.begin(), machines_.end(), [&](const Record& machine) {
    return same_machine(machine, file.machine);
  });
  const std::int64_t machine = same - machines_.begin();
  if (same == machines_.end()) {
    machines_.push_back(file.machine);
  } else if (same->has("hosts")) {
    *same = file.machine;
  }

  Records rows = has_pi ? derive_pi_rows(file) : file.results;
  for (Record& row : rows) {
    row.set("program", row.flag("baseline") && has_pi ? "onethread" : file.program)
        .set("run", std::ssize(runs_))
        .set("machine", machine);
    name_device(row, file);
    if (has_pi && !failed(row)) pi_rows_.push_back(row);
  }
  const Topic topic = topic_of(file);
  runs_.push_back({path, std::move(file), topic, machine, std::move(rows)});
}

std::vector<Records> Study::rows_on(Topic topic) const {
  std::vector<Records> found;
  for (const Run& run : runs_) {
    if (run.topic != topic) continue;
    Records rows = without_baselines(run.rows);
    if (!rows.empty()) found.push_back(std::move(rows));
  }
  return found;
}

Study read_study(const std::vector<std::filesystem::path>& paths) {
  std::vector<Run> read;
  read.reserve(paths.size());
  for (const std::filesystem::path& path : paths) read.push_back({path, read_checked(path)});
  std::stable_sort(read.begin(), read.end(),
                   [](const Run& a, const Run& b) { return a.file.date < b.file.date; });
  Study study;
  for (Run& run : read) study.add(run.path, std::move(run.file));
  return study;
}

Records without_failures(Records rows) {
  std::erase_if(rows, failed);
  return rows;
}

Records sorted_by(Records rows, const std::string& field) {
  std::stable_sort(rows.begin(), rows.end(), [&](const Record& a, const Record& b) {
    return a.integer(field) < b.integer(field);
  });
  return rows;
}

Integers values_of(const Records& rows, const std::string& field) {
  std::set<std::int64_t> values;
  for (const Record& row : rows) values.insert(row.integer(field));
  return {values.begin(), values.end()};
}

Records at_greatest(const Records& rows, const std::string& field) {
  return rows.empty() ? rows : matching(rows, {{field, values_of(rows, field).back()}});
}

}  // namespace pilab::report
