#include "report/comparisons.hpp"

#include "analysis/speedup.hpp"

namespace pilab::report {
namespace {

// Where several runs measured a size, the fastest counts: the CPU is given its best.
Records fastest_by_size(const Records& rows) {
  Records fastest;
  for (const Records& same : group_by(rows, {"intervals"})) {
    fastest.push_back(*std::min_element(
        same.begin(), same.end(),
        [](const Record& a, const Record& b) { return median_seconds(a) < median_seconds(b); }));
  }
  return sorted_by(fastest, "intervals");
}

}  // namespace

std::vector<Records> sweeps_on(const Study& study, Topic topic) {
  Names same{"kernel", "integrand", "rule", "precision", "schedule", "placement", "weak"};
  if (topic == Topic::kRanks) same.emplace_back("threads");
  std::vector<Records> sweeps;
  for (Records& rows : study.rows_on(topic)) {
    std::erase_if(rows, [](const Record& row) { return !row.has("speedup"); });
    for (Record& row : rows) {
      row.set("workers", workers(row))
          .set("size", row.integer("intervals") / (row.flag("weak") ? workers(row) : 1));
    }
    for (const Records& sweep : group_by(rows, same)) {
      sweeps.push_back(sorted_by(sorted_by(sweep, "workers"), "size"));
    }
  }
  return sweeps;
}

Estimate estimate_in(const Record& row, const std::string& field) {
  Estimate estimate{row.number(field)};
  if (row.has(field + "_low")) {
    estimate.interval = {row.number(field + "_low"), row.number(field + "_high")};
  }
  return estimate;
}

Estimate efficiency_of(const Record& row) {
  return estimate_in(row, "speedup").scaled(1 / static_cast<double>(workers(row)));
}

Records on_most_cores(const Study& study, const Records& sweep) {
  Records rows = sweep;
  std::erase_if(rows, [&](const Record& row) {
    return workers(row) < 2 || workers(row) > study.machine_of(row).integer("cores");
  });
  return at_greatest(rows, "workers");
}

Records sibling_rows(const Study& study) {
  Records rows;
  for (const Run& run : study.runs()) {
    if (run.topic != Topic::kSmt) continue;
    Results pairs;
    pairs.experiment = run.file.experiment;
    pairs.results = run.rows;
    for (const auto& [alone, together, gain] : sibling_gains(pairs)) {
      Record& row = rows.emplace_back(together).set("alone_seconds", alone.numbers("seconds"));
      set_estimate_in(row, "gain", gain);
    }
  }
  return rows;
}

CpuRivals::CpuRivals(const Study& study, const Record& device_row) {
  const auto rows_on = [&](std::int64_t machine) {
    Records usable;
    for (const Run& run : study.runs()) {
      if (run.machine != machine || run.file.machine.flag("simulated")) continue;
      const std::int64_t cores = run.file.machine.integer("cores");
      const std::int64_t cpus = run.file.machine.integer("logical_cpus");
      for (Record& row : without_failures(matching(run.rows, device_row.only(kProblemFields)))) {
        const bool serial = row.text("program") == "onethread";
        const bool all_cores = row.text("program") == "multithread" &&
                               row.integer_or("cores", workers(row)) >= cores &&
                               workers(row) <= cpus;
        // On a machine of one CPU, one thread is all of it.
        if (serial || all_cores) usable.push_back(row.set("all_cores", all_cores || cpus == 1));
      }
    }
    return usable;
  };
  rows_ = rows_on(device_row.integer("machine"));
  for (std::int64_t other = 0; rows_.empty() && other < std::ssize(study.machines()); ++other)
    rows_ = rows_on(other);
}

Records CpuRivals::serial(const std::string& kernel) const {
  return fastest_by_size(matching(rows_, {{"kernel", kernel}, {"program", "onethread"}}));
}

Records CpuRivals::on_all_cores(const std::string& kernel) const {
  return fastest_by_size(matching(rows_, {{"kernel", kernel}, {"all_cores", true}}));
}

std::optional<Record> at_size(const Records& rows, std::int64_t intervals) {
  const Records found = matching(rows, {{"intervals", intervals}});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Estimate speedup_across_runs(const Record& rival, const Record& row) {
  return speedup(rival, row, Pairing::kIndependent);
}

}  // namespace pilab::report
