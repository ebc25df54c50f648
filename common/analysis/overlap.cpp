#include "analysis/overlap.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/speedup.hpp"

namespace pilab {

double ideal_seconds(const Numbers& stage_seconds, std::int64_t chunks) {
  const double all = std::accumulate(stage_seconds.begin(), stage_seconds.end(), 0.0);
  const double slowest = *std::max_element(stage_seconds.begin(), stage_seconds.end());
  return slowest + (all - slowest) / static_cast<double>(chunks);
}

std::optional<OverlapGain> overlap_gain(const Results& file) {
  const auto way = [right = compared_results(file)](const char* name) {
    return matching(right, Record().set("kernel", name));
  };
  const Records one = way("pinned");
  const Records two = way("double-buffered");
  if (one.empty() || two.empty()) return std::nullopt;
  Numbers stages;
  for (const std::string& stage : kStageNames) {
    const std::string field = stage + "_seconds";
    stages.push_back(std::min(median(one[0].numbers(field)), median(two[0].numbers(field))));
  }
  return OverlapGain{
      ratio_estimate(one[0].numbers("seconds"), two[0].numbers("seconds"), Pairing::kByRound),
      median_seconds(one[0]) / ideal_seconds(stages, one[0].integer("chunks"))};
}

double hidden_transfer(const Record& result) {
  const double transfer = median(result.numbers("transfer_seconds"));
  return transfer > 0 ? median(result.numbers("overlap_seconds")) / transfer : 0;
}

}  // namespace pilab
