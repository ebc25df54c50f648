#include "bench/race.hpp"

#include "analysis/speedup.hpp"
#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "base/process.hpp"
#include "bench/peer.hpp"
#include "lab/pi_columns.hpp"
#include "onethread/isa.hpp"
#include "tables/columns.hpp"

namespace pilab::bench {
namespace {

Results run_once(Names command, const Topology& topology) {
  const bool on_ranks = command.front() == "mpi_pi";
  command.front() = program_folder() / command.front();
  if (on_ranks)
    command.insert(command.begin(), {"mpirun", "-n", std::to_string(topology.physical_cores())});
  command.insert(command.end(), {"--runs", "1", "--format", "json"});
  const Finished finished = run_command({command, kMpirunAsRoot});
  if (interrupted()) throw Interrupted("interrupted");
  const std::string message = finished.errors.substr(0, finished.errors.find('\n'));
  if (finished.status == kNoDevice) throw DeviceError(message);
  if (finished.status != kDone) throw std::runtime_error(message);
  return parse_results(finished.output);
}

PeerSum* peer_for(const Results& file, const Record& ours) {
  if (!file.devices.empty() && file.devices.front().text("type") == "gpu") {
    const Record& gpu = file.devices.front();
    if (!gpu.text_or("platform", "NVIDIA").starts_with("NVIDIA"))
      throw DeviceError("CUB, the peer, cannot run on " + gpu.text("name"));
    return cub_peer();
  }
  return openmp_peer(ours.text_or("isa", onethread::supported_isas().front()));
}

}  // namespace

Records race(const Names& command, std::int64_t rounds, const Topology& topology) {
  Records ours;
  std::vector<Case> peers;
  for (std::int64_t round = 0; round < rounds; ++round) {
    const Results file = run_once(command, topology);
    const Records results = compared_results(file);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (round > 0) {
        ours[i].append("seconds", median_seconds(results[i]));
        continue;
      }
      ours.push_back(results[i]);
      if (!file.devices.empty()) ours.back().set("on", file.devices.front().text("name"));
      peers.push_back(peer_case(results[i], peer_for(file, results[i]), topology));
    }
    measure(peers, {.runs = 1, .keep_going = [](double, Seconds) { return !interrupted(); }});
    if (interrupted()) throw Interrupted("interrupted");
  }
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const Record& peer = peers[i].record;
    if (failed(peer)) throw std::runtime_error("the peer is wrong: " + peer.text("failure"));
    ours[i].set("ours", nodes_per_second(ours[i])).set("peer", nodes_per_second(peer));
    set_estimate_in(ours[i], "ratio", speedup(peer, ours[i]));
  }
  return ours;
}

Table race_table(const std::string& title, const Records& rows) {
  Columns columns;
  for (const std::string& field : varying(rows, {"kernel", "integrand", "rule", "precision"})) {
    columns.push_back(word_column(field));
  }
  columns.insert(
      columns.end(),
      {count_column("intervals", "N"), count_column("ranks"), count_column("threads"),
       time_column(), figure_column("ours", "ours", 1e-9), figure_column("peer", "peer", 1e-9),
       figure_column("ratio", "ratio"), interval_column("ratio")});
  return tabulate(title, columns, rows);
}

}  // namespace pilab::bench
