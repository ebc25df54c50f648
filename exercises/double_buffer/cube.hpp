// The function exp(x + 2y - z), sampled at the centres of side^3 cells of the unit cube.
#pragma once

#include <cstdint>
#include <vector>

namespace pilab::double_buffer {

class Cube {
 public:
  explicit Cube(std::int64_t side);

  std::int64_t side() const { return side_; }
  std::int64_t samples() const { return side_ * side_ * side_; }

  // Writes the samples from `first` on, in the order in which x changes fastest. OpenMP's threads
  // share the rows.
  void fill(std::int64_t first, std::int64_t count, float* samples) const;

  // What the mean of the samples should be, in closed form. It checks an answer and never gives
  // one.
  double midpoint_sum() const;
  static double exact_integral();

 private:
  std::int64_t side_;
  std::vector<float> along_x_, along_y_, along_z_;  // The function is their product.
};

}  // namespace pilab::double_buffer
