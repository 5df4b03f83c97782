// Gives out the ids of new bodies.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tilewire/types.hpp"

namespace tilewire::sim {

/// When a world has this many bodies, weapons add no more. Players' own bodies are not counted, and are never
/// refused.
inline constexpr std::size_t max_bodies = 65536;
/// A mode may add this many more, so that it still works in a world that is full of shots.
inline constexpr std::size_t bodies_reserved_for_mode = 4096;
/// The server's ids are below this. A client uses the rest for shots that it has predicted.
inline constexpr std::uint32_t first_predicted_id = 0x80000000;

class BodyIds {
 public:
  /// The server never uses an id twice in a match.
  static BodyIds for_server() { return BodyIds(1); }
  /// A predicted id lasts only until the server confirms the shot, so these start again when they run out.
  static BodyIds for_prediction() { return BodyIds(first_predicted_id); }

  /// Throws an `Error` when the server's ids have run out.
  BodyId take() {
    if (next_ == 0) next_ = first_;
    if (next_ == first_predicted_id && first_ != first_predicted_id)
      throw Error("the match has used up its body ids");
    return BodyId{next_++};
  }

 private:
  explicit BodyIds(std::uint32_t first) : first_(first), next_(first) {}

  std::uint32_t first_;
  std::uint32_t next_;
};

}  // namespace tilewire::sim
