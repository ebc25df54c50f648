#include "opencl/device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/errors.hpp"
#include "tables/columns.hpp"
#include "timing/runner.hpp"

namespace pilab::opencl {
namespace {

std::vector<cl::Platform> all_platforms() {
  // The Khronos loader cuts this list at its colons in place, so that a program that we start
  // would see only the first driver. Hence the copy.
  const char* drivers = std::getenv("OCL_ICD_FILENAMES");
  const std::string copy = drivers == nullptr ? "" : drivers;
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) throw;
  }
  if (drivers != nullptr) setenv("OCL_ICD_FILENAMES", copy.c_str(), 1);
  return platforms;
}

// A driver that is installed without its card has no devices, which older bindings throw for.
std::vector<cl::Device> devices_of(const cl::Platform& platform) {
  std::vector<cl::Device> devices;
  try {
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  } catch (const cl::Error& error) {
    if (error.err() != CL_DEVICE_NOT_FOUND) throw;
  }
  return devices;
}

std::string type_of(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "accelerator";
}

// Lower is better. A GPU that shares the host's memory is built into the processor.
int preference(const cl::Device& device) {
  const std::string type = type_of(device);
  if (type == "gpu") return device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE ? 1 : 0;
  return type == "cpu" ? 3 : 2;
}

}  // namespace

std::vector<cl::Device> all_devices() {
  const std::vector<cl::Platform> platforms = all_platforms();
  std::vector<cl::Device> devices;
  for (const cl::Platform& platform : platforms) {
    for (const cl::Device& device : devices_of(platform)) devices.push_back(device);
  }
  if (devices.empty()) {
    throw DeviceError(fmt::format(
        "{}; install your GPU's driver (nvidia-opencl-icd, mesa-opencl-icd for AMD, "
        "intel-opencl-icd), or pocl-opencl-icd to run on the CPU",
        platforms.empty() ? "no OpenCL platform is installed" : "no OpenCL platform has a device"));
  }
  std::stable_sort(devices.begin(), devices.end(), [](const cl::Device& a, const cl::Device& b) {
    return preference(a) < preference(b);
  });
  return devices;
}

bool has_double(const cl::Device& device) {
  return contains(split(device.getInfo<CL_DEVICE_EXTENSIONS>(), ' '), "cl_khr_fp64");
}

Record describe_device(const cl::Device& device, std::int64_t index) {
  // "OpenCL 3.0", and then whatever the vendor likes.
  Names version = split(device.getInfo<CL_DEVICE_VERSION>(), ' ');
  version.resize(2);
  return {
      {"name", device.getInfo<CL_DEVICE_NAME>()},
      {"api", join(version, " ")},
      {"type", type_of(device)},
      {"device", index},
      {"platform", cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>()},
      {"driver", device.getInfo<CL_DRIVER_VERSION>()},
      {"multiprocessors", std::int64_t{device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()}},
      {"largest_block", static_cast<std::int64_t>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>())},
      {"memory_bytes", static_cast<std::int64_t>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>())},
      {"has_double", has_double(device)}};
}

Table device_listing() {
  Records rows;
  for (const cl::Device& device : all_devices()) {
    rows.push_back(
        describe_device(device, std::ssize(rows)).set("double", has_double(device) ? "yes" : "no"));
  }
  Table table = tabulate("OpenCL devices",
                         {count_column("device"), word_column("name"), word_column("type"),
                          word_column("platform"), count_column("multiprocessors", "compute units"),
                          count_column("largest_block", "largest block"), word_column("double")},
                         rows);
  table.notes.emplace_back("Device 0 is used unless --device names another.");
  return table;
}

OpenDevice open_device(std::int64_t index) {
  const Seconds start = wall_clock();
  const std::vector<cl::Device> devices = all_devices();
  if (index >= std::ssize(devices)) {
    throw DeviceError(fmt::format("there is no OpenCL device {}; --device may be from 0 to {}",
                                  index, devices.size() - 1));
  }
  const cl::Device& device = devices[static_cast<std::size_t>(index)];
  OpenDevice open{device, cl::Context(device), describe_device(device, index)};
  open.record.set("startup_seconds", (wall_clock() - start).count());
  return open;
}

std::int64_t largest_buffer_bytes(const OpenDevice& open) {
  return static_cast<std::int64_t>(open.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
}

bool shares_host_memory(const OpenDevice& open) {
  return open.device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE;
}

cl::Buffer input_buffer(const OpenDevice& open, std::size_t bytes) {
  cl_mem_flags flags = CL_MEM_READ_ONLY;
  if (type_of(open.device) == "cpu") flags |= CL_MEM_ALLOC_HOST_PTR;
  return {open.context, flags, bytes};
}

}  // namespace pilab::opencl
