#include "analysis/offload.hpp"

#include "analysis/laws.hpp"
#include "analysis/speedup.hpp"

namespace pilab {

double gigabytes_per_second(const Record& result) {
  return result.number("length") * sizeof(std::int32_t) / median_seconds(result) / 1e9;
}

Offload::Offload(const Results& file) : results_(compared_results(file)) {
  for (const Record& result : results_) {
    if (result.text("backend") != "cpu") continue;
    Record& fastest = fastest_cpu_.emplace(result.integer("length"), result).first->second;
    if (median_seconds(result) < median_seconds(fastest)) fastest = result;
  }
}

std::optional<Estimate> Offload::gain_of(const Record& result) const {
  const auto cpu = fastest_cpu_.find(result.integer("length"));
  if (cpu == fastest_cpu_.end() || failed(result)) return std::nullopt;
  return ratio_estimate(cpu->second.numbers("seconds"), result.numbers("seconds"),
                        Pairing::kByRound);
}

std::optional<std::int64_t> Offload::pays_from(const std::string& kernel, bool transfer) const {
  std::vector<SpeedupAt> points;
  for (const Record& result : matching(results_, {{"kernel", kernel}, {"transfer", transfer}})) {
    if (const auto gain = gain_of(result)) points.push_back({result.integer("length"), *gain});
  }
  return break_even(points);
}

}  // namespace pilab
