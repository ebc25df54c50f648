// Each thread runs the Kahan loop of onethread, and a reduction of our own adds the results
// without rounding.
//
// Expect the most from hyper-threading here: the loop waits on its own additions, and a sibling
// thread can use the units that it leaves idle.
#include "multithread/kernel.hpp"
#include "onethread/kernels.hpp"

namespace pilab::multithread {

Sum compensated(const Nodes& nodes, Team& team) {
#pragma omp declare reduction(+ : Sum : omp_out += omp_in)
  Sum sum;
#pragma omp parallel reduction(+ : sum)
  team.for_each_piece(nodes, 1, [&](const Nodes& piece) { sum += onethread::compensated(piece); });
  return sum;
}

}  // namespace pilab::multithread
