#include "analysis/laws.hpp"

#include <algorithm>
#include <cmath>

#include "quadrature/check.hpp"
#include "quadrature/recorded.hpp"

namespace pilab {

std::optional<double> karp_flatt(double speedup, std::int64_t workers) {
  if (workers < 2) return std::nullopt;
  const double ideal = 1 / static_cast<double>(workers);
  return (1 / speedup - ideal) / (1 - ideal);
}

// Amdahl's p/S - 1 = f (p - 1) is a line through the origin, fitted by least squares. In this form
// a percent of noise weighs the same at every p.
std::optional<double> amdahl_fraction(const Records& sweep, const Baselines& baselines) {
  double products = 0;
  double squares = 0;
  for (const Record& result : sweep) {
    const Record* baseline = baselines.find(result);
    if (baseline == nullptr || failed(result) || result.flag("weak")) continue;
    if (workers(result) != result.integer_or("cores", 0)) continue;
    const auto p = static_cast<double>(workers(result));
    products += (p - 1) * (p * median_seconds(result) / median_seconds(*baseline) - 1);
    squares += (p - 1) * (p - 1);
  }
  if (products >= squares) return std::nullopt;  // No parallel case, or no speedup to explain.
  return std::max(products / squares, 0.0);
}

std::optional<std::int64_t> break_even(std::vector<SpeedupAt> points) {
  std::sort(points.begin(), points.end(),
            [](const SpeedupAt& a, const SpeedupAt& b) { return a.intervals > b.intervals; });
  std::optional<std::int64_t> least;
  for (const auto& [intervals, speedup] : points) {
    if ((speedup.interval ? speedup.interval->low : speedup.value) <= 1) break;
    least = intervals;
  }
  return least;
}

std::optional<double> convergence_order(const Records& sweep) {
  constexpr std::int64_t kFewestIntervals = 10;  // Below, higher terms of the error still show.
  constexpr double kAboveRounding = 20;
  std::map<double, double> log_errors;
  for (const Record& result : sweep) {
    const Problem problem = problem_of(result);
    const double pi = result.number("pi");
    const double error = std::abs(error_of(pi));
    const double rounding = std::max(static_cast<double>(std::abs(pi - reference_pi(problem))),
                                     kTunedBound.at(problem));
    if (problem.intervals >= kFewestIntervals && error > kAboveRounding * rounding) {
      log_errors[std::log(result.number("intervals"))] = std::log(error);
    }
  }
  // Sizes less than a factor of two apart would fit a slope to rounding.
  if (log_errors.empty() || log_errors.rbegin()->first - log_errors.begin()->first < 0.69) {
    return std::nullopt;
  }
  double mean = 0;
  for (const auto& point : log_errors) mean += point.first / static_cast<double>(log_errors.size());
  double products = 0;
  double squares = 0;
  for (const auto& [log_intervals, log_error] : log_errors) {
    products += (log_intervals - mean) * log_error;
    squares += (log_intervals - mean) * (log_intervals - mean);
  }
  return -products / squares;
}

}  // namespace pilab
