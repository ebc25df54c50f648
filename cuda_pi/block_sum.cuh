// Adds a value from every thread of a block, and gives the total to thread 0. A shuffle reads
// another lane's register, so a warp's 32 values take five steps and no memory.
#pragma once

namespace pilab::cuda_pi {

constexpr unsigned kWarp = 32;

// For the first `lanes` lanes of a warp, since the last warp of an odd block is not full.
template <class T>
__device__ T warp_sum(T value, unsigned lanes) {
  const unsigned mask = 0xFFFFFFFF >> (kWarp - lanes);
  for (unsigned distance = kWarp / 2; distance > 0; distance /= 2) {
    const T other = __shfl_down_sync(mask, value, distance);
    if (threadIdx.x % kWarp + distance < lanes) value += other;
  }
  return value;
}

template <class T>
__device__ T block_sum(T value) {
  __shared__ T of_warp[kWarp];
  const unsigned warp = threadIdx.x / kWarp;
  const unsigned warps = (blockDim.x + kWarp - 1) / kWarp;
  value = warp_sum(value, min(kWarp, blockDim.x - warp * kWarp));
  __syncthreads();  // An earlier call may still be reading of_warp.
  if (threadIdx.x % kWarp == 0) of_warp[warp] = value;
  __syncthreads();
  return threadIdx.x < warps ? warp_sum(of_warp[threadIdx.x], warps) : T{};
}

}  // namespace pilab::cuda_pi
