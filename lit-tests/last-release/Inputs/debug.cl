struct link {
  int value;
  struct link *next;
};

static int total(struct link *first) {
  int sum = 0;
  for (struct link *each = first; each; each = each->next)
    sum += each->value;
  return sum;
}

kernel void chain(global int *data) {
  struct link last = {data[1], 0}, first = {data[0], &last};
  data[2] = total(&first);
}
