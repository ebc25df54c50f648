#pragma once

#include "lab/kernel_table.hpp"
#include "multithread/kernel.hpp"

namespace pilab::multithread {

const KernelTable<KernelFunction>& kernels();

}  // namespace pilab::multithread
