// Connections that tie up a server: they send little or nothing, and never read.
#pragma once

#include "support/siege.hpp"

namespace tilewire::test {

/// The name of a file that is too large for a socket's buffers, which the server must serve.
inline constexpr const char* large_download = "large.bin";

/// Holds the connections until `end`, and opens another for each that the server closes.
void hold_stalling_connections(int port, std::chrono::steady_clock::time_point end, SiegeReport& report);

}  // namespace tilewire::test
