// The runs that take a process of their own.
#pragma once

#include <string>

#include "tilewire/types.hpp"

namespace tilewire::test {

/// Plays with this many bots, which leave and join again, until it is killed. Each second it prints its
/// totals.
[[noreturn]] void run_crowd(const std::string& address, int count, std::uint64_t seed);

// Each of these prints its figures, and returns whether they are good.
bool run_siege(Seconds time);
bool run_soak(Seconds time);
/// Plays a shipped game with eight wanderers in the rig, and tapes the first.
bool make_tape(const std::string& game_name, Seconds time, const std::string& file);
bool play_tape(const std::string& file);

}  // namespace tilewire::test
