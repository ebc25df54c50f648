// The local-memory reduction. A work-group folds its work-items' values half onto half, and puts
// their total in its own place in group_sums. Whoever includes this first defines the type Total.
void store_group_sum(Total own, local Total* sums, global Total* group_sums) {
  const uint item = get_local_id(0);
  sums[item] = own;
  for (uint left = get_local_size(0); left > 1;) {
    const uint kept = (left + 1) / 2;  // Rounded up, so that a group of any size works.
    barrier(CLK_LOCAL_MEM_FENCE);      // Every work-item must get here, so it is outside the if.
    if (item + kept < left) sums[item] += sums[item + kept];
    left = kept;
  }
  if (item == 0) group_sums[get_group_id(0)] = sums[0];
}
