#pragma once

#include "lab/kernel_table.hpp"
#include "multithread/kernel.hpp"

namespace pilab::multithread {

const KernelTable<KernelFunction>& kernels();

// mpi_pi runs this one on each rank's share.
KernelFunction tuned;

}  // namespace pilab::multithread
