// Encodes the full state of a body that a client predicts.
#pragma once

#include <string>

#include "net/protocol.hpp"
#include "sim/bodies/body.hpp"

namespace tilewire::v1 {
class ExactBody;
}

namespace tilewire::net {

/// Appends one item of `Snapshot.exact`, with its tag and length. Without the ammunition, it is the same for
/// all clients of a format.
void append_exact(const sim::Body& body, SnapshotFormat format, bool with_ammo, std::string& out);
sim::BodyState decode(const v1::ExactBody& body, const sim::WorldDef& def);

}  // namespace tilewire::net
