#include "double_buffer/cube.hpp"

#include <algorithm>
#include <cmath>

namespace pilab::double_buffer {
namespace {

constexpr double kRates[] = {1, 2, -1};  // Of x, y and z in the exponent.

std::vector<float> factors(double rate, std::int64_t side) {
  std::vector<float> values(side);
  for (std::int64_t i = 0; i < side; ++i) {
    const double centre = (static_cast<double>(i) + 0.5) / static_cast<double>(side);
    values[i] = static_cast<float>(std::exp(rate * centre));
  }
  return values;
}

}  // namespace

Cube::Cube(std::int64_t side)
    : side_(side),
      along_x_(factors(kRates[0], side)),
      along_y_(factors(kRates[1], side)),
      along_z_(factors(kRates[2], side)) {}

void Cube::fill(std::int64_t first, std::int64_t count, float* samples) const {
  const std::int64_t last = first + count;
#pragma omp parallel for
  for (std::int64_t row = first / side_; row <= (last - 1) / side_; ++row) {
    const float across = along_y_[row % side_] * along_z_[row / side_];
    const std::int64_t start = row * side_;
    const std::int64_t end = std::min(start + side_, last);
    for (std::int64_t i = std::max(start, first); i < end; ++i) {
      samples[i - first] = along_x_[i - start] * across;
    }
  }
}

// Along each axis the samples are a geometric series.
double Cube::midpoint_sum() const {
  const double half_step = 0.5 / static_cast<double>(side_);
  double product = 1;
  for (const double rate : kRates)
    product *= std::expm1(rate) * half_step / std::sinh(rate * half_step);
  return product;
}

double Cube::exact_integral() {
  double product = 1;
  for (const double rate : kRates) product *= std::expm1(rate) / rate;
  return product;
}

}  // namespace pilab::double_buffer
