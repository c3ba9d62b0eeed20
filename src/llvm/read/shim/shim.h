// Types that cross between the shim and Rust. Each has a twin in ../ffi.rs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

// Items that the other side owns.
template <typename T> struct Slice {
  const T *data = nullptr;
  size_t size = 0;

  Slice() = default;
  template <typename Range> Slice(const Range &range) : data(range.data()), size(range.size()) {}
};

using Bytes = Slice<char>;

// Appends to a Rust `Vec`.
template <typename T> struct Sink {
  void *vector;
  void (*append)(void *vector, const T *items, size_t count);

  void extend(Slice<T> items) const { append(vector, items.data, items.size); }
  void push(const T &item) const { append(vector, &item, 1); }
};
