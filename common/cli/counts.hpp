// Counts and lists as people type them. The arithmetic is exact: no count passes through a double.
#pragma once

#include <cstdint>
#include <string_view>

#include "results/record.hpp"

namespace pilab {

constexpr std::int64_t kMostCases = 10'000;

struct Limits {
  std::int64_t least = 1;
  std::int64_t most = 1;
};

// 100000000, 1e8, 2.5e9, 2^24, 100_000_000 or "100 000 000". Throws UsageError with the cause.
std::int64_t parse_count(std::string_view text, Limits limits);

// 1,2,4 or 1..8 (by ones) or 1e3..1e9:x10 (by a factor), or a mix.
Integers parse_counts(std::string_view text, Limits limits);

// The items between commas, without the spaces around them.
Names parse_words(std::string_view text);

}  // namespace pilab
