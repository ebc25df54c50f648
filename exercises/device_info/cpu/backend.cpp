#include <fmt/format.h>
#include <hwloc.h>

#include <cmath>
#include <fstream>
#include <memory>

#include "base/errors.hpp"
#include "device_info/cpu/chains.hpp"
#include "device_info_backends.hpp"
#include "device_info_embedded.hpp"
#include "harness/cores.hpp"
#include "onethread/isa.hpp"

namespace pilab::device_info {
namespace {

Record describe_cpu(const Job& job) {
  const Topology& topology = job.experiment.topology;
  Record cpu =
      job.experiment.file.machine.only({"packages", "cores", "logical_cpus", "memory_bytes"});
  cpu.set("name", topology.cpu_model())
      .set("type", "cpu")
      .set("device", 0)
      .set("isas", join(onethread::supported_isas(), " "));
  for (const auto& [field, level] : {std::pair{"l1_bytes", HWLOC_OBJ_L1CACHE},
                                     {"l2_bytes", HWLOC_OBJ_L2CACHE},
                                     {"l3_bytes", HWLOC_OBJ_L3CACHE}}) {
    if (const hwloc_obj* cache = hwloc_get_obj_by_type(topology.handle(), level, 0)) {
      cpu.set(field, static_cast<std::int64_t>(cache->attr->cache.size));
    }
  }
  std::int64_t kilohertz = 0;  // A virtual machine has no such file.
  std::ifstream(fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/cpuinfo_max_freq",
                            topology.cores().front().cpus.front())) >>
      kilohertz;
  if (kilohertz > 0 && !topology.simulated()) cpu.set("clock_mhz", kilohertz / 1000);
  for (const auto& [name, value] : job.cpu_data_sheet.fields()) cpu.set(name, value);
  return cpu;
}

// Several pieces a thread, handed out as they finish: a slow core then holds back no fast one.
Chains on_every_core(double (*run_chains)(int, double), std::int64_t threads) {
  const std::int64_t pieces = 16 * threads;
  const auto growth = std::make_shared<double>();
  return {pieces * std::llround(run_chains(1, 1)),
          [=](int steps) {
            double sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : sum)
            for (std::int64_t piece = 0; piece < pieces; ++piece) sum += run_chains(steps, 1);
            *growth = sum;
          },
          [growth] { return *growth; }};
}

}  // namespace

void add_cpu(Job& job) {
  Experiment& experiment = job.experiment;
  const Record cpu = describe_cpu(job);
  if (cpu.has("double_operations_per_clock") && !cpu.has("clock_mhz")) {
    throw UsageError("--cpu-operations needs --cpu-mhz here: the system does not tell the clock");
  }
  Record parameters = add_device(experiment.file, "cpu", cpu);
  parameters.set("kernel", "cpu-chains").set("isa", onethread::supported_isas().front());
  add_kernel(experiment.file, "cpu-chains", "multiply-adds in vector registers, on every core",
             embedded_files(), "chains.cpp");
  const std::int64_t threads = threads_for_all_cores(experiment.topology);
  for (const auto& [precision, run_chains] :
       {std::pair{"float", &run_float_chains}, {"double", &run_double_chains}}) {
    experiment.cases.push_back(on_cores(
        peak_case(parameters.set("precision", precision), on_every_core(run_chains, threads)),
        experiment.topology, threads));
  }
}

}  // namespace pilab::device_info
