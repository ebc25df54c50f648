// Kahan summation: work out what each addition rounded away, and give it back in the next.
//
// Expect every digit to be right. The price is a chain of four additions a node, each waiting for
// the one before, so the core's other units idle. That makes it the loop a sibling thread helps.
#include "onethread/kernel.hpp"

namespace pilab::onethread {

Sum compensated(const Nodes& nodes) {
  return with_integrand(nodes, [&](auto f) {
    double sum = 0;
    double excess = 0;
    for (std::int64_t i = nodes.first; i < nodes.last; ++i) {
      const double term = f(nodes.x(i)) - excess;
      const double next = sum + term;
      excess = (next - sum) - term;
      sum = next;
    }
    return sum;
  });
}

}  // namespace pilab::onethread
