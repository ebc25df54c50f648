#include "double_buffer/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/overlap.hpp"

namespace pilab::double_buffer {

double busy_seconds(const std::vector<Span>& spans) {
  double sum = 0;
  for (const Span& span : spans) sum += span.end - span.start;
  return sum;
}

double overlap_seconds(const std::vector<Span>& spans, std::vector<Span> others) {
  std::sort(others.begin(), others.end(), [](Span a, Span b) { return a.start < b.start; });
  double sum = 0;
  for (Span rest : spans) {
    for (const Span& other : others) {
      sum += std::max(0.0, std::min(rest.end, other.end) - std::max(rest.start, other.start));
      rest.start = std::max(rest.start, other.end);  // Two kernels at once count once.
    }
  }
  return sum;
}

void append_stage_times(Record& result, const Timeline& timeline) {
  for (std::size_t stage = 0; stage < timeline.size(); ++stage) {
    result.append(kStageNames[stage] + "_seconds", busy_seconds(timeline[stage]));
  }
  result.append("overlap_seconds", overlap_seconds(timeline[kTransfer], timeline[kCompute]));
}

void set_timeline(Record& result, const Timeline& timeline) {
  const auto to_nanosecond = [](double seconds) { return std::round(seconds * 1e9) / 1e9; };
  for (std::size_t stage = 0; stage < timeline.size(); ++stage) {
    Numbers starts;
    Numbers ends;
    for (const Span& span : timeline[stage]) {
      starts.push_back(to_nanosecond(span.start));
      ends.push_back(to_nanosecond(span.end));
    }
    result.set(kStageNames[stage] + "_starts", starts).set(kStageNames[stage] + "_ends", ends);
  }
}

}  // namespace pilab::double_buffer
