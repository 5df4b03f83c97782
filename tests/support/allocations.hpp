// Counts this thread's calls of `operator new`. Box2D and OpenSSL use `malloc`, so they are not among them.
#pragma once

#include <cstdint>

namespace tilewire::test {

/// Until it is destroyed, adds them to a total. With null, counts them nowhere.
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
