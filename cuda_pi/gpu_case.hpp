#pragma once

#include "cuda_pi/workspace.hpp"
#include "timing/runner.hpp"

namespace pilab::cuda_pi {

// Runs the kernel that `parameters` names on the current device, and records its launches.
Case gpu_case(Record parameters, Workspace& workspace);

}  // namespace pilab::cuda_pi
