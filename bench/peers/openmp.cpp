// The best that a compiler makes of the loop: an OpenMP simd reduction with a 32-bit inner index,
// which converts to floating point a vector at a time. pi_bench compiles this with -Ofast.
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace {

template <class Real, bool kCircle>
double sum_range(std::int64_t first, std::int64_t last, double offset, double step) {
  // A float sum must be short, or it stalls.
  constexpr std::int64_t kChunk = 1 << 14;
  double total = 0;
  for (; first < last; first += kChunk) {
    const int count = static_cast<int>(std::min(kChunk, last - first));
    const auto base = static_cast<Real>((static_cast<double>(first) + offset) * step);
    const auto width = static_cast<Real>(step);
    Real sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; ++i) {
      const Real x = base + static_cast<Real>(i) * width;
      // In float the last x can round to above 1.
      const Real square = sizeof(Real) == 4 ? std::abs(1 - x * x) : 1 - x * x;
      sum += kCircle ? std::sqrt(square) : 1 / (1 + x * x);
    }
    total += sum;
  }
  return total;
}

}  // namespace

// With no threads it runs without OpenMP.
extern "C" double peer_sum(std::int64_t n, double offset, bool circle, bool in_double,
                           int threads) {
  const auto range = in_double ? (circle ? sum_range<double, true> : sum_range<double, false>)
                               : (circle ? sum_range<float, true> : sum_range<float, false>);
  const double step = 1 / static_cast<double>(n);
  if (threads == 0) return range(0, n, offset, step);
  double sum = 0;
#pragma omp parallel reduction(+ : sum)
  {
    const std::int64_t thread = omp_get_thread_num();
    sum += range(n * thread / threads, n * (thread + 1) / threads, offset, step);
  }
  return sum;
}
