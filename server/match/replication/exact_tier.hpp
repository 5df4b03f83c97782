// Chooses the bodies that a client predicts, and so gets exactly in every snapshot.
#pragma once

#include <vector>

#include "match/replication/known_bodies.hpp"

namespace tilewire::match {

struct ExactBody {
  /// Bodies of lower rank are sent first, and of equal rank the older.
  float rank = 0;
  BodyId id{};
  WorldSnapshot::Slot slot{};

  auto operator<=>(const ExactBody&) const = default;
};

/// Fills `out` in order of rank, starting with the viewer's own body. `lead_seconds` is how far past this
/// snapshot the client will predict. The last are the bodies that are further away, but are joined to the
/// others or may be pushed by them.
void choose_exact_bodies(const sim::BodyStore& store, const WorldSnapshot& world, const KnownBodies& known,
                         PlayerId player, float lead_seconds, std::vector<ExactBody>& out);

/// The bodies that share a joint with any of these, and those that carry them, sorted.
std::vector<BodyId> bodies_joined_to(const sim::BodyStore& store, const std::vector<ExactBody>& exact);

}  // namespace tilewire::match
