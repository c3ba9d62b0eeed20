// A reduction and a linked list in shared memory. docs/sycl.md says how to build it.
#include <cstdio>
#include <sycl/sycl.hpp>

struct Node {
  Node *next;
  int value;
};

int main() {
  constexpr int count = 1000;
  sycl::queue queue;
  Node *nodes = sycl::malloc_shared<Node>(count, queue);
  int *sums = sycl::malloc_shared<int>(2, queue);
  for (int i = 0; i < count; ++i)
    nodes[i] = {i + 2 < count ? &nodes[i + 2] : nullptr, i};
  sums[0] = sums[1] = 0;

  queue.parallel_for(sycl::range<1>(count), sycl::reduction(sums, sycl::plus<>()),
                     [=](sycl::id<1> i, auto &sum) { sum += nodes[i].value; }).wait();
  queue.single_task([=] {
    for (Node *node = nodes; node; node = node->next)
      sums[1] += node->value;
  }).wait();

  std::printf("all: %d, even: %d\n", sums[0], sums[1]);
  return sums[0] == 499500 && sums[1] == 249500 ? 0 : 1;
}
