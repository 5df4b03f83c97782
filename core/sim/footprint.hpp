// Brings memory into the cache ahead of its use.
//
// Between two ticks the cache goes cold, and a tick that follows pointers then waits for each miss in turn.
// Asked for together, the misses overlap. None of this changes any result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilewire::sim {

/// A stretch of memory. It is never read, so it may have been freed since.
struct Stretch {
  template <class T>
  static Stretch of(const T& object) {
    return {reinterpret_cast<std::uintptr_t>(&object), sizeof object};
  }
  template <class T>
  static Stretch of_items(const std::vector<T>& items) {
    return {reinterpret_cast<std::uintptr_t>(items.data()), (items.size() + 1) * sizeof(T)};
  }

  void fetch() const {
#ifdef __GNUC__
    constexpr std::uintptr_t line_bytes = 64;
    for (std::uintptr_t line = start - start % line_bytes; line < start + bytes; line += line_bytes)
      __builtin_prefetch(reinterpret_cast<const void*>(line));
    // GCC takes a function that only prefetches for one that does nothing, and drops the call.
    asm volatile("");
#endif
  }

  std::uintptr_t start = 0;
  std::size_t bytes = 0;
};

/// What a tick is likely to touch, noted while it was in the cache.
using Footprint = std::vector<Stretch>;

}  // namespace tilewire::sim
