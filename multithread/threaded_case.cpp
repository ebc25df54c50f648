#include "multithread/threaded_case.hpp"

#include <memory>
#include <set>

#include "analysis/speedup.hpp"
#include "base/errors.hpp"
#include "lab/estimate.hpp"
#include "multithread/kernels.hpp"
#include "onethread/kernels.hpp"
#include "onethread/serial_case.hpp"

namespace pilab::multithread {
namespace {

// Each thread's time and nodes for one estimate, as the mean over all the samples so far.
void record_tallies(Record& result, const Team& team) {
  double all_nodes = 0;
  for (const Team::Tally& tally : team.tallies()) all_nodes += static_cast<double>(tally.nodes);
  const double estimates = all_nodes / result.number("intervals");
  const auto earlier =
      static_cast<double>(result.has("seconds") ? result.numbers("seconds").size() : 0);
  const auto update = [&](const char* field, auto Team::Tally::*member) {
    Numbers means = earlier > 0 ? result.numbers(field) : Numbers(team.size());
    for (std::size_t thread = 0; thread < means.size(); ++thread) {
      const double sample = static_cast<double>(team.tallies()[thread].*member) / estimates;
      means[thread] += (sample - means[thread]) / (earlier + 1);
    }
    result.set(field, means);
  };
  update("thread_seconds", &Team::Tally::seconds);
  update("thread_nodes", &Team::Tally::nodes);
}

// The same problem for one of onethread's kernels.
Record serial_baseline(const Record& parameters, const std::string& serial_kernel) {
  return parameters.only({"kernel", "integrand", "rule", "precision", "intervals", "isa"})
      .set("kernel", serial_kernel)
      .set("threads", 1)
      .set("baseline", true);
}

void scale_weakly(Record& parameters) {
  if (parameters.integer("intervals") > kMostIntervals / workers(parameters)) {
    throw UsageError("--weak would take the intervals above the limit of 1e15; lower --intervals");
  }
  parameters.set("intervals", parameters.integer("intervals") * workers(parameters))
      .set("weak", true);
}

}  // namespace

Records with_baselines(Records cases, const KernelCatalog& catalog, bool weak) {
  Records plan;
  std::set<Record> baselines;
  for (Record& parameters : cases) {
    const std::string& serial_kernel = catalog.info(parameters.text("kernel")).serial_kernel;
    const Record baseline = serial_baseline(parameters, serial_kernel);
    if (baselines.insert(baseline).second) plan.push_back(baseline);
    parameters.set("serial_kernel", serial_kernel);
    if (weak) scale_weakly(parameters);
  }
  plan.insert(plan.end(), cases.begin(), cases.end());
  return plan;
}

void add_baseline_case(Experiment& experiment, const Record& baseline) {
  const Topology& topology = experiment.topology;
  experiment.cases.push_back(
      onethread::serial_case(baseline, topology, topology.cores().front().cpus.front()));
  const Record kernel = onethread::kernels().describe(baseline.text("kernel"));
  if (!contains(experiment.file.kernels, kernel)) experiment.file.kernels.push_back(kernel);
}

Case threaded_case(Record parameters, const Topology& topology, bool per_thread) {
  const std::string name = parameters.text("kernel");
  const RoundingBound& bound = kernels().info(name).bound;
  const std::int64_t threads = parameters.integer("threads");
  const auto schedule = static_cast<Schedule>(
      std::find(kScheduleNames.begin(), kScheduleNames.end(), parameters.text("schedule")) -
      kScheduleNames.begin());
  const auto team = std::make_shared<Team>(
      topology, threads, std::get<Integers>(*parameters.find("cpus")), schedule, per_thread);
  Case threaded = estimate_case(
      std::move(parameters), bound,
      [team, kernel = kernels().function(name)](const Nodes& nodes) {
        return kernel(nodes, *team);
      },
      Slicer(longest_slice(bound, threads)));
  threaded.prepare = [team] { team->start(); };
  threaded.release = [team] { team->stop(); };
  threaded.inspect = [team, check = threaded.inspect](Record& result) {
    check(result);
    if (!team->tallies().empty()) record_tallies(result, *team);
  };
  return threaded;
}

}  // namespace pilab::multithread
