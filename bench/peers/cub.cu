// NVIDIA's reduction over a counting iterator, with its memory allocated beforehand and its answer
// written straight to pinned host memory. pi_bench compiles this for the card that is present.
#include <thrust/iterator/counting_iterator.h>

#include <cmath>
#include <cstdint>
#include <cub/device/device_reduce.cuh>
#include <cuda/std/functional>

template <class Real, bool kCircle>
struct Height {
  __device__ Real operator()(std::int64_t i) const {
    const Real x = static_cast<Real>(i) * step + start;
    return kCircle ? sqrt(sizeof(Real) == 4 ? fabs(1 - x * x) : 1 - x * x) : 1 / (1 + x * x);
  }
  Real start;
  Real step;
};

template <class Real, bool kCircle>
double sum_on_device(std::int64_t n, double offset) {
  constexpr std::size_t kScratchBytes = 1 << 20;
  static void* scratch = nullptr;
  static double* sum = nullptr;
  if (scratch == nullptr && (cudaMalloc(&scratch, kScratchBytes) != cudaSuccess ||
                             cudaMallocHost(&sum, 8) != cudaSuccess)) {
    return NAN;
  }
  std::size_t bytes = kScratchBytes;
  const cudaError_t error = cub::DeviceReduce::TransformReduce(
      scratch, bytes, thrust::counting_iterator<std::int64_t>(0), sum, n, cuda::std::plus<>{},
      Height<Real, kCircle>{static_cast<Real>(offset / n), static_cast<Real>(1.0 / n)}, 0.0);
  return error == cudaSuccess && cudaStreamSynchronize(nullptr) == cudaSuccess ? *sum : NAN;
}

extern "C" double peer_sum(std::int64_t n, double offset, bool circle, bool in_double, int) {
  const auto sum = in_double ? (circle ? sum_on_device<double, true> : sum_on_device<double, false>)
                             : (circle ? sum_on_device<float, true> : sum_on_device<float, false>);
  return sum(n, offset);
}
