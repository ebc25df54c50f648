// All that a kernel of mpi_pi needs to include.
#pragma once

#include <mpi.h>

#include "multithread/team.hpp"
#include "quadrature/integrands.hpp"
#include "quadrature/sum.hpp"

namespace pilab::mpi_pi {

// The ranks of one case, as one of them sees it.
struct Group {
  // Runs this rank's own work. Whatever else a kernel does counts as communication.
  template <class Work>
  auto compute(Work work) {
    const double start = MPI_Wtime();
    const auto result = work();
    compute_seconds += MPI_Wtime() - start;
    return result;
  }

  MPI_Comm communicator;
  int rank;
  int size;
  multithread::Team team;  // A parallel region gets these threads.
  double compute_seconds = 0;
};

// Every rank of the group calls it with the same nodes. Rank 0 returns the sum over them all.
using KernelFunction = Sum(const Nodes& nodes, Group& group);

}  // namespace pilab::mpi_pi
