// All that a kernel of cuda_pi needs to include.
#pragma once

#include "cuda_pi/launcher.hpp"
#include "quadrature/integrands.hpp"
#include "quadrature/sum.hpp"

namespace pilab::cuda_pi {

// The sum of the integrand over the nodes. It returns when that sum is on the host.
using KernelFunction = Sum(const Nodes& nodes, Launcher& launcher);

#ifdef __CUDACC__
__device__ inline std::int64_t thread_in_grid() {
  return std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}
__device__ inline std::int64_t threads_in_grid() { return std::int64_t{gridDim.x} * blockDim.x; }
#endif

}  // namespace pilab::cuda_pi
