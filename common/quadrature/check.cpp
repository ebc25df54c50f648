#include "quadrature/check.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

namespace pilab {
namespace {

constexpr long double kTruePi = std::numbers::pi_v<long double>;

// Above this N the terms that the error law leaves out are below 4e-17.
constexpr std::int64_t kLongestDirectSum = 1'000'000;

// Shares no code with the kernels: extended precision, whole-number numerators, Kahan's sum.
long double direct_sum(const Problem& problem) {
  const std::int64_t halves = 2 * problem.intervals;
  const auto square = static_cast<long double>(halves * halves);
  long double sum = 0;
  long double lost = 0;
  for (std::int64_t k = problem.rule == Rule::kMidpoint ? 1 : 0; k <= halves; k += 2) {
    const long double height = problem.integrand == Integrand::kCircle
                                   ? std::sqrt(square - k * k) / halves
                                   : square / (square + k * k);
    const long double term = (k == 0 || k == halves ? height / 2 : height) - lost;
    const long double next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  return 4 * sum / problem.intervals;
}

}  // namespace

ErrorLaw error_law(Integrand integrand, Rule rule) {
  const bool trapezoid = rule == Rule::kTrapezoid;
  // Euler-Maclaurin: 4 (f'(1) - f'(0)) / 12 with f'(1) = -1/2, and minus half that at midpoints.
  if (integrand == Integrand::kArctan) return {trapezoid ? -1.0L / 6 : 1.0L / 12, 2};
  // Next to x = 1 the circle is sqrt(2 (1 - x)), whose slope is infinite. Summing a square root
  // leaves zeta(-1/2) N^-1.5, times (1 / sqrt(2) - 1) at midpoints.
  constexpr long double kZetaOfMinusHalf = -0.207886224977354566017L;
  constexpr long double kRootTwo = std::numbers::sqrt2_v<long double>;
  return {4 * kRootTwo * kZetaOfMinusHalf * (trapezoid ? 1 : 1 / kRootTwo - 1), 1.5L};
}

long double reference_pi(const Problem& problem) {
  if (problem.intervals > kLongestDirectSum) {
    const ErrorLaw law = error_law(problem.integrand, problem.rule);
    return kTruePi + law.coefficient * std::pow(problem.intervals, -law.order);
  }
  // A sweep asks for the same sum after every sample of every thread count.
  thread_local std::map<std::tuple<Integrand, Rule, std::int64_t>, long double> known;
  const auto [entry, is_new] =
      known.try_emplace({problem.integrand, problem.rule, problem.intervals});
  if (is_new) entry->second = direct_sum(problem);
  return entry->second;
}

std::optional<std::string> check_pi(double pi, const Problem& problem, const RoundingBound& bound) {
  const long double reference = reference_pi(problem);
  if (std::abs(pi - reference) <= bound.at(problem)) return std::nullopt;
  return fmt::format("pi = {:.15f} should be within {:.1e} of {:.15f}", pi, bound.at(problem),
                     static_cast<double>(reference));
}

double error_of(double pi) { return static_cast<double>(pi - kTruePi); }

}  // namespace pilab
