// All the results files of one report, sorted by what they measured. File names mean nothing.
#pragma once

#include <filesystem>
#include <vector>

#include "results/results.hpp"

namespace pilab::report {

// What a run varied, and so which section shows it.
enum class Topic {
  kAccuracy,
  kSerialKernels,
  kThreadKernels,
  kScaling,
  kSchedules,
  kSmt,
  kDeviceKernels,
  kDeviceSizes,
  kDeviceShapes,
  kRanks,
  kExercise,
};

struct Run {
  std::filesystem::path path;
  Results file;
  Topic topic = Topic::kExercise;
  std::int64_t machine = 0;  // Its place in Study::machines().
  // The results, with what derive_pi_rows() adds, and with their origin: "program", "run",
  // "machine", and for work on a device its "device_name" and "on_gpu".
  Records rows{};
};

class Study {
 public:
  // A run that is already there, as a copy of its file, is passed over.
  void add(const std::filesystem::path& path, Results file);

  const std::vector<Run>& runs() const { return runs_; }
  const Records& machines() const { return machines_; }
  const Run& run_of(const Record& row) const { return runs_.at(row.integer("run")); }
  const Record& machine_of(const Record& row) const { return run_of(row).file.machine; }

  // The rows of each run on that topic, serial baselines apart.
  std::vector<Records> rows_on(Topic topic) const;
  // Every estimate of pi that is right.
  const Records& pi_rows() const { return pi_rows_; }

 private:
  std::vector<Run> runs_;
  Records machines_;
  Records pi_rows_;
};

// Takes the runs in the order in which they were measured.
Study read_study(const std::vector<std::filesystem::path>& paths);

Records without_failures(Records rows);
// In rising order of a count.
Records sorted_by(Records rows, const std::string& field);
// The values of a count, rising, each once.
Integers values_of(const Records& rows, const std::string& field);
// Those that have the greatest value of a count.
Records at_greatest(const Records& rows, const std::string& field);

}  // namespace pilab::report
