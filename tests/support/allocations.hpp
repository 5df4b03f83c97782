// Counts this thread's calls of `operator new`. Box2D and OpenSSL use `malloc`, so their allocations are not
// counted.
#pragma once

#include <cstdint>

namespace tilewire::test {

/// While this object exists, allocations are added to `*total`. With a null pointer, they are not counted.
class CountAllocations {
 public:
  explicit CountAllocations(std::uint64_t* total);
  ~CountAllocations();
  CountAllocations(const CountAllocations&) = delete;
  CountAllocations& operator=(const CountAllocations&) = delete;

 private:
  std::uint64_t* outer_;
};

}  // namespace tilewire::test
