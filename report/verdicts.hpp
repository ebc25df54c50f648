// Puts the original lab's five conclusions to the data. docs/report.md states the rules.
#pragma once

#include <vector>

#include "report/study.hpp"

namespace pilab::report {

inline constexpr int kClaims = 5;

enum class Verdict { kConfirmed, kNotConfirmed, kUndecided };

struct Finding {
  int claim = 0;  // 1 to 5.
  // Claims 3 and 5 have halves: "small" and "large", "original" and "tuned".
  std::string part{};
  Verdict verdict = Verdict::kUndecided;
  std::string reason{};  // The phrase "finding.REASON" gives the figures, or says what is missing.
  Record facts{};        // For that phrase; see set_estimate_in() for those with an interval.
  Records rows{};        // The results that it rests on, the subject first.
};

// At least one finding for each claim, in the order of the claims.
std::vector<Finding> judge(const Study& study);

}  // namespace pilab::report
