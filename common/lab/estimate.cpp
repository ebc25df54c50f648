#include "lab/estimate.hpp"

#include <memory>

#include "quadrature/check.hpp"
#include "quadrature/recorded.hpp"

namespace pilab {
namespace {

// Under a million nodes, which even a lock on every node gets through in a fraction of a second.
constexpr std::int64_t kFirstSlice = kLongestBlock << 8;
constexpr Seconds kSliceTime{0.3};

// Of all the answers in a sample, keeps the two extremes: if they pass the check, all do.
struct Answers {
  void add(double pi) {
    if (count++ == 0 || pi < least || std::isnan(pi)) least = pi;
    if (count == 1 || pi > most) most = pi;
  }

  std::int64_t count = 0;
  double least = 0;
  double most = 0;
};

}  // namespace

Slicer::Slicer(std::int64_t longest, Seconds (*now)())
    : longest_(std::max(longest - longest % kLongestBlock, kLongestBlock)),
      length_(std::min(kFirstSlice, longest_)),
      now_(now) {}

Slicer Slicer::whole() {
  Slicer slicer;
  slicer.length_ = kMostIntervals;
  return slicer;
}

std::optional<Sum> Slicer::sum(const Nodes& nodes, const SumFunction& kernel,
                               const KeepGoing& keep_going) {
  Sum total;
  std::int64_t first = nodes.first;
  while (nodes.last - first > length_) {
    const Seconds start = now_();
    total += kernel(nodes.part(first, first + length_));
    first += length_;
    const double blocks_in_time = static_cast<double>(length_) / kLongestBlock *
                                  (kSliceTime / std::max(now_() - start, Seconds(1e-6)));
    const auto blocks = static_cast<std::uint64_t>(std::min(blocks_in_time, 1e12));
    length_ = kLongestBlock * static_cast<std::int64_t>(std::bit_floor(blocks));
    length_ = std::min(std::max(length_, kFirstSlice), longest_);
    if (!keep_going(static_cast<double>(first - nodes.first) /
                    static_cast<double>(nodes.count()))) {
      return std::nullopt;
    }
  }
  return total += kernel(nodes.part(first, nodes.last));
}

Case estimate_case(Record parameters, const RoundingBound& bound, SumFunction kernel,
                   Slicer slicer) {
  const Nodes nodes(problem_of(parameters));
  const auto answers = std::make_shared<Answers>();
  Case estimate;
  estimate.record = std::move(parameters);
  estimate.run = [=, kernel = std::move(kernel)](const KeepGoing& keep_going) mutable {
    const std::optional<Sum> sum = slicer.sum(nodes, kernel, keep_going);
    if (sum) answers->add(pi_from(*sum, nodes.problem));
  };
  estimate.inspect = [=](Record& result) {
    for (const double pi : {answers->least, answers->most}) {
      if (result.has("failure")) break;
      result.set("pi", pi);
      if (const auto failure = check_pi(pi, nodes.problem, bound)) result.set("failure", *failure);
    }
    *answers = {};
  };
  return estimate;
}

}  // namespace pilab
