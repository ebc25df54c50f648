// Compiling, timing and errors. The Khronos bindings already own their handles and throw.
#pragma once

#include <CL/opencl.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "opencl/device.hpp"
#include "timing/runner.hpp"

namespace pilab::opencl {

struct SourceFile {
  std::string name;  // For the compiler's messages.
  std::string_view text;
};

// Compiles the files as one, in their order. A failure throws with the compiler's log.
cl::Program build_program(const OpenDevice& device, const std::vector<SourceFile>& files,
                          const std::string& options = "");

// The most work-items that a work-group of this kernel may have.
std::int64_t largest_block(const OpenDevice& device, const cl::Kernel& kernel);

// How long a finished command ran, by the device's own clock.
Seconds duration_of(const cl::Event& event);

// A cl::Error names only the call. This throws one of ours, with the cause and the remedy.
[[noreturn]] void throw_explained(const cl::Error& error);

// Goes around whatever uses OpenCL: usually a program's whole body.
template <class Body>
auto explaining_errors(Body body) {
  try {
    return body();
  } catch (const cl::Error& error) {
    throw_explained(error);
  }
}

}  // namespace pilab::opencl
