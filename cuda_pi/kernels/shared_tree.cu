// Reduce on the device. Each thread adds up its own nodes, and the block then folds those sums in
// shared memory, half onto half, so that one number a block goes to the host.
//
// Expect it to be a thousand times "textbook": the bus is out of the picture, and the square roots
// set the pace.
#include "cuda_pi/kernel.hpp"

namespace pilab::cuda_pi {

template <class F>
__global__ void sum_by_tree(F f, Nodes nodes, double* block_sums) {
  __shared__ double sums[1024];
  double own = 0;
  for (auto i = nodes.first + thread_in_grid(); i < nodes.last; i += threads_in_grid()) {
    own += f(nodes.x(i));
  }
  sums[threadIdx.x] = own;
  for (unsigned left = blockDim.x; left > 1;) {
    const unsigned kept = (left + 1) / 2;  // Rounded up, so that any block size works.
    __syncthreads();
    if (threadIdx.x + kept < left) sums[threadIdx.x] += sums[threadIdx.x + kept];
    left = kept;
  }
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sums[0];
}

Sum shared_tree(const Nodes& nodes, Launcher& launcher) {
  return with_integrand(nodes, [&](auto f) {
    const auto kernel = sum_by_tree<decltype(f)>;
    const Shape shape = launcher.shape_for(kernel);
    launcher.launch(kernel, shape, f, nodes, launcher.workspace.doubles(shape.grid));
    return launcher.workspace.add_on_host(shape.grid);
  });
}

}  // namespace pilab::cuda_pi
