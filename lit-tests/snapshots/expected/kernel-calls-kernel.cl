static void inner_body(void);

static void inner_body(void) {
}

kernel void outer(void) {
  inner_body();
}

kernel void inner(void) {
  inner_body();
}
