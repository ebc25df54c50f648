// Checks a transform against the definition. Errors are root-mean-square, and relative.
#pragma once

#include <complex>
#include <cstdint>
#include <map>
#include <span>

namespace pilab::fft_compare {

using Complex = std::complex<double>;
using Signal = std::span<const Complex>;

// Rounding grows with the logarithm of the length, from about 1e-16. A fault gives far more.
constexpr double kMostError = 1e-13;

// Bins of the spectrum, by their numbers.
using Bins = std::map<std::int64_t, Complex>;

// X[k] = sum of x[j] exp(-2 pi i j k / n): every bin up to a length of 1024, and three beyond.
Bins direct_dft(Signal input);

double dft_error(Signal input, const Bins& expected, Signal spectrum);

// Neither library scales its inverse, so `unscaled_inverse` should be n times the input.
double round_trip_error(Signal input, Signal unscaled_inverse);

}  // namespace pilab::fft_compare
