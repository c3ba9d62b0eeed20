define void @count(ptr %p) {
  %old = atomicrmw uinc_wrap ptr %p, i32 9 monotonic
  ret void
}
