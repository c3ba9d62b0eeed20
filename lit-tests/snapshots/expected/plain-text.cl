typedef uchar __attribute__((may_alias)) mem_uchar;

uint marked(uint x) {
  return x;
}

void marked_pointer(private mem_uchar *p) {
  *p = (uchar)0;
}
