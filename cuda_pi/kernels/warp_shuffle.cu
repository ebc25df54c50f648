// The block's sums are folded by warp shuffles (block_sum.cuh), which need one barrier where the
// tree needs one for each level.
//
// Expect it to match "shared-tree" at large N, where the fold is a tiny part of the work: making
// that part faster cannot help. Any gain shows at small N.
#include "cuda_pi/block_sum.cuh"
#include "cuda_pi/kernel.hpp"

namespace pilab::cuda_pi {

template <class F>
__global__ void sum_by_shuffles(F f, Nodes nodes, double* block_sums) {
  double own = 0;
  for (auto i = nodes.first + thread_in_grid(); i < nodes.last; i += threads_in_grid()) {
    own += f(nodes.x(i));
  }
  const double sum = block_sum(own);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sum;
}

Sum warp_shuffle(const Nodes& nodes, Launcher& launcher) {
  return with_integrand(nodes, [&](auto f) {
    const auto kernel = sum_by_shuffles<decltype(f)>;
    const Shape shape = launcher.shape_for(kernel);
    launcher.launch(kernel, shape, f, nodes, launcher.workspace.doubles(shape.grid));
    return launcher.workspace.add_on_host(shape.grid);
  });
}

}  // namespace pilab::cuda_pi
