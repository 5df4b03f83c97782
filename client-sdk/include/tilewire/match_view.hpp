// A match as it should be drawn now. A live client and a replay both give one.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tilewire/events.hpp"
#include "tilewire/level.hpp"

namespace tilewire {

namespace sdk {
class ViewState;
}

/// A body in this frame. It is valid until the next `update`.
struct BodyView {
  /// The server's id, as in events and in the mode. It is none for an own shot that the server has not
  /// confirmed.
  BodyId id{};
  /// Stays the same for as long as the body is drawn, even when a shot is confirmed. Key your sprites by it.
  std::uint64_t key = 0;
  std::string_view kind{};  ///< Its name in the game file.
  /// Tells the kind's variants apart. `Art` takes it.
  std::uint32_t look = 0;
  Team team{};                        ///< Whose it is.
  PlayerId player{};                  ///< Who controls it.
  PlayerId owner{};                   ///< Who fired it.
  BodyId carrier{};                   ///< The body that it is attached to.
  std::optional<std::int64_t> tag{};  ///< The game maker's own number for it.
  BodyType type{};                    ///< How it moves.
  bool own = false;                   ///< This client controls it.

  Vec2 position{};  ///< Its centre.
  Vec2 velocity{};  ///< In tiles a second.
  float angle = 0;  ///< The way it faces.
  Rect bounds{};    ///< The upright rectangle round its shape.
  /// Where the newest snapshot has it, for debugging.
  Vec2 server_position{};
  /// Those that this client may see. Never null.
  const Values* values = nullptr;

  /// A value that is a number, or 0.
  double number(std::string_view name) const { return number_in(*values, name); }
  /// A value that is text, or "".
  std::string text(std::string_view name) const { return text_in(*values, name); }
};

/// Pass it by reference. All that it returns is valid until the next `update` or `seek`.
class MatchView {
 public:
  /// Whether there is a world yet. Until there is, the lists are empty and `level` throws an `Error`.
  bool ready() const;
  /// The game's names, and the map as it stands.
  Level level() const;
  /// The bodies, oldest first.
  std::span<const BodyView> bodies() const;
  /// The body with this id, or null.
  const BodyView* body(BodyId id) const;
  /// What the last `update` brought, in order.
  std::span<const Event> events() const;
  /// The contacts that have begun and not ended, each as it was last reported, with the phase `update`.
  std::vector<Contact> contacts() const;
  /// Everyone with a seat, by id.
  std::span<const PlayerInfo> players() const;
  /// The player with this id, or null.
  const PlayerInfo* player(PlayerId id) const;
  /// The phase, the round and the scores.
  const Status& status() const;
  /// What is left of the phase, if it runs out.
  std::optional<Seconds> time_left() const;
  /// The values of the match.
  const Values& values() const;

 protected:
  /// For `Client` and `Replay`. A view is not copied or destroyed apart from them.
  explicit MatchView(const sdk::ViewState& shown) : shown_(&shown) {}
  MatchView(const MatchView&) = default;
  MatchView& operator=(const MatchView&) = default;
  ~MatchView() = default;

 private:
  friend class Art;
  const sdk::ViewState* shown_;
};

}  // namespace tilewire
