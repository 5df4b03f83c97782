// Seeded random numbers. Unlike the standard distributions, they are the same with every standard library.
#pragma once

#include <cstdint>
#include <random>

namespace tilewire::sim {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// In the range [0, 1).
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  double between(double least, double most) { return least + (most - least) * fraction(); }
  bool chance(double probability) { return probability > 0 && fraction() < probability; }
  /// In the range [0, count).
  std::size_t index(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace tilewire::sim
