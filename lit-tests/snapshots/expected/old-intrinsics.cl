typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;

void copy(private mem_uchar *from) {
  mem_uint cell;
  private mem_uchar *bytes = (private mem_uchar *)&cell;
  for (size_t byte = 0; byte < 4ul; byte++) bytes[byte] = from[byte];
}
