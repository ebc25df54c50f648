// Each rank runs multithread's tuned kernel on an equal share of whole blocks. The shares' sums are
// in fixed point, so any number of ranks gives the bits that onethread gives.
//
// Expect the speedup of threads once an estimate takes much longer than its two messages do.
#include <vector>

#include "mpi_pi/kernel.hpp"
#include "multithread/kernels.hpp"

namespace pilab::mpi_pi {

Sum tuned(const Nodes& nodes, Group& group) {
  const EvenSplit shares(nodes, block_length(nodes.problem.intervals), group.size);
  const Sum own = group.compute([&] { return multithread::tuned(shares[group.rank], group.team); });

  // MPI has no 128-bit integer to reduce, so rank 0 gathers the sums and adds them itself.
  std::vector<Sum> sums(group.rank == 0 ? group.size : 0);
  MPI_Gather(&own, sizeof own, MPI_BYTE, sums.data(), sizeof own, MPI_BYTE, 0, group.communicator);
  Sum total;
  for (const Sum& sum : sums) total += sum;
  return total;
}

}  // namespace pilab::mpi_pi
