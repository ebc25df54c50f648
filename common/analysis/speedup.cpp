#include "analysis/speedup.hpp"

namespace pilab {
namespace {

Record baseline_key(const Record& result, const std::string& kernel, std::int64_t intervals) {
  return result.only(kProblemFields).set("kernel", kernel).set("intervals", intervals);
}

}  // namespace

double median_seconds(const Record& result) { return median(result.numbers("seconds")); }

double nodes_per_second(const Record& result) {
  return result.number("intervals") / median_seconds(result);
}

Estimate speedup(const Record& baseline, const Record& result, Pairing pairing) {
  return ratio_estimate(baseline.numbers("seconds"), result.numbers("seconds"), pairing)
      .scaled(result.number("intervals") / baseline.number("intervals"));
}

void set_estimate_in(Record& row, const std::string& field, const Estimate& estimate) {
  row.set(field, estimate.value);
  if (!estimate.interval) return;
  row.set(field + "_low", estimate.interval->low).set(field + "_high", estimate.interval->high);
}

std::int64_t workers(const Record& result) {
  constexpr std::int64_t kMost = 1 << 30;
  const std::int64_t threads = result.integer_or("threads", 1);
  const std::int64_t ranks = result.integer_or("ranks", 1);
  if (std::min(threads, ranks) < 1 || std::max(threads, ranks) > kMost) {
    throw std::runtime_error("\"threads\" and \"ranks\" should be from 1 to 2^30");
  }
  return threads * ranks;
}

Records compared_results(const Results& file) {
  Records results = file.results;
  std::erase_if(results, [](const Record& one) { return one.flag("baseline") || failed(one); });
  return results;
}

Baselines::Baselines(const Results& file) {
  for (const Record& result : file.results) {
    if (!result.flag("baseline") || failed(result)) continue;
    by_problem_.emplace(baseline_key(result, result.text("kernel"), result.integer("intervals")),
                        result);
  }
}

const Record* Baselines::find(const Record& result) const {
  if (by_problem_.empty()) return nullptr;
  // In weak scaling every worker gets the baseline's N.
  const std::int64_t intervals =
      result.integer("intervals") / (result.flag("weak") ? workers(result) : 1);
  const auto found = by_problem_.find(
      baseline_key(result, result.text_or("serial_kernel", result.text("kernel")), intervals));
  return found == by_problem_.end() ? nullptr : &found->second;
}

std::optional<Estimate> Baselines::speedup_of(const Record& result) const {
  const Record* baseline = find(result);
  if (baseline == nullptr || failed(result)) return std::nullopt;
  return speedup(*baseline, result);
}

std::vector<SiblingGain> sibling_gains(const Results& file) {
  std::vector<SiblingGain> gains;
  if (file.experiment != "smt") return gains;
  const Names same{"kernel", "integrand", "rule", "precision", "schedule", "intervals", "cores"};
  for (const Records& group : group_by(compared_results(file), same)) {
    const Records alone = matching(group, {{"threads", group.front().integer("cores")}});
    for (const Record& together : group) {
      if (alone.empty() || together.integer("threads") <= together.integer("cores")) continue;
      Estimate gain = speedup(alone.front(), together);
      gain.value -= 1;
      if (gain.interval) gain.interval = {gain.interval->low - 1, gain.interval->high - 1};
      gains.push_back({alone.front(), together, gain});
    }
  }
  return gains;
}

}  // namespace pilab
