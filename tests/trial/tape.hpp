// A tape holds all that came to one client of a match in virtual time, and when. A client that is played it
// must do exactly what the first did, whichever compiler built it. This part builds on any platform.
#pragma once

#include <iosfwd>

#include "brain.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::test {

/// One answer of the wire.
struct Moment {
  net::Time time{};
  std::optional<sdk::TransportEvent> arrival{};
};

void write_moment(std::ostream& out, const Moment& moment);

/// Plays the taped client, and keeps every correction and every place that a body is drawn at.
class TapeSubject {
 public:
  void play(Client& client);
  void report(const Client& client) const;

 private:
  std::unique_ptr<bot::Brain> brain_ = bot::wanderer(0);
  Tick thought_{};
  std::string seen_;
};

/// Prints the client's figures, and returns whether it was still playing at the end.
bool play_tape(std::istream& in);

}  // namespace tilewire::test
