// Finds and opens OpenCL devices.
#pragma once

#include <CL/opencl.hpp>
#include <vector>

#include "results/record.hpp"
#include "tables/table.hpp"

namespace pilab::opencl {

// Those of every platform, as --device counts them: GPUs first, and cards before built-in ones.
// At least one. Otherwise throws DeviceError, saying what to install.
std::vector<cl::Device> all_devices();

bool has_double(const cl::Device& device);

// A device's entry for the results file.
Record describe_device(const cl::Device& device, std::int64_t index);

// What --list-devices prints.
Table device_listing();

struct OpenDevice {
  // A queue runs its commands in order, and their events carry times.
  cl::CommandQueue new_queue() const { return {context, device, CL_QUEUE_PROFILING_ENABLE}; }

  cl::Device device;
  cl::Context context;
  Record record;  // describe_device(), with the time that opening took as "startup_seconds".
};

OpenDevice open_device(std::int64_t index);

// OpenCL limits one buffer, often to a quarter of the device's memory.
std::int64_t largest_buffer_bytes(const OpenDevice& open);

// A CPU, or a GPU built into one: its buffers take the host's memory.
bool shares_host_memory(const OpenDevice& open);

// For kernels to read. On a CPU device it is allocated at once, so that a lack of memory is an
// error: PoCL would otherwise allocate at the first use, and abort if it cannot.
cl::Buffer input_buffer(const OpenDevice& open, std::size_t bytes);

}  // namespace pilab::opencl
