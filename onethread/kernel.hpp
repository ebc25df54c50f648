// All that a kernel of onethread needs to include.
#pragma once

#include "quadrature/integrands.hpp"
#include "quadrature/sum.hpp"

namespace pilab::onethread {

// The sum of the integrand over the nodes.
using KernelFunction = Sum(const Nodes& nodes);

}  // namespace pilab::onethread
