// Adds up one chunk: each work-item takes EACH samples, and its work-group adds their sums as a
// tree in local memory. The order is fixed, so the bits do not depend on when a chunk arrives.
//
// A sum alone is far quicker than the transfer, and leaves nothing to overlap. So each sample first
// goes through `work` multiply-adds, in place of the processing that real data would need. They
// multiply by one and add zero, which the compiler cannot know, and so leave the answer as it is.

// The work-group's size must be a power of two.
kernel void sum_samples(global const float* samples, long count, int work, float one, float zero,
                        local float* tree, global float* sums, long first_sum) {
  const long item = get_local_id(0);
  const long items = get_local_size(0);
  const long first = get_group_id(0) * items * EACH + item;
  float own[EACH];
#pragma unroll
  for (int i = 0; i < EACH; ++i)
    own[i] = first + i * items < count ? samples[first + i * items] : 0;
  for (int step = 0; step < work; ++step) {
#pragma unroll
    for (int i = 0; i < EACH; ++i) own[i] = own[i] * one + zero;
  }
  float sum = 0;
#pragma unroll
  for (int i = 0; i < EACH; ++i) sum += own[i];
  tree[item] = sum;
  for (long active = items / 2; active > 0; active /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) tree[item] += tree[item + active];
  }
  if (item == 0) sums[first_sum + get_group_id(0)] = tree[0];
}
