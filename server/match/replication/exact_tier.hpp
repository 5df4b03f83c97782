// Chooses the bodies that a client predicts, and so gets exactly in every snapshot.
#pragma once

#include <vector>

#include "match/replication/known_bodies.hpp"

namespace tilewire::match {

/// A body in a queue. Those of lower rank are sent first, and of equal rank the older.
struct Ranked {
  float rank = 0;
  BodyId id{};
  KnownBody* known = nullptr;

  bool operator<(const Ranked& other) const { return rank != other.rank ? rank < other.rank : id < other.id; }
};

/// Fills `out` in order of rank, starting with the viewer's own body. `lead_seconds` is how far past this
/// snapshot the client will predict.
void choose_exact_bodies(const WorldSnapshot& world, KnownBodies& known, PlayerId player, float lead_seconds,
                         std::vector<Ranked>& out);

}  // namespace tilewire::match
