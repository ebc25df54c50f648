// Checked calls and owned handles for the CUDA runtime. This header is C++17, for .cu files.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>

// Throws with the text of the call that failed.
#define PILAB_CUDA_CHECK(call) ::pilab::cuda::check((call), #call)

namespace pilab::cuda {

[[noreturn]] void throw_error(cudaError_t error, const char* call);

inline void check(cudaError_t error, const char* call) {
  if (error != cudaSuccess) throw_error(error, call);
}

// Of the current device.
int attribute(cudaDeviceAttr which);

template <class T>
using Array = std::unique_ptr<T[], cudaError_t (*)(void*)>;

template <class T>
Array<T> device_array(std::size_t count) {
  void* memory = nullptr;
  PILAB_CUDA_CHECK(cudaMalloc(&memory, count * sizeof(T)));
  return {static_cast<T*>(memory), cudaFree};
}

// Host memory that never moves, so the device can copy from it, or write to it, by itself.
template <class T>
Array<T> pinned_array(std::size_t count) {
  void* memory = nullptr;
  PILAB_CUDA_CHECK(cudaHostAlloc(&memory, count * sizeof(T), cudaHostAllocMapped));
  return {static_cast<T*>(memory), cudaFreeHost};
}

// Times work on the default stream by the device's own clock.
class Stopwatch {
 public:
  void start() { PILAB_CUDA_CHECK(cudaEventRecord(start_.get())); }
  void stop() { PILAB_CUDA_CHECK(cudaEventRecord(stop_.get())); }
  // Waits until the work before stop() is done.
  double seconds() const;

 private:
  using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;
  static Event new_event();

  Event start_ = new_event();
  Event stop_ = new_event();
};

}  // namespace pilab::cuda
