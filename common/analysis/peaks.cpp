#include "analysis/peaks.hpp"

#include <map>

#include "analysis/speedup.hpp"

namespace pilab {
namespace {

// The arithmetic units of one NVIDIA multiprocessor, which no driver call reports.
struct Multiprocessor {
  double float_cores;
  double double_cores;
  double float_operations = 2;  // A multiply-add. The first cards could add a multiply to it.
};

std::optional<Multiprocessor> multiprocessor_of(const Record& device) {
  static const std::map<std::string, Multiprocessor> by_compute_capability{
      {"1.3", {8, 1, 3}}, {"5.0", {128, 4}},   {"5.2", {128, 4}}, {"5.3", {128, 4}},
      {"6.0", {64, 32}},  {"6.1", {128, 4}},   {"6.2", {128, 4}}, {"7.0", {64, 32}},
      {"7.5", {64, 2}},   {"8.0", {64, 32}},   {"8.6", {128, 2}}, {"8.9", {128, 2}},
      {"9.0", {128, 64}}, {"10.0", {128, 64}}, {"12.0", {128, 2}}};
  const auto found = by_compute_capability.find(device.text_or("compute_capability", ""));
  if (found == by_compute_capability.end()) return std::nullopt;
  return found->second;
}

}  // namespace

std::optional<double> theoretical_gflops(const Record& device, const std::string& precision) {
  if (!device.has("clock_mhz")) return std::nullopt;
  const double gigahertz = device.number("clock_mhz") / 1e3;
  const bool is_float = precision == "float";
  if (device.has("double_operations_per_clock")) {  // A vector holds twice as many floats.
    return peak_gflops(device.number("cores"), gigahertz,
                       device.number("double_operations_per_clock") * (is_float ? 2 : 1));
  }
  const auto units = multiprocessor_of(device);
  if (!units) return std::nullopt;
  const double count = device.number("multiprocessors");
  return is_float ? peak_gflops(count * units->float_cores, gigahertz, units->float_operations)
                  : peak_gflops(count * units->double_cores, gigahertz, 2);
}

std::optional<double> theoretical_gigabytes_per_second(const Record& device) {
  if (!device.has("memory_clock_mhz") || !device.has("memory_bus_bits")) return std::nullopt;
  constexpr double kTransfersPerClock = 2;  // One on each edge.
  return kTransfersPerClock * device.number("memory_clock_mhz") / 1e3 *
         device.number("memory_bus_bits") / 8;
}

std::optional<double> measured_gflops(const Results& file, const Record& device,
                                      const std::string& precision) {
  const Records found =
      matching(file.results, device.only({"backend", "device"}).set("precision", precision));
  if (found.empty() || failed(found.front())) return std::nullopt;
  return found.front().number("operations") / median_seconds(found.front()) / 1e9;
}

std::optional<double> measured_ratio_to_cpu(const Results& file, const Record& device,
                                            const std::string& precision) {
  const auto own = measured_gflops(file, device, precision);
  const auto cpu = measured_gflops(file, Record().set("backend", "cpu"), precision);
  if (!own || !cpu) return std::nullopt;
  return *own / *cpu;
}

}  // namespace pilab
