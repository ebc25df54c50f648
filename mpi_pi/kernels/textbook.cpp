// The first MPI program of every course: rank r of p takes every p-th node, and MPI_Reduce adds
// the ranks' sums.
//
// Expect the last digits to change with the number of ranks, as the order of the additions does.
#include "mpi_pi/kernel.hpp"

namespace pilab::mpi_pi {

Sum textbook(const Nodes& nodes, Group& group) {
  const double own = group.compute([&] {
    return with_integrand(nodes, [&](auto f) {
      double sum = 0;
#pragma omp parallel for reduction(+ : sum)
      for (std::int64_t i = nodes.first + group.rank; i < nodes.last; i += group.size) {
        sum += f(nodes.x(i));
      }
      return sum;
    });
  });
  double total = 0;
  MPI_Reduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, 0, group.communicator);
  return total;
}

}  // namespace pilab::mpi_pi
