#pragma once

namespace pilab::device_info {

// These run as many chains as one core can, in the best vectors that it has, and return their
// growth in all. `one` is 1.
double run_float_chains(int steps, double one);
double run_double_chains(int steps, double one);

}  // namespace pilab::device_info
