// The OpenMP threads of one case: how many, where they run, and how they share out the nodes.
#pragma once

#include <omp.h>

#include <vector>

#include "machine/topology.hpp"
#include "quadrature/blocks.hpp"

namespace pilab::multithread {

enum class Schedule { kStatic, kDynamic, kGuided };

// Two cache lines, because Intel's prefetcher fetches them in pairs.
constexpr std::size_t kCacheLinePair = 128;

class Team {
 public:
  // What one thread has done since start().
  struct alignas(kCacheLinePair) Tally {
    double seconds = 0;
    std::int64_t nodes = 0;
  };

  // With no CPUs the threads are not pinned.
  Team(const Topology& topology, std::int64_t threads, Cpus cpus, Schedule schedule,
       bool keep_tallies = false);

  // Creates and pins the threads, for the parallel regions that follow. Throws if OpenMP grants
  // fewer than were asked for.
  void start();
  // Ends them: idle workers spin for milliseconds, which would slow the next case.
  void stop();

  std::size_t size() const { return static_cast<std::size_t>(threads_); }
  const std::vector<Tally>& tallies() const { return tallies_; }

  // Every thread of a parallel region calls this. Each gets body(piece) for its pieces of the
  // nodes, which are whole blocks, and goes on without waiting for the others.
  template <class Body>
  void for_each_piece(const Nodes& nodes, std::int64_t block, Body body) {
    const std::int64_t count = piece_count(nodes);
    const EvenSplit pieces(nodes, block, count);
    const double start = tallies_.empty() ? 0 : omp_get_wtime();
    std::int64_t own_nodes = 0;
    const auto take = [&](std::int64_t piece) {
      own_nodes += pieces[piece].count();
      body(pieces[piece]);
    };
    if (count == threads_) {  // NOLINT(bugprone-branch-clone): the pragmas differ.
#pragma omp for schedule(static) nowait
      for (std::int64_t piece = 0; piece < count; ++piece) take(piece);
    } else {
#pragma omp for schedule(runtime) nowait
      for (std::int64_t piece = 0; piece < count; ++piece) take(piece);
    }
    if (!tallies_.empty()) tally(omp_get_wtime() - start, own_nodes);
  }

  // The same, a node at a time: this is "#pragma omp for" under the case's --schedule.
  template <class Body>
  void for_each_node(const Nodes& nodes, Body body) {
    for_each_piece(nodes, 1, [&](const Nodes& piece) {
      for (std::int64_t i = piece.first; i < piece.last; ++i) body(i);
    });
  }

 private:
  std::int64_t piece_count(const Nodes& nodes) const;
  void tally(double seconds, std::int64_t nodes);

  const Topology& topology_;
  std::int64_t threads_;
  Cpus cpus_;
  Schedule schedule_;
  std::vector<Tally> tallies_;
};

// Throws, naming the cause, unless OpenMP and the system allow this many threads. libgomp itself
// would shrink the team in silence, or end the process.
void require_threads(std::int64_t threads);

}  // namespace pilab::multithread
