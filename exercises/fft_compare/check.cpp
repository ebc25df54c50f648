#include "fft_compare/check.hpp"

#include <cmath>
#include <numbers>

namespace pilab::fft_compare {
namespace {

Complex direct_bin(Signal input, std::int64_t bin) {
  const std::int64_t length = std::ssize(input);
  const double step = -2 * std::numbers::pi / static_cast<double>(length);
  std::complex<long double> sum;
  for (std::int64_t j = 0; j < length; ++j) {
    // Whole turns are taken out in integers, where that is exact.
    sum += input[j] * std::polar(1.0, step * static_cast<double>(j * bin % length));
  }
  return Complex(sum);
}

double energy(Signal signal) {
  double sum = 0;
  for (const Complex& value : signal) sum += std::norm(value);
  return sum;
}

}  // namespace

Bins direct_dft(Signal input) {
  const std::int64_t length = std::ssize(input);
  Bins bins;
  if (length <= 1024) {
    for (std::int64_t bin = 0; bin < length; ++bin) bins[bin] = direct_bin(input, bin);
  } else {
    for (const std::int64_t bin : {length / 7, length / 3, length - 1}) {
      bins[bin] = direct_bin(input, bin);
    }
  }
  return bins;
}

// By Parseval's theorem, the mean square of a bin is the energy of the input.
double dft_error(Signal input, const Bins& expected, Signal spectrum) {
  double squares = 0;
  for (const auto& [bin, value] : expected) squares += std::norm(spectrum[bin] - value);
  return std::sqrt(squares / static_cast<double>(expected.size()) / energy(input));
}

double round_trip_error(Signal input, Signal unscaled_inverse) {
  const auto length = static_cast<double>(input.size());
  double squares = 0;
  for (std::size_t j = 0; j < input.size(); ++j) {
    squares += std::norm(unscaled_inverse[j] / length - input[j]);
  }
  return std::sqrt(squares / energy(input));
}

}  // namespace pilab::fft_compare
