// Each work-item adds up its own nodes, and its work-group folds those sums in local memory, so
// that one number a group goes to the host.
//
// Expect the square roots to set the pace, as in CUDA's shared-tree.
#include "problem.cl"

// A float sum would stall at 2^24, and the device may have no double. So floats are added as whole
// numbers of 2^-25.
#if IN_DOUBLE
typedef double Total;
Total term(Real height) { return height; }
#else
typedef long Total;
Total term(Real height) { return (int)(height * 0x1p25f); }
#endif
#include "group_sum.cl"

Real height_at(Real x) {
  // In float, the last nodes may round to just above 1.
  return kCircle ? sqrt(fmax(1 - x * x, 0)) : 1 / (1 + x * x);
}

kernel void sum_nodes(local Total* sums, global Total* group_sums, long first, long last,
                      Real offset, Real step) {
  Total own = 0;
  for (long i = first + get_global_id(0); i < last; i += get_global_size(0)) {
    own += term(height_at(((Real)i + offset) * step));
  }
  store_group_sum(own, sums, group_sums);
}
