// The long-running tests, each of which runs as a separate process.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string>

#include "tilewire/types.hpp"

namespace tilewire::test {

/// Plays with this many bots, which leave and join again, until it is killed. Each second it prints its
/// totals.
[[noreturn]] void run_crowd(int port, int count, std::uint64_t seed);

/// Prints the figures of one check, and returns `passed`.
inline bool verdict(bool passed, const std::string& figures) {
  fmt::print("{}: {}\n", passed ? "ok" : "FAILED", figures);
  std::fflush(stdout);
  return passed;
}

// Each of these prints its measurements, and returns whether the test passed.
bool run_siege(Seconds time);
bool run_soak(Seconds time);
/// Plays a shipped game with wandering bots in the rig, and saves what the first one receives to `file`.
bool make_tape(const std::string& game_name, Seconds time, const std::string& file, std::uint64_t rivals);

}  // namespace tilewire::test
