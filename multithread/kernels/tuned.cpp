// The tuned kernel of onethread on whole blocks, whose sums are added in fixed point. No rounding
// depends on who took which block, so any thread count and schedule give the same bits.
//
// Expect a speedup close to the number of cores, and little from their siblings: one thread already
// keeps a core's arithmetic units busy.
#include <vector>

#include "multithread/kernel.hpp"
#include "onethread/kernels.hpp"

namespace pilab::multithread {

Sum tuned(const Nodes& nodes, Team& team) {
  // An OpenMP reduction of our own type would queue the threads on a lock, which shows at small N.
  struct alignas(kCacheLinePair) Slot {
    Sum sum;
  };
  thread_local std::vector<Slot> kept_slots;
  kept_slots.resize(team.size());
  Slot* slots = kept_slots.data();

#pragma omp parallel firstprivate(slots)
  {
    Sum& own = slots[omp_get_thread_num()].sum = Sum();
    team.for_each_piece(nodes, block_length(nodes.problem.intervals),
                        [&](const Nodes& piece) { own += onethread::tuned(piece); });
  }

  Sum sum;
  for (const Slot& slot : kept_slots) sum += slot.sum;
  return sum;
}

}  // namespace pilab::multithread
