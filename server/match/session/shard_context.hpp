// What the sessions of one shard have in common.
#pragma once

#include "match/session/counters.hpp"
#include "match/session/messages.hpp"
#include "net/codec/inputs.hpp"

namespace tilewire::v1 {
class Packet;
}

namespace tilewire::match {

struct ShardContext {
  ShardContext(ShardOutlet& to, const Limits& bounds);
  ~ShardContext();

  ShardOutlet* outlet;
  Limits limits;
  Counters counters;
  /// Tests start it just below a wrap.
  net::PacketNumber first_packet = 0;
  // Reused, so that a steady tick allocates nothing.
  std::unique_ptr<v1::Packet> incoming;
  std::unique_ptr<v1::Packet> outgoing;
  std::unique_ptr<v1::Packet> events_only;
  std::vector<net::TimedInput> inputs;
};

}  // namespace tilewire::match
