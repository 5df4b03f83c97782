#include "support/allocations.hpp"

#include <cstddef>
#include <utility>

namespace {

thread_local std::uint64_t* counted = nullptr;

}  // namespace

// The linker's --wrap sends our calls here, which leaves a sanitizer's own `operator new` in place.
extern "C" {
void* real_new(std::size_t bytes) asm("__real__Znwm");
void* counting_new(std::size_t bytes) asm("__wrap__Znwm");
void* counting_new(std::size_t bytes) {
  if (counted != nullptr) ++*counted;
  return real_new(bytes);
}
}

namespace tilewire::test {

CountAllocations::CountAllocations(std::uint64_t* total) : outer_(std::exchange(counted, total)) {}
CountAllocations::~CountAllocations() { counted = outer_; }

}  // namespace tilewire::test
