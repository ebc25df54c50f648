// Launches the kernel of one case: chooses its shape, checks it, times it and notes what was used.
#pragma once

#include <algorithm>
#include <cstdint>

#include "cuda/runtime.hpp"
#include "cuda_pi/workspace.hpp"
#include "quadrature/gpu_work.hpp"

namespace pilab::cuda_pi {

class Launcher {
 public:
  Launcher(Workspace& memory, Shape asked) : workspace(memory), asked_(asked) {}

  // The shape asked for, by default with as many blocks as the device can run at once.
  template <class... Parameters>
  Shape shape_for(void (*kernel)(Parameters...), std::int64_t default_block = 256,
                  std::int64_t useful_blocks = INT64_MAX) {
    const std::int64_t block = asked_.block > 0 ? asked_.block : default_block;
    if (resident_blocks_ == 0) find_resident_blocks(reinterpret_cast<const void*>(kernel), block);
    return {block, asked_.grid > 0 ? asked_.grid : std::min(resident_blocks_, useful_blocks)};
  }

  // kernel<<<grid, block>>>(arguments...)
  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), Shape shape,
              std::common_type_t<Parameters>... arguments) {
    void* pointers[] = {&arguments...};
    timed([&] {
      PILAB_CUDA_CHECK(cudaLaunchKernel(reinterpret_cast<const void*>(kernel),
                                        static_cast<unsigned>(shape.grid),
                                        static_cast<unsigned>(shape.block), pointers, 0, nullptr));
    });
    used_ = {shape.block, std::max(used_.grid, shape.grid)};
  }

  // For a library that launches kernels itself.
  template <class Launch>
  void timed(Launch launch_kernels) {
    if (!timing_) return launch_kernels();
    collect_time();
    stopwatch_.start();
    launch_kernels();
    stopwatch_.stop();
    uncollected_ = true;
  }

  // Timing a launch makes the call some microseconds longer, so it is turned on only when wanted.
  void set_timing(bool on) { timing_ = on; }
  // Between its two events an idle device also waits for the host to launch, which would swamp a
  // short kernel. This forgets the time so far, and stalls the device until the next launch, which
  // it times, has been queued.
  void time_afresh();
  // The device's time in the launches timed since the last call.
  double take_kernel_seconds();

  Shape used() const { return used_; }
  // The share of the device's warp slots that the launches filled.
  double occupancy() const;

  Workspace& workspace;

 private:
  void find_resident_blocks(const void* kernel, std::int64_t block);
  void collect_time();

  Shape asked_;
  Shape used_;
  std::int64_t resident_blocks_ = 0;
  cuda::Stopwatch stopwatch_;
  bool timing_ = false;
  bool uncollected_ = false;
  double kernel_seconds_ = 0;
};

}  // namespace pilab::cuda_pi
