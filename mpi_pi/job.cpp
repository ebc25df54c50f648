#include "mpi_pi/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <type_traits>

#include "mpi_pi/kernels.hpp"
#include "mpi_pi/messages.hpp"
#include "onethread/isa.hpp"

namespace pilab::mpi_pi {
namespace {

// An order is a few words, such as "tuned avx2 4 2 6 7": 4 ranks of 2 threads, on CPUs 6 and 7.
// An empty one ends the job.
std::string order_for(const Crew& crew, int rank) {
  return fmt::format("{} {} {} {} {}", crew.kernel, crew.isa, crew.ranks, crew.threads,
                     to_text(crew.cpus.empty() ? Cpus{} : crew.cpus.at(rank)));
}

// The same bits need the same instructions on every host.
void require_isa(const std::string& isa) {
  const Names supported = onethread::supported_isas();
  if (!contains(supported, isa)) {
    throw std::runtime_error(
        fmt::format("its processor has no {}; use --isa {}", isa, supported.front()));
  }
  onethread::use_isa(isa);
}

}  // namespace

Job::~Job() {
  if (rank_in(MPI_COMM_WORLD) == 0) {
    if (group_) stop();
    for (int rank = 1; rank < size_of(MPI_COMM_WORLD); ++rank) send_text("", rank);
  }
  for (auto& entry : communicators_) MPI_Comm_free(&entry.second);
}

void Job::serve() {
  if (size_of(MPI_COMM_WORLD) == 1) return;  // One of another launcher's separate jobs.
  for (std::string order = await_text(); !order.empty(); order = await_text()) {
    take_part(order);
    while (const std::optional<Nodes> nodes = broadcast(std::nullopt)) kernel_(*nodes, *group_);
    leave();
  }
}

void Job::start(const Crew& crew) {
  if (group_) stop();
  for (int rank = 1; rank < crew.ranks; ++rank) send_text(order_for(crew, rank), rank);
  if (const std::exception_ptr error = take_part(order_for(crew, 0))) std::rethrow_exception(error);
}

Sum Job::sum(const Nodes& nodes) {
  broadcast(nodes);
  return kernel_(nodes, *group_);
}

double Job::stop() {
  broadcast(std::nullopt);
  return leave();
}

std::exception_ptr Job::take_part(const std::string& order) {
  std::istringstream words(order);
  Crew crew;
  words >> crew.kernel >> crew.isa >> crew.ranks >> crew.threads;
  const Cpus cpus(std::istream_iterator<std::int64_t>(words), {});
  MPI_Comm communicator = first_ranks(static_cast<int>(crew.ranks));
  kernel_ = kernels().function(crew.kernel);
  group_ = std::make_unique<Group>(
      Group{communicator,
            rank_in(communicator),
            size_of(communicator),
            {world_.topology(), crew.threads, cpus, multithread::Schedule::kDynamic}});
  return first_error(communicator, [&] {
    if (crew.isa != kAnyIsa) require_isa(crew.isa);
    if (crew.threads > threads_tried_) multithread::require_threads(crew.threads);
    threads_tried_ = std::max(threads_tried_, crew.threads);
    group_->team.start();
  });
}

// Nothing ends the sample.
std::optional<Nodes> Job::broadcast(std::optional<Nodes> nodes) const {
  static_assert(std::is_trivially_copyable_v<decltype(nodes)>);
  MPI_Bcast(&nodes, sizeof nodes, MPI_BYTE, 0, group_->communicator);
  return nodes;
}

double Job::leave() {
  double longest = 0;
  MPI_Reduce(&group_->compute_seconds, &longest, 1, MPI_DOUBLE, MPI_MAX, 0, group_->communicator);
  group_->team.stop();
  group_.reset();
  return longest;
}

// Unlike MPI_Comm_split, this needs nothing of the ranks that stay out, so they sleep on.
MPI_Comm Job::first_ranks(int count) {
  const auto [entry, is_new] = communicators_.try_emplace(count, MPI_COMM_NULL);
  if (!is_new) return entry->second;
  MPI_Group all = MPI_GROUP_NULL;
  MPI_Group first = MPI_GROUP_NULL;
  int first_last_stride[1][3] = {{0, count - 1, 1}};
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Group_range_incl(all, 1, first_last_stride, &first);
  MPI_Comm_create_group(MPI_COMM_WORLD, first, 0, &entry->second);
  MPI_Group_free(&first);
  MPI_Group_free(&all);
  return entry->second;
}

}  // namespace pilab::mpi_pi
