// Each work-item reduces `each` elements, and its work-group merges their results as a tree in
// local memory. The kernel does not know that memory's size: the host sets it with the argument.

typedef struct {
  long sum;
  int minimum;
  int maximum;
} Summary;

// The work-group's size must be a power of two.
kernel void local_tree(global const int* values, long length, int each, local Summary* tree,
                       global Summary* of_group) {
  const long item = get_local_id(0);
  const long items = get_local_size(0);
  const long first = get_group_id(0) * items * each;
  const long last = min(first + items * each, length);
  Summary own = {0, INT_MAX, INT_MIN};
  for (long i = first + item; i < last; i += items) {  // Neighbours read neighbouring elements.
    own.sum += values[i];
    own.minimum = min(own.minimum, values[i]);
    own.maximum = max(own.maximum, values[i]);
  }
  tree[item] = own;
  for (long active = items / 2; active > 0; active /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) {
      tree[item].sum += tree[item + active].sum;
      tree[item].minimum = min(tree[item].minimum, tree[item + active].minimum);
      tree[item].maximum = max(tree[item].maximum, tree[item + active].maximum);
    }
  }
  if (item == 0) of_group[get_group_id(0)] = tree[0];
}
