#include <memory>
#include <numeric>

#include "base/errors.hpp"
#include "cuda/device.hpp"
#include "cuda/runtime.hpp"
#include "device_info/cuda/chains.hpp"
#include "device_info_backends.hpp"
#include "device_info_embedded.hpp"

namespace pilab::device_info {
namespace {

Record open_and_describe(int index) {
  using cuda::attribute;
  Record device = cuda::open_device(index);
  for (const auto& [field, which] :
       {std::pair{"warp", cudaDevAttrWarpSize},
        {"largest_block", cudaDevAttrMaxThreadsPerBlock},
        {"multiprocessor_threads", cudaDevAttrMaxThreadsPerMultiProcessor},
        {"registers", cudaDevAttrMaxRegistersPerBlock},
        {"shared_bytes", cudaDevAttrMaxSharedMemoryPerBlock},
        {"constant_bytes", cudaDevAttrTotalConstantMemory},
        {"l2_bytes", cudaDevAttrL2CacheSize},
        {"memory_bus_bits", cudaDevAttrGlobalMemoryBusWidth}}) {
    if (attribute(which) > 0) device.set(field, attribute(which));
  }
  for (const auto& [field, kilohertz] : {std::pair{"clock_mhz", cudaDevAttrClockRate},
                                         {"memory_clock_mhz", cudaDevAttrMemoryClockRate}}) {
    if (attribute(kilohertz) > 0) device.set(field, attribute(kilohertz) / 1000);
  }
  return device
      .set("block_limits",
           Integers{attribute(cudaDevAttrMaxBlockDimX), attribute(cudaDevAttrMaxBlockDimY),
                    attribute(cudaDevAttrMaxBlockDimZ)})
      .set("grid_limits",
           Integers{attribute(cudaDevAttrMaxGridDimX), attribute(cudaDevAttrMaxGridDimY),
                    attribute(cudaDevAttrMaxGridDimZ)});
}

template <class Real>
Chains cuda_chains(const Record& device) {
  const auto index = static_cast<int>(device.integer("device"));
  const auto blocks = static_cast<int>(device.integer("multiprocessors") *
                                       device.integer("multiprocessor_threads") / kCudaBlock);
  const std::int64_t count = std::int64_t{blocks} * kCudaBlock * kCudaChainsEach;
  const std::shared_ptr<Real[]> growth = cuda::device_array<Real>(count);
  const auto run = [=](int steps) {
    PILAB_CUDA_CHECK(cudaSetDevice(index));
    launch_chains(blocks, steps, growth.get());
    PILAB_CUDA_CHECK(cudaDeviceSynchronize());
  };
  run(1);  // Finds out now whether this build has code for the card.
  return {count, run, [=] {
            std::vector<Real> copy(count);
            PILAB_CUDA_CHECK(cudaMemcpy(copy.data(), growth.get(), count * sizeof(Real),
                                        cudaMemcpyDeviceToHost));
            return std::accumulate(copy.begin(), copy.end(), 0.0);
          }};
}

}  // namespace

void add_cuda(Job& job) {
  Experiment& experiment = job.experiment;
  // Every card is described first, so that one which this build cannot run on is still shown.
  Records devices;
  for (int index = 0; index < cuda::device_count(); ++index) {
    add_device(experiment.file, "cuda", open_and_describe(index));
    devices.push_back(experiment.file.devices.back());
  }
  for (const Record& device : devices) {
    PILAB_CUDA_CHECK(cudaSetDevice(static_cast<int>(device.integer("device"))));
    Record parameters = device.only({"backend", "device"}).set("kernel", "cuda-chains");
    experiment.cases.push_back(
        peak_case(parameters.set("precision", "float"), cuda_chains<float>(device)));
    experiment.cases.push_back(
        peak_case(parameters.set("precision", "double"), cuda_chains<double>(device)));
    add_kernel(experiment.file, "cuda-chains",
               "multiply-adds in registers, on every multiprocessor", embedded_files(),
               "chains.cu");
  }
}

}  // namespace pilab::device_info
