// The integrands as function objects, so that a kernel is written once and compiled for each.
#pragma once

#include <cmath>

#include "quadrature/problem.hpp"

namespace pilab {

template <class Number>
struct Circle {
  using Real = Number;
  PILAB_PORTABLE Real operator()(double position) const {
    const auto x = static_cast<Real>(position);
    return std::sqrt(1 - x * x);
  }
};

template <class Number>
struct Arctan {
  using Real = Number;
  PILAB_PORTABLE Real operator()(double position) const {
    const auto x = static_cast<Real>(position);
    return 1 / (1 + x * x);
  }
};

// Calls body(f) with the integrand of these nodes, in their precision. The choice is made here,
// once, and not in the kernel's loop.
template <class Body>
auto with_integrand(const Nodes& nodes, Body body) {
  const bool in_double = nodes.problem.precision == Precision::kDouble;
  if (nodes.problem.integrand == Integrand::kCircle) {
    return in_double ? body(Circle<double>{}) : body(Circle<float>{});
  }
  return in_double ? body(Arctan<double>{}) : body(Arctan<float>{});
}

}  // namespace pilab
