// A reduction is limited by memory, so the aim is to keep many wide loads in flight.
//
// Only as many blocks start as the device runs at once. Each thread strides over the vector, 16
// bytes to a load and four loads at a time, and keeps its result in registers. The tree then runs
// once a block and not once every 512 elements, and the last block to finish merges the blocks'
// results, which saves a second launch.
#include <algorithm>

#include "vector_reduce/cuda/kernels.hpp"

namespace pilab::vector_reduce {

constexpr int kWarp = 32;
constexpr int kLoadsInFlight = 4;

// A shuffle reads another lane's register. Lane 0 gets the result.
__device__ inline Summary merge_warp(Summary own) {
  constexpr unsigned kAllLanes = 0xFFFFFFFF;
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    own = merge(own, {__shfl_down_sync(kAllLanes, own.sum, distance),
                      __shfl_down_sync(kAllLanes, own.minimum, distance),
                      __shfl_down_sync(kAllLanes, own.maximum, distance)});
  }
  return own;
}

// Thread 0 gets the result.
__device__ inline Summary merge_block(Summary own) {
  __shared__ Summary of_warp[kBlock / kWarp];
  own = merge_warp(own);
  if (threadIdx.x % kWarp == 0) of_warp[threadIdx.x / kWarp] = own;
  __syncthreads();
  return merge_warp(threadIdx.x < kBlock / kWarp ? of_warp[threadIdx.x] : no_elements());
}

__device__ inline Summary merge_four(Summary own, int4 four) {
  return merge(merge(own, merge(summary_of(four.x), summary_of(four.y))),
               merge(summary_of(four.z), summary_of(four.w)));
}

__device__ inline Summary reduce_own_share(const std::int32_t* values, std::int64_t length) {
  const auto* fours = reinterpret_cast<const int4*>(values);
  const std::int64_t count = length / 4;
  const std::int64_t thread = std::int64_t{blockIdx.x} * kBlock + threadIdx.x;
  const std::int64_t stride = std::int64_t{gridDim.x} * kBlock;
  Summary own = thread < length % 4 ? summary_of(values[4 * count + thread]) : no_elements();
  std::int64_t i = thread;
  for (; i + (kLoadsInFlight - 1) * stride < count; i += kLoadsInFlight * stride) {
    int4 loaded[kLoadsInFlight];
    for (int k = 0; k < kLoadsInFlight; ++k) loaded[k] = __ldg(fours + i + k * stride);
    for (const int4 four : loaded) own = merge_four(own, four);
  }
  for (; i < count; i += stride) own = merge_four(own, __ldg(fours + i));
  return own;
}

__global__ void __launch_bounds__(kBlock)
    reduce_all(const std::int32_t* values, std::int64_t length, volatile Summary* of_block,
               unsigned* blocks_done, Summary* answer) {
  Summary own = merge_block(reduce_own_share(values, length));
  bool last = false;
  if (threadIdx.x == 0) {
    volatile Summary& slot = of_block[blockIdx.x];
    slot.sum = own.sum;
    slot.minimum = own.minimum;
    slot.maximum = own.maximum;
    __threadfence();  // The result must be visible before the count says so.
    last = atomicInc(blocks_done, gridDim.x - 1) == gridDim.x - 1;  // The last wraps it to zero.
    __threadfence();
  }
  if (!__syncthreads_or(last)) return;
  own = no_elements();
  for (unsigned block = threadIdx.x; block < gridDim.x; block += kBlock) {
    own = merge(own, {of_block[block].sum, of_block[block].minimum, of_block[block].maximum});
  }
  own = merge_block(own);
  if (threadIdx.x == 0) *answer = own;
}

int tuned_resident_blocks() {
  int each = 0;
  PILAB_CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, reduce_all, kBlock, 0));
  return each * cuda::attribute(cudaDevAttrMultiProcessorCount);
}

Summary tuned(DeviceMemory& memory, std::int64_t length) {
  const auto blocks = static_cast<unsigned>(std::clamp<std::int64_t>(
      blocks_for(length / (4 * kLoadsInFlight)), 1, memory.resident_blocks));
  reduce_all<<<blocks, kBlock>>>(memory.values.get(), length, memory.scratch.get(),
                                 memory.blocks_done.get(), memory.answer.get());
  PILAB_CUDA_CHECK(cudaGetLastError());
  return memory.take_answer();
}

}  // namespace pilab::vector_reduce
