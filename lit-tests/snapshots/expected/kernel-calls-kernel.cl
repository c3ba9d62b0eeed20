kernel void inner(void);

kernel void inner(void) {
}

kernel void outer(void) {
  inner();
}
