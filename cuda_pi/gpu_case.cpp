#include "cuda_pi/gpu_case.hpp"

#include "cuda_pi/kernels.hpp"
#include "lab/estimate.hpp"
#include "quadrature/gpu_work.hpp"

namespace pilab::cuda_pi {

Case gpu_case(Record parameters, Workspace& workspace) {
  const std::string name = parameters.text("kernel");
  const auto launcher = std::make_shared<Launcher>(
      workspace, Shape{parameters.integer_or("block", 0), parameters.integer_or("grid", 0)});
  const auto sum = [launcher, kernel = kernels().function(name)](const Nodes& nodes) {
    const Sum part = kernel(nodes, *launcher);
    // The kernel time is that of a sample's first estimate. Its repeats run undisturbed.
    if (nodes.last == nodes.problem.intervals) launcher->set_timing(false);
    return part;
  };
  Case gpu =
      estimate_case(std::move(parameters), kernels().info(name).bound, sum, Slicer(kLongestLaunch));
  gpu.prepare = [launcher] {
    launcher->take_kernel_seconds();  // The warm-up's.
    launcher->set_timing(true);
  };
  gpu.inspect = [launcher, check = gpu.inspect](Record& result) {
    check(result);
    result.append("kernel_seconds", launcher->take_kernel_seconds());
    if (const Shape shape = launcher->used(); shape.block > 0) {
      result.set("block", shape.block)
          .set("grid", shape.grid)
          .set("occupancy", launcher->occupancy());
    }
  };
  return gpu;
}

}  // namespace pilab::cuda_pi
