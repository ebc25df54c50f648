#pragma once

#include "lab/kernel_table.hpp"
#include "onethread/kernel.hpp"

namespace pilab::onethread {

const KernelTable<KernelFunction>& kernels();

// multithread runs these two on each thread's share.
KernelFunction compensated, tuned;

}  // namespace pilab::onethread
