// Loads memory into the CPU's cache before it is needed. It changes no result.
//
// A worker sleeps between ticks, and its cache goes cold. A tick that follows pointers then waits for each
// cache miss in turn, but prefetched misses overlap. `Room` prefetches a match during its tick, `Shard` the
// sessions that a batch of datagrams is for, and `UdpSocket` its buffers. docs/performance.md has the gains.
#pragma once

#include <algorithm>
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
  static MemoryRange of_items(const std::vector<T>& items, std::size_t most = SIZE_MAX) {
    return {reinterpret_cast<std::uintptr_t>(items.data()), std::min(items.size() + 1, most) * sizeof(T)};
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

/// A CPU drops about a tenth of the prefetches in a long row. A second pass costs little, because most of its
/// lines have arrived.
inline void prefetch_all(const std::vector<MemoryRange>& ranges) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const MemoryRange& range : ranges) range.prefetch();
  }
}

}  // namespace tilewire
