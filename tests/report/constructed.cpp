#include "constructed.hpp"

#include <random>

#include "quadrature/check.hpp"

namespace pilab::report {
namespace {

constexpr double kNodeSeconds = 1e-9;

Results file_of(const Bench& bench, const std::string& program, const std::string& experiment) {
  Results file;
  file.program = file.command = program;
  file.experiment = experiment;
  file.date = "2030-05-06T07:08:09Z";
  file.complete = true;
  file.machine = {{"cpu", bench.cpu},
                  {"cores", bench.cores},
                  {"logical_cpus", bench.logical_cpus},
                  {"simulated", false}};
  return file;
}

Record& add_result(Results& file, const Bench& bench, const std::string& kernel,
                   std::int64_t intervals, double seconds) {
  std::mt19937 random(static_cast<unsigned>(file.results.size()));
  Numbers samples;
  for (std::int64_t run = 0; run < bench.runs; ++run) {
    samples.push_back(seconds *
                      (1 + bench.noise * (static_cast<double>(random() % 2001) / 1000 - 1)));
  }
  return file.results.emplace_back(
      Record{{"kernel", kernel},
             {"integrand", "circle"},
             {"rule", "trapezoid"},
             {"precision", "double"},
             {"intervals", intervals},
             {"pi", static_cast<double>(reference_pi({.intervals = intervals}))},
             {"seconds", samples}});
}

void add_team(Results& file, const Bench& bench, const std::string& kernel, std::int64_t intervals,
              std::int64_t threads) {
  const auto nodes = static_cast<double>(intervals);
  auto pace = static_cast<double>(std::min(threads, bench.cores));
  if (threads > bench.cores && bench.logical_cpus > bench.cores) pace *= 1 + bench.sibling_gain;
  if (threads > bench.logical_cpus) pace *= 0.9;
  const double seconds =
      bench.time ? bench.time(nodes, threads) : 20e-6 + nodes * kNodeSeconds / pace;
  add_result(file, bench, kernel, intervals, seconds)
      .set("threads", threads)
      .set("cores", std::min(threads, bench.cores));
}

}  // namespace

Results Bench::scaling(const Integers& threads, const std::string& kernel) const {
  Results file = file_of(*this, "multithread", "sweep");
  for (const std::int64_t intervals : sizes) {
    add_result(file, *this, kernel, intervals, static_cast<double>(intervals) * kNodeSeconds)
        .set("threads", 1)
        .set("baseline", true);
    for (const std::int64_t count : threads) add_team(file, *this, kernel, intervals, count);
  }
  return file;
}

Results Bench::smt(const std::string& kernel) const {
  Results file = file_of(*this, "multithread", "smt");
  if (logical_cpus == cores) return file;
  for (const std::int64_t intervals : sizes) {
    for (const std::int64_t count : {cores, logical_cpus})
      add_team(file, *this, kernel, intervals, count);
  }
  return file;
}

Results Bench::gpu(const std::string& kernel, double seconds_a_node) const {
  Results file = file_of(*this, "cuda_pi", "sweep");
  file.devices = {{{"name", "Test GPU"}, {"api", "CUDA 12.0"}, {"type", "gpu"}, {"device", 0}}};
  for (const std::int64_t intervals : sizes) {
    add_result(file, *this, kernel, intervals,
               10e-6 + static_cast<double>(intervals) * seconds_a_node)
        .set("device", 0);
  }
  return file;
}

Study study_of(const std::vector<Results>& files) {
  Study study;
  for (const Results& file : files) study.add("constructed.json", file);
  return study;
}

}  // namespace pilab::report
