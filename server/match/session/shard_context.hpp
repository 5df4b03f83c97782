// What all the sessions of one shard share.
#pragma once

#include "match/replication/snapshot_writer.hpp"
#include "match/session/counters.hpp"
#include "match/session/messages.hpp"
#include "net/codec/inputs.hpp"

namespace tilewire::v1 {
class Packet;
class Snapshot;
}  // namespace tilewire::v1

namespace tilewire::match {

struct ShardContext {
  ShardContext(ShardOutput& to, const Limits& bounds);
  ~ShardContext();

  ShardOutput* output;
  Limits limits;
  Counters counters;
  /// The number of a session's first packet. Tests set it just below a wrap-around.
  net::PacketNumber first_packet = 0;
  /// The last `ShowError`.
  std::string reload_error;
  // Reused, so that a steady tick allocates nothing.
  std::unique_ptr<v1::Packet> incoming;
  std::unique_ptr<v1::Packet> outgoing;
  /// The fields of a snapshot that the `snapshot_writer` does not write.
  std::unique_ptr<v1::Snapshot> snapshot_extras;
  std::string snapshot;
  SnapshotWriter snapshot_writer;
  std::vector<net::TimedInput> inputs;
};

}  // namespace tilewire::match
