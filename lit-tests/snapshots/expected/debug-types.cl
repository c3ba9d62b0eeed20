typedef uint __attribute__((may_alias)) mem_uint;

global mem_uint origin = 0u;

kernel void walk(global mem_uint *list) {
  *list = 1u;
}
