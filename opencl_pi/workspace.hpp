// What all the cases share on the device: its queue, the compiled kernels, a buffer for answers.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "base/embedded.hpp"
#include "opencl/pinned.hpp"
#include "quadrature/problem.hpp"

namespace pilab::opencl_pi {

class Workspace {
 public:
  // The most that a work-group may leave in `group_sums`.
  static constexpr std::size_t kMostBytesEach = sizeof(cl_ulong2);

  Workspace(opencl::OpenDevice open, const EmbeddedFiles& sources);

  // The function sum_nodes of that kernel's file, compiled at its first use for this integrand and
  // precision. Throws DeviceError for double on a device that has none.
  cl::Kernel& compiled(const std::string& kernel, const Problem& problem);

  const opencl::OpenDevice device;
  const cl::CommandQueue queue;
  const cl::Buffer group_sums;
  const opencl::Pinned<std::byte> group_sums_on_host;

 private:
  const EmbeddedFiles& sources_;
  std::map<std::tuple<std::string, Integrand, Precision>, cl::Kernel> compiled_;
};

}  // namespace pilab::opencl_pi
