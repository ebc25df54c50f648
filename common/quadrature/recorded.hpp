// Problems and rounding bounds as the results file and the command line spell them.
#pragma once

#include <optional>
#include <string>

#include "quadrature/problem.hpp"
#include "quadrature/rounding.hpp"
#include "results/results.hpp"

namespace pilab {

// In the order of their enumerations, the default first.
inline const Names kIntegrandNames{"circle", "arctan"};
inline const Names kRuleNames{"trapezoid", "midpoint"};
inline const Names kPrecisionNames{"double", "float"};

// Throws, naming the field, when the record describes no problem.
Problem problem_of(const Record& result);

void record_bound(Record& kernel, const RoundingBound& bound);

// Checks a stored result's pi anew, and says what is wrong. A file may tighten its kernel's
// bound, but cannot loosen it beyond that of a plain sum, nor the promise of "tuned".
std::optional<std::string> recheck_pi(const Results& file, const Record& result);

}  // namespace pilab
