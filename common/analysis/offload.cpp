#include "analysis/offload.hpp"

#include <algorithm>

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

Records with_gains(const Results& file) {
  const Offload offload(file);
  Records rows = file.results;
  for (Record& row : rows) {
    if (row.text("backend") == "cpu") continue;
    if (const auto gain = offload.gain_of(row)) row.set("gain", gain->value);
  }
  return rows;
}

Records side_by_side(const Records& rows) {
  Records merged;
  for (const Records& pair : group_by(rows, {"kernel", "length"})) {
    Record& row = merged.emplace_back(pair.front());
    const Record& total = pair.back();
    if (!total.flag("transfer")) continue;
    for (const Field& field : total.fields()) row.set("total_" + field.first, field.second);
    if (failed(total)) row.set("failure", total.text("failure"));
  }
  std::stable_sort(merged.begin(), merged.end(), [](const Record& a, const Record& b) {
    return a.integer("length") < b.integer("length");
  });
  return merged;
}

}  // namespace pilab
