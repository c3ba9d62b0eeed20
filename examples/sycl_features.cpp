// Float division, a stream, a reduction and casts between address spaces. docs/sycl.md says how to build it.
#include <cmath>
#include <cstdio>
#include <sycl/sycl.hpp>

using sycl::access::address_space;
using sycl::access::decorated;

int main() {
  constexpr int count = 64, group = 16;
  sycl::queue queue;
  float *ratios = sycl::malloc_shared<float>(count, queue);
  int *totals = sycl::malloc_shared<int>(2, queue);
  int *sum = &totals[0], *casts = &totals[1];
  *sum = *casts = 0;

  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) {
    float x = i[0] + 1;
    ratios[i] = sycl::sqrt(x * x) / (x + x * 3);
  }).wait();

  queue.parallel_for(sycl::nd_range<1>(count, group), sycl::reduction(sum, sycl::plus<>()),
                     [=](sycl::nd_item<1> item, auto &total) { total += int(item.get_global_id(0)); }).wait();

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> tile(1, handler);
    sycl::stream out(1024, 128, handler);
    handler.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      *sycl::address_space_cast<address_space::local_space, decorated::yes>(&tile[0]) = 40;
      *sycl::address_space_cast<address_space::global_space, decorated::yes>(casts) = tile[0] + 2;
      out << "stream: " << *sum << ' ' << 1.5f << sycl::endl;
    });
  }).wait();

  int quarters = 0;
  for (int i = 0; i < count; ++i)
    quarters += std::fabs(ratios[i] - 0.25f) < 1e-6f;
  std::printf("quarters: %d, sum: %d, casts: %d\n", quarters, *sum, *casts);
  return quarters == count && *sum == 2016 && *casts == 42 ? 0 : 1;
}
