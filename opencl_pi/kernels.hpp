#pragma once

#include "lab/kernel_table.hpp"
#include "opencl_pi/launcher.hpp"

namespace pilab::opencl_pi {

// The host's side of a kernel: it passes the arguments, and adds up what the work-groups return.
using KernelFunction = Sum(const Nodes& nodes, Launcher& launcher);

const KernelTable<KernelFunction>& kernels();

// The OpenCL C files, as they were when the program was built.
const EmbeddedFiles& kernel_sources();

}  // namespace pilab::opencl_pi
