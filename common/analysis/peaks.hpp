// Theoretical and measured peaks, from the devices and results of device_info.
#pragma once

#include <optional>

#include "results/results.hpp"

namespace pilab {

constexpr double peak_gflops(double cores, double gigahertz, double operations_per_clock) {
  return cores * gigahertz * operations_per_clock;
}

// The original lab's machine. It set the card's peak in float against the processor's in double.
constexpr double kGtx280Gflops = peak_gflops(240, 1.296, 3);
constexpr double kCoreI7950Gflops = peak_gflops(4, 3.33, 4);

// These give nothing for a device whose design is not known. `precision` is float or double.
std::optional<double> theoretical_gflops(const Record& device, const std::string& precision);
std::optional<double> theoretical_gigabytes_per_second(const Record& device);

// Nothing where the device lacks the precision, or gave a wrong answer.
std::optional<double> measured_gflops(const Results& file, const Record& device,
                                      const std::string& precision);

// The device's measured peak over the CPU's.
std::optional<double> measured_ratio_to_cpu(const Results& file, const Record& device,
                                            const std::string& precision);

}  // namespace pilab
