// Loads memory into the CPU's cache before it is needed. It changes no result.
//
// A worker sleeps between ticks, and its cache goes cold. A tick that follows pointers then waits for each
// cache miss in turn, but prefetched misses overlap. Two places use it, with these savings of CPU in the
// arena benchmark: `Room`, for the bodies and Box2D (4%), and `Shard`, for the sessions that a batch of
// datagrams is for (2%). Release 0.1 prefetched in more places, and without any of them it cost 13% more with
// 64 players, and 22% more with 512.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilewire {

/// A range of addresses to prefetch. It is never dereferenced, so the memory may have been freed in the
/// meantime.
struct MemoryRange {
  template <class T>
  static MemoryRange of(const T& object, std::size_t bytes = sizeof(T)) {
    return {reinterpret_cast<std::uintptr_t>(&object), bytes};
  }
  /// Includes the place of the next item that will be added.
  template <class T>
  static MemoryRange of_items(const std::vector<T>& items) {
    return {reinterpret_cast<std::uintptr_t>(items.data()), (items.size() + 1) * sizeof(T)};
  }

  void prefetch() const {
#ifdef __GNUC__
    constexpr std::uintptr_t line_bytes = 64;
    for (std::uintptr_t line = start - start % line_bytes; line < start + bytes; line += line_bytes)
      __builtin_prefetch(reinterpret_cast<const void*>(line));
    // Without this, GCC decides that the function has no effect, and removes the call.
    asm volatile("");
#endif
  }

  std::uintptr_t start = 0;
  std::size_t bytes = 0;
};

}  // namespace tilewire
