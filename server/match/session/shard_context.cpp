#include "match/session/shard_context.hpp"

#include "tilewire/v1/packet.pb.h"

namespace tilewire::match {

ShardContext::ShardContext(ShardOutput& to, const Limits& bounds)
    : output(&to),
      limits(bounds),
      incoming(std::make_unique<v1::Packet>()),
      outgoing(std::make_unique<v1::Packet>()),
      snapshot_extras(std::make_unique<v1::Snapshot>()) {}

ShardContext::~ShardContext() = default;

}  // namespace tilewire::match
