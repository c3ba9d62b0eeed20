void tested_first(bool go) {
test:;
  if (!go) goto after;
  goto test;
after:;
}

void shared_exit(bool a, bool b) {
outer:;
inner:;
  if (!a) goto outer_end;
  if (b) goto inner;
  goto out;
outer_end:;
  if (b) goto outer;
out:;
}

void endless(void) {
spin:;
  goto spin;
}

uint switching(void) {
  uint state;
  uint last;
  state = 0u;
choose:;
  switch (state) {
  case 9u: { last = state; goto done; }
  default: goto step_;
  }
step_:;
  uint next = state + 1u;
  state = next;
  goto choose;
done:;
  return last;
}
