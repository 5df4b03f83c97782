// Encodes the bodies that were removed, or that left a client's view.
#pragma once

#include <vector>

#include "net/snapshot/delta_rows.hpp"
#include "tilewire/contact.hpp"

namespace tilewire::v1 {
class Gone;
class Snapshot;
}  // namespace tilewire::v1

namespace tilewire::net {

/// When and why a body disappeared for a client.
struct Departure {
  BodyId id{};
  Tick tick{};
  Removal reason{};
};

/// The columns are the id, how many ticks ago, and the reason.
using RemovalRows = DeltaRows<3, 0>;

// These are for the snapshot of tick `now`, in the dense and in the basic format.
RemovalRows::Row removal_row(const Departure& departure, Tick now);
void encode(const Departure& departure, Tick now, v1::Gone& out);
/// Reads both formats.
std::vector<Departure> decode_departures(const v1::Snapshot& snapshot);

}  // namespace tilewire::net
