// A read-only view of a match, as it should be drawn now. `Client` and `Replay` both provide one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tilewire/events.hpp"
#include "tilewire/joint.hpp"
#include "tilewire/level.hpp"

namespace tilewire {

namespace sdk {
class ViewState;
}

/// The default limit on the memory of a world: its tiles, shapes and images. It is enough for a map of the
/// largest size, with the most images that a server sends.
inline constexpr std::size_t default_max_world_bytes = std::size_t{256} << 20;

/// A body in this frame. It is valid until the next `update`.
struct BodyView {
  /// The server's id for the body, as used in events and in the game mode. It is `none` for a predicted shot
  /// that the server has not confirmed yet.
  BodyId id{};
  /// A key that stays the same as long as the body is drawn, even when a predicted shot is confirmed. Use it
  /// to identify your sprites.
  std::uint64_t key = 0;
  std::string_view kind{};  ///< The name of the body's kind in the game file.
  /// Identifies the variant of the kind. `Art` uses it to find the body's sprite and shape.
  std::uint32_t look = 0;
  Team team{};                        ///< The team that it belongs to.
  PlayerId player{};                  ///< The player who controls it.
  PlayerId owner{};                   ///< The player who fired it.
  BodyId carrier{};                   ///< The body that it is attached to.
  std::optional<std::int64_t> tag{};  ///< A number that the game has given to the body.
  BodyType type{};                    ///< Dynamic, kinematic or fixed.
  bool own = false;                   ///< True if this client controls it.

  Vec2 position{};  ///< Its centre.
  Vec2 velocity{};  ///< In tiles a second.
  float angle = 0;  ///< The direction that it faces, in degrees.
  Rect bounds{};    ///< The axis-aligned bounding box of its shape.
  /// Its position in the newest snapshot, for debugging.
  Vec2 server_position{};
  /// The body's values that this client may see. Never null.
  const Values* values = nullptr;

  /// Returns the value with this name if it is a number, or else 0.
  double number(std::string_view name) const { return number_in(*values, name); }
  /// Returns the value with this name if it is text, or else "".
  std::string text(std::string_view name) const { return text_in(*values, name); }
};

/// Pass a view by reference. Everything that it returns is valid until the next `update` or `seek`.
class MatchView {
 public:
  /// Whether the world has arrived. Until then, the lists are empty and `level` throws an `Error`.
  bool ready() const;
  /// The names that the game defines, and the current state of the map.
  Level level() const;
  /// The bodies, oldest first.
  std::span<const BodyView> bodies() const;
  /// The body with this id, or null.
  const BodyView* body(BodyId id) const;
  /// The joints whose bodies are both drawn, with their ends where they are in this frame.
  std::vector<JointView> joints() const;
  /// The events of the last `update`, in order.
  std::span<const Event> events() const;
  /// The contacts that have begun and not ended, each as it was last reported, with the phase `update`.
  std::vector<Contact> contacts() const;
  /// All players, sorted by id. Spectators are not included.
  std::span<const PlayerInfo> players() const;
  /// The player with this id, or null.
  const PlayerInfo* player(PlayerId id) const;
  /// The phase, the round and the scores.
  const Status& status() const;
  /// The time left in the current phase, if the phase has a time limit.
  std::optional<Seconds> time_left() const;
  /// The values of the match.
  const Values& values() const;

 protected:
  /// A view exists only as a part of a `Client` or a `Replay`, and cannot be copied or destroyed separately.
  explicit MatchView(const sdk::ViewState& state) : state_(&state) {}
  MatchView(const MatchView&) = default;
  MatchView& operator=(const MatchView&) = default;
  ~MatchView() = default;

 private:
  friend class Art;
  const sdk::ViewState* state_;
};

}  // namespace tilewire
