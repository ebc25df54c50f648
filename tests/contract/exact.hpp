// Values that owe nothing to the code under test.
#pragma once

#include <vector>

#include "quadrature/problem.hpp"

namespace pilab {

struct ExactSum {
  Problem problem;
  long double pi;
};

// exact_sums.csv: each rule's exact value to 25 places, at sizes up to 1e12.
const std::vector<ExactSum>& exact_sums();

// Node by node, from exact integer numerators, in extended precision and 128-bit fixed point.
long double direct_sum(const Nodes& nodes);
long double direct_pi(const Problem& problem);

}  // namespace pilab
