kernel void set_up(void) {
}

kernel void tear_down(void) {
}
