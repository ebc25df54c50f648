// A fixed-point number with 64 bits on each side of the point. Adding these is integer addition,
// which is exact, so a total does not depend on the order of its parts or on who added them.
#pragma once

#include <cmath>
#include <cstdint>

#include "quadrature/problem.hpp"

namespace pilab {

class Sum {
 public:
  using Bits = __uint128_t;

  Sum() = default;

  // Implicit, so that a teaching kernel just returns its double. No sum of these integrands is
  // negative or reaches 2^62; such a value, or a NaN, is remembered as "not a number".
  Sum(double value) : valid_(value >= 0 && value < 0x1p62) {
    if (!valid_) return;
    const auto whole = static_cast<std::int64_t>(value);
    const auto fraction = static_cast<std::int64_t>((value - static_cast<double>(whole)) * 0x1p63);
    bits_ = (static_cast<Bits>(whole) << 64) + (static_cast<std::uint64_t>(fraction) << 1);
  }

  // The value count * 2^-fraction_bits, for devices that add in fixed point themselves.
  static Sum from_fixed_point(Bits count, int fraction_bits) {
    Sum sum;
    sum.bits_ = count << (64 - fraction_bits);
    return sum;
  }

  Sum& operator+=(const Sum& other) {
    bits_ += other.bits_;
    valid_ = valid_ && other.valid_;
    return *this;
  }

  long double value() const {
    if (!valid_) return NAN;
    return static_cast<std::uint64_t>(bits_ >> 64) + static_cast<std::uint64_t>(bits_) * 0x1p-64L;
  }

 private:
  Bits bits_ = 0;
  bool valid_ = true;
};

// Applies the rule to the sum of the integrand over all of the problem's nodes.
double pi_from(const Sum& sum, const Problem& problem);

}  // namespace pilab
