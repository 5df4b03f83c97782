// Adds up the CPU time that a thread spends in scripts.
//
// A busy machine can hold a thread up for any length of time, so real time proves nothing. But reading the
// CPU time takes a system call, so that begins only after a few milliseconds of real time, which are not
// counted.
#pragma once

#include <chrono>
#include <ctime>
#include <utility>

namespace tilewire::lua {

class CpuMeter {
 public:
  /// Starts a span of time that counts.
  void start() { mark_ = now(); }

  /// Adds the time since `start` or the last `lap`, and returns the total.
  std::chrono::nanoseconds lap() {
    const std::chrono::nanoseconds before = std::exchange(mark_, now());
    if (is_slow()) return cpu_time_ += mark_ - before;
    real_time_ += mark_ - before;
    if (is_slow()) start();
    return {};
  }

 private:
  bool is_slow() const { return real_time_ >= std::chrono::milliseconds(5); }

  std::chrono::nanoseconds now() const {
    timespec time{};
    clock_gettime(is_slow() ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  std::chrono::nanoseconds mark_{};
  std::chrono::nanoseconds real_time_{};
  std::chrono::nanoseconds cpu_time_{};
};

}  // namespace tilewire::lua
