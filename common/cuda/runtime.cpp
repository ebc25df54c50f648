#include "cuda/runtime.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"

namespace pilab::cuda {

void throw_error(cudaError_t error, const char* call) {
  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction ||
      error == cudaErrorUnsupportedPtxVersion) {
    throw DeviceError(fmt::format(
        "this build has no code for this card; rebuild with -DCMAKE_CUDA_ARCHITECTURES={}{} (below "
        "75, with CUDA 12)",
        attribute(cudaDevAttrComputeCapabilityMajor),
        attribute(cudaDevAttrComputeCapabilityMinor)));
  }
  throw std::runtime_error(fmt::format("{} failed: {}", call, cudaGetErrorString(error)));
}

int attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 0;
  PILAB_CUDA_CHECK(cudaGetDevice(&device));
  PILAB_CUDA_CHECK(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

Stopwatch::Event Stopwatch::new_event() {
  cudaEvent_t event = nullptr;
  PILAB_CUDA_CHECK(cudaEventCreate(&event));
  return {event, cudaEventDestroy};
}

double Stopwatch::seconds() const {
  float milliseconds = 0;
  PILAB_CUDA_CHECK(cudaEventSynchronize(stop_.get()));
  PILAB_CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
  return milliseconds / 1e3;
}

}  // namespace pilab::cuda
