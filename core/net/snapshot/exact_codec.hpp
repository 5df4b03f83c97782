// Encodes the full state of a body that a client predicts.
#pragma once

#include <string>

#include "net/protocol.hpp"
#include "sim/bodies/body.hpp"

namespace tilewire::v1 {
class ExactBody;
}

namespace tilewire::net {

/// Appends one item of `Snapshot.exact`, with its tag and length. Only the body's own player gets its
/// ammunition, and only the others get its next command.
void append_exact(const sim::Body& body, SnapshotFormat format, bool is_own, std::string& out);
/// Whether `is_own` makes a difference.
bool differs_for_own_player(const sim::Body& body);
sim::BodyState decode(const v1::ExactBody& body, const sim::WorldDef& def);

}  // namespace tilewire::net
