#pragma once

#include "cuda_pi/kernel.hpp"
#include "lab/kernel_table.hpp"

namespace pilab::cuda_pi {

const KernelTable<KernelFunction>& kernels();

}  // namespace pilab::cuda_pi
