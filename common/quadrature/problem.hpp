// What is estimated: four times the integral of an integrand over [0, 1], by a rule, with N
// intervals. Both rules are N nodes of equal weight, so that a kernel needs to know neither.
// This header is C++17, because CUDA code includes it.
#pragma once

#include <cstdint>

#include "quadrature/portable.hpp"

namespace pilab {

enum class Integrand { kCircle, kArctan };
enum class Rule { kTrapezoid, kMidpoint };
enum class Precision { kDouble, kFloat };

// Up to here a double holds every node's position, halves included, exactly.
constexpr std::int64_t kMostIntervals = 1'000'000'000'000'000;

struct Problem {
  Integrand integrand = Integrand::kCircle;
  Rule rule = Rule::kTrapezoid;
  Precision precision = Precision::kDouble;
  std::int64_t intervals = 1;
};

// The nodes first, ..., last - 1 of a problem. Node i of N lies at x = (i + offset) / N, which
// is always below 1: the trapezoid rule's node at x = 1 is added in pi_from().
struct Nodes {
  Nodes(const Problem& whole, std::int64_t from, std::int64_t to)
      : problem(whole),
        first(from),
        last(to),
        offset(whole.rule == Rule::kMidpoint ? 0.5 : 0.0),
        step(1.0 / static_cast<double>(whole.intervals)) {}
  explicit Nodes(const Problem& whole) : Nodes(whole, 0, whole.intervals) {}

  PILAB_PORTABLE std::int64_t count() const { return last - first; }
  PILAB_PORTABLE double x(std::int64_t i) const { return (static_cast<double>(i) + offset) * step; }
  Nodes part(std::int64_t from, std::int64_t to) const {
    Nodes nodes = *this;
    nodes.first = from;
    nodes.last = to;
    return nodes;
  }

  Problem problem;
  std::int64_t first;
  std::int64_t last;
  double offset;
  double step;
};

}  // namespace pilab
