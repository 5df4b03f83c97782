// Where bodies have lately been, so that a ray can meet the world as its shooter saw it.
#pragma once

#include <array>
#include <vector>

#include "net/codec/inputs.hpp"
#include "sim/physics/body_store.hpp"

namespace tilewire::match {

class LagCompensator {
 public:
  /// Rewinds by this many ticks at most.
  explicit LagCompensator(std::int32_t max_rewind);

  /// Call it after every step.
  void record(const sim::BodyStore& store);

  /// Where the viewer's client drew the target when it made the input of this tick. A near body is drawn
  /// where the client predicts it, which lies between where it was heading and where it went, so there are
  /// two answers.
  std::array<sim::Motion, 2> seen(const sim::BodyStore& store, const sim::Body& viewer, net::View view,
                                  const sim::Body& target) const;

 private:
  struct Trace {
    BodyId id{};
    sim::Motion motion{};
    BodyId riding{};
    std::uint32_t teleports = 0;
  };

  Trace at(const sim::Body& body, std::int64_t tick) const;

  std::int32_t max_rewind_;
  /// A ring, by tick.
  std::vector<std::vector<Trace>> ticks_;
};

}  // namespace tilewire::match
