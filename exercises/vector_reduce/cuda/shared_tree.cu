// The course's kernel: a block of 512 threads loads 512 elements into shared memory, and halves
// them nine times. The blocks' results are reduced the same way, until one is left. Expect a small
// part of the memory's speed: each thread reads four bytes and then waits at ten barriers.
#include "vector_reduce/cuda/kernels.hpp"

namespace pilab::vector_reduce {

template <class Element>
__global__ void reduce_blocks(const Element* elements, std::int64_t length, Summary* of_block) {
  __shared__ Summary tree[kBlock];
  const unsigned own = threadIdx.x;
  const std::int64_t i = std::int64_t{blockIdx.x} * kBlock + own;
  tree[own] = i < length ? summary_of(elements[i]) : no_elements();
  __syncthreads();
  for (unsigned half = kBlock / 2; half > 0; half /= 2) {
    if (own < half) tree[own] = merge(tree[own], tree[own + half]);
    __syncthreads();
  }
  if (own == 0) of_block[blockIdx.x] = tree[0];
}

template <class Element>
void launch_passes(const Element* elements, std::int64_t length, Summary* scratch,
                   Summary* answer) {
  const auto blocks = static_cast<unsigned>(blocks_for(length));
  reduce_blocks<<<blocks, kBlock>>>(elements, length, blocks == 1 ? answer : scratch);
  PILAB_CUDA_CHECK(cudaGetLastError());
  if (blocks > 1) launch_passes<Summary>(scratch, blocks, scratch + blocks, answer);
}

Summary shared_tree(DeviceMemory& memory, std::int64_t length) {
  launch_passes(memory.values.get(), length, memory.scratch.get(), memory.answer.get());
  return memory.take_answer();
}

}  // namespace pilab::vector_reduce
