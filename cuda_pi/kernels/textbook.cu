// The original lab's design: a thread for each node writes its value to global memory, and the
// host copies them all back and adds them up.
//
// Expect a short kernel time and a long total, near that of one CPU thread. Eight bytes a node
// cross the bus, and the host still does every addition.
#include "cuda_pi/kernel.hpp"

namespace pilab::cuda_pi {

template <class F>
__global__ void write_heights(F f, Nodes nodes, double* heights) {
  const std::int64_t i = thread_in_grid();
  if (i < nodes.count()) heights[i] = f(nodes.x(nodes.first + i));
}

Sum textbook(const Nodes& all, Launcher& launcher) {
  constexpr std::int64_t kSlice = 1 << 22;  // 32 MB at a time, so that any N fits.
  return with_integrand(all, [&](auto f) {
    const auto kernel = write_heights<decltype(f)>;
    Shape shape = launcher.shape_for(kernel);
    double sum = 0;
    for (std::int64_t first = all.first; first < all.last; first += kSlice) {
      const Nodes nodes = all.part(first, std::min(first + kSlice, all.last));
      shape.grid = (nodes.count() + shape.block - 1) / shape.block;
      launcher.launch(kernel, shape, f, nodes, launcher.workspace.doubles(nodes.count()));
      sum += launcher.workspace.add_on_host(nodes.count());
    }
    return sum;
  });
}

}  // namespace pilab::cuda_pi
