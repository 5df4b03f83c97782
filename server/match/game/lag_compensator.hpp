// Lag compensation. It keeps the recent positions of bodies, so that a ray hits what its shooter saw.
#pragma once

#include <array>
#include <vector>

#include "net/codec/inputs.hpp"
#include "sim/store/body_store.hpp"

namespace tilewire::match {

class LagCompensator {
 public:
  /// Rewinds by this many ticks at most.
  explicit LagCompensator(std::int32_t max_rewind);

  /// Call it after every step.
  void record(const sim::BodyStore& store);

  /// Where the viewer's client drew the target when it made this tick's input.
  ///
  /// A client draws a near body where it predicts it to be. That is somewhere between the extrapolated and
  /// the real position, so both are returned.
  std::array<sim::Motion, 2> rewind(const sim::BodyStore& store, const sim::Body& viewer, net::View view,
                                    const sim::Body& target) const;
  /// How far any part of a body that `rewind` has placed can be from the body as it is now.
  float max_displacement(net::View view) const;

 private:
  struct PastState {
    BodyId id{};
    sim::Motion motion{};
    BodyId riding{};
    std::uint32_t teleports = 0;
    /// Its motion at the start of that tick.
    sim::Motion before{};
  };

  struct PastTick {
    /// Sorted by id.
    std::vector<PastState> states{};
    /// Upper bounds over all bodies: how far one moves in a tick, and how far its shape reaches from its
    /// position.
    float longest_step = 0;
    float widest_reach = 0;
  };

  const PastState* find(BodyId id, std::int64_t tick) const;
  PastState at(const sim::Body& body, std::int64_t tick) const;

  std::int32_t max_rewind_;
  std::int64_t newest_ = 0;
  /// A ring buffer, indexed by tick.
  std::vector<PastTick> ticks_;
};

}  // namespace tilewire::match
