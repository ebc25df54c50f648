// Cheaper square roots (gpu_arithmetic.h), and an answer that comes back without a copy.
//
// A library square root in double is a dozen operations, to be right in the last bit. A sum needs
// less: refining the hardware's estimate and adding it take four. Sums leave the thread as
// integers, so any launch shape gives the same bits.
#include "cuda_pi/block_sum.cuh"
#include "cuda_pi/kernel.hpp"
#include "quadrature/gpu_work.hpp"

namespace pilab::cuda_pi {

// CUDA C++ has no name for these instructions. For a double they give about 20 bits.
#define PILAB_ESTIMATE(name, Real, instruction, constraint)                 \
  __device__ inline Real name(Real a) {                                     \
    Real estimate;                                                          \
    asm(instruction " %0, %1;" : "=" constraint(estimate) : constraint(a)); \
    return estimate;                                                        \
  }
PILAB_ESTIMATE(estimate_rsqrt, double, "rsqrt.approx.ftz.f64", "d")
PILAB_ESTIMATE(estimate_rsqrt, float, "rsqrt.approx.ftz.f32", "f")
PILAB_ESTIMATE(estimate_reciprocal, double, "rcp.approx.ftz.f64", "d")
PILAB_ESTIMATE(estimate_reciprocal, float, "rcp.approx.ftz.f32", "f")

template <class F>
struct Arithmetic {
  using Real = typename F::Real;
  using Index = std::int64_t;
  using Fixed = Word;
  static constexpr bool kCircle = std::is_same_v<F, Circle<Real>>;
#define DEVICE_FUNCTION static __device__ __forceinline__
#include "quadrature/gpu_arithmetic.h"
};

// A counter's top 16 bits count the blocks that have added to it. So the addition itself tells the
// last block that it is last, and that block posts the total to the host.
constexpr Word kOneBlock = Word{1} << 48;

__device__ inline void post_if_last(Word before, Word part, Mailbox mailbox, int slot) {
  if (before / kOneBlock != gridDim.x - 1) return;
  mailbox.slots[slot] = before + part;
  mailbox.counters[slot] = 0;
}

constexpr int kLargestBlock = 1024;

template <class F>
__global__ void __launch_bounds__(kLargestBlock, 1)
    sum_runs(GpuWork<typename F::Real> work, Mailbox mailbox) {
  const auto own = Arithmetic<F>::sum_for_thread(
      work.n, work.first, work.runs, work.runs_each, work.singles, work.singles_each, work.scale,
      work.scale_rest, blockIdx.x, threadIdx.x, blockDim.x);
  const Word low = block_sum(own.low);
  const Word high = block_sum(own.high);
  if (threadIdx.x != 0) return;
  // 32 bits to a counter leave room for the carries of 2^16 blocks.
  const Word pieces[] = {low & 0xFFFFFFFF, low >> 32, high & 0xFFFFFFFF, high >> 32};
  Word before[Mailbox::kSize];
  for (int i = 0; i < Mailbox::kSize; ++i)
    before[i] = atomicAdd(&mailbox.counters[i], pieces[i] + kOneBlock);
  for (int i = 0; i < Mailbox::kSize; ++i)
    post_if_last(before[i], pieces[i] + kOneBlock, mailbox, i);
}

Sum tuned(const Nodes& nodes, Launcher& launcher) {
  return with_integrand(nodes, [&](auto f) {
    const auto kernel = sum_runs<decltype(f)>;
    GpuWork<typename decltype(f)::Real> work(nodes);
    const Shape shape = launcher.shape_for(kernel, kLargestBlock, work.useful_groups());
    work.share_among(shape.grid);
    launcher.launch(kernel, shape, work, launcher.workspace.mailbox());
    auto pieces = launcher.workspace.wait_for_mail();
    for (Word& piece : pieces) piece %= kOneBlock;
    return sum_of_limbs(pieces[0] + (pieces[1] << 32), pieces[2] + (pieces[3] << 32));
  });
}

}  // namespace pilab::cuda_pi
