// Finds ways for a client's own body, as `Match::way_to` does on the server.
#pragma once

#include <memory>

#include "tilewire/client.hpp"
#include "tilewire/way.hpp"

namespace tilewire {

/// It remembers what it has learned of the map, and follows the client from one world to the next.
class Navigator {
 public:
  /// The client may be moved, but must exist whenever `way_to` is called.
  explicit Navigator(const Client& client);
  /// A navigator that has been moved from may only be assigned to or destroyed.
  Navigator(Navigator&&) noexcept;
  /// Takes over the other navigator.
  Navigator& operator=(Navigator&&) noexcept;
  /// Frees what it has learned.
  ~Navigator();

  /// The input that takes the client's body toward a point. Call it after each `update`, and give the input
  /// to `set_input`. The status is `unreachable` while the client predicts no body with a controller. Throws
  /// an `Error` if the point is not on any map, or if the options name an unknown class.
  Way way_to(Vec2 target, const WayOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilewire
