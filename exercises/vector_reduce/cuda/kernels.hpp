// The CUDA kernels, and the memory that they use. This header is C++17, for .cu files.
#pragma once

#include "cuda/runtime.hpp"
#include "vector_reduce/summary.hpp"

namespace pilab::vector_reduce {

constexpr int kBlock = 512;

constexpr std::int64_t blocks_for(std::int64_t threads) { return (threads + kBlock - 1) / kBlock; }

// It is kept from call to call, so that no sample times an allocation.
struct DeviceMemory {
  // Throws DoesNotFit before it allocates.
  explicit DeviceMemory(std::int64_t longest);

  // Waits for the device.
  Summary take_answer();

  int resident_blocks;
  std::size_t scratch_bytes;
  cuda::Array<std::int32_t> values;
  cuda::Array<Summary> scratch;                                         // The blocks' results.
  cuda::Array<unsigned> blocks_done = cuda::device_array<unsigned>(1);  // Zero between launches.
  cuda::Array<Summary> answer = cuda::pinned_array<Summary>(1);  // The device writes it directly.
};

// Each reduces the first `length` values.
Summary shared_tree(DeviceMemory& memory, std::int64_t length);
Summary tuned(DeviceMemory& memory, std::int64_t length);
Summary cub_sum(DeviceMemory& memory, std::int64_t length);

// How many blocks of the tuned kernel the device runs at once.
int tuned_resident_blocks();
std::size_t cub_scratch_bytes(std::int64_t length);

}  // namespace pilab::vector_reduce
