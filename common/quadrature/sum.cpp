#include "quadrature/sum.hpp"

#include "quadrature/integrands.hpp"

namespace pilab {

double pi_from(const Sum& sum, const Problem& problem) {
  long double total = sum.value();
  if (problem.rule == Rule::kTrapezoid) {
    // The ends weigh a half each. The kernel gave x = 0 a whole weight and x = 1 none.
    total += with_integrand(Nodes(problem), [](auto f) -> double { return (f(1) - f(0)) / 2; });
  }
  return static_cast<double>(4 * total / problem.intervals);
}

}  // namespace pilab
