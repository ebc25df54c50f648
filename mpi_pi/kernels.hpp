#pragma once

#include "lab/kernel_table.hpp"
#include "mpi_pi/kernel.hpp"

namespace pilab::mpi_pi {

const KernelTable<KernelFunction>& kernels();

}  // namespace pilab::mpi_pi
