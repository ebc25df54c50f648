#include "multithread/team.hpp"

#include <fmt/format.h>

#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace pilab::multithread {

Team::Team(const Topology& topology, std::int64_t threads, Cpus cpus, Schedule schedule,
           bool keep_tallies)
    : topology_(topology),
      threads_(threads),
      cpus_(std::move(cpus)),
      schedule_(schedule),
      tallies_(keep_tallies ? size() : 0) {}

void Team::start() {
  // These overrule OMP_DYNAMIC, OMP_MAX_ACTIVE_LEVELS, OMP_NUM_THREADS and OMP_SCHEDULE.
  omp_set_dynamic(0);
  omp_set_max_active_levels(1);
  omp_set_num_threads(static_cast<int>(threads_));
  omp_set_schedule(schedule_ == Schedule::kGuided ? omp_sched_guided : omp_sched_dynamic, 1);
  std::fill(tallies_.begin(), tallies_.end(), Tally{});

  std::int64_t granted = 0;
  std::exception_ptr error;
#pragma omp parallel reduction(+ : granted)
  try {
    ++granted;
    const auto thread = static_cast<std::size_t>(omp_get_thread_num());
    topology_.pin(cpus_.empty() ? std::nullopt : std::optional(cpus_[thread]));
  } catch (const std::exception&) {
#pragma omp critical
    error = std::current_exception();
  }
  if (error) std::rethrow_exception(error);
  if (granted != threads_) {
    throw std::runtime_error(
        fmt::format("OpenMP granted {} of {} threads; unset OMP_THREAD_LIMIT", granted, threads_));
  }
}

void Team::stop() {
  omp_pause_resource_all(omp_pause_soft);
  topology_.pin(std::nullopt);  // New threads would inherit this one's pin.
}

// Static gives each thread one piece. The others hand out many, so that a delayed thread takes
// fewer; but taking one costs a shared atomic operation, which a piece must be long enough to hide.
std::int64_t Team::piece_count(const Nodes& nodes) const {
  constexpr std::int64_t kShortestPiece = 1 << 16;
  constexpr std::int64_t kMostPiecesEach = 256;
  if (schedule_ == Schedule::kStatic || threads_ == 1) return threads_;
  return threads_ *
         std::clamp<std::int64_t>(nodes.count() / threads_ / kShortestPiece, 1, kMostPiecesEach);
}

void Team::tally(double seconds, std::int64_t nodes) {
  Tally& own = tallies_[static_cast<std::size_t>(omp_get_thread_num())];
  own.seconds += seconds;
  own.nodes += nodes;
}

void require_threads(std::int64_t threads) {
  if (threads > omp_get_thread_limit()) {
    throw std::runtime_error(
        fmt::format("OMP_THREAD_LIMIT allows only {} of {} threads; unset it, or lower --threads",
                    omp_get_thread_limit(), threads));
  }
  std::mutex gate;
  std::vector<std::jthread> trial;
  const std::lock_guard all_alive_at_once(gate);
  try {
    while (std::ssize(trial) + 1 < threads)
      trial.emplace_back([&] { const std::lock_guard pass(gate); });
  } catch (const std::system_error&) {
    throw std::runtime_error(fmt::format(
        "the system allows only {} of {} threads; lower --threads, or raise the limit on "
        "processes or memory (ulimit -u, ulimit -v)",
        trial.size() + 1, threads));
  }
}

}  // namespace pilab::multithread
