// A mode's hold on its match.
//
// `Body` and `Player` are handles: cheap to copy, and safe to keep for the life of the match. A call that is
// given something impossible, or that is made on a body or player that is gone, throws an `Error`.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilewire/contact.hpp"
#include "tilewire/level.hpp"
#include "tilewire/map_object.hpp"
#include "tilewire/status.hpp"
#include "tilewire/types.hpp"

namespace tilewire {

namespace match {
class MatchState;
}

class Player;

/// Which clients see a value.
enum class Audience : std::uint8_t {
  everyone,  ///< All who can see the body.
  team,      ///< The body's own team.
  owner,     ///< The player who controls it, or who fired it.
};

/// A set of categories, as the game file would write it.
class Categories {
 public:
  /// Names such as "wall", "enemy:tank" and "edge".
  Categories(std::initializer_list<std::string> list) : names_(list) {}
  /// The same, from a list made at run time.
  explicit Categories(std::vector<std::string> list) : names_(std::move(list)) {}
  /// For a game with integer masks.
  static Categories of_bits(std::uint64_t mask) {
    Categories categories{};
    categories.bits_ = mask;
    return categories;
  }

 private:
  friend Access;
  std::vector<std::string> names_;
  std::uint64_t bits_ = 0;
};

/// A body in the match.
class Body {
 public:
  /// Its id, as clients see it too.
  BodyId id() const { return id_; }
  /// False once it has been removed.
  bool exists() const;
  /// The name of its kind.
  const std::string& kind() const;
  /// Whose it is.
  Team team() const;
  /// The player who controls it.
  std::optional<Player> player() const;
  /// The player who fired it, unless that one has left.
  std::optional<Player> owner() const;
  /// The game maker's own number for it.
  std::optional<std::int64_t> tag() const;
  /// The Tiled object that it was made from, with its name and properties, or null.
  const MapObject* object() const;

  /// Its centre.
  Vec2 position() const;
  /// In tiles a second.
  Vec2 velocity() const;
  /// The way it faces.
  float angle() const;
  /// The upright rectangle round its shape.
  Rect bounds() const;
  /// How it moves.
  BodyType type() const;
  /// The input that it had in the last tick.
  Input input() const;
  /// Whether a button went down in the last tick.
  bool pressed(Buttons button) const;

  /// Moves it at once. Its contacts end, and clients do not smooth the jump.
  void teleport(Vec2 position) const;
  /// Sets its velocity. A top-down body without inertia takes its own again in the next tick.
  void set_velocity(Vec2 velocity) const;
  /// Turns it.
  void set_angle(float degrees) const;
  /// Sets how fast it turns, in degrees a second.
  void set_spin(float degrees_a_second) const;
  /// Pushes a dynamic body at its centre.
  void apply_impulse(Vec2 impulse) const;
  /// Changes how it moves.
  void set_type(BodyType type) const;

  /// Changes whose it is. For a player's body, use `Player::set_team`.
  void set_team(Team team) const;
  /// Changes what it is.
  void set_category(const Categories& categories) const;
  /// Changes what it collides with.
  void set_collides(const Categories& categories) const;
  /// Changes what it reports.
  void set_contacts(const Categories& categories) const;
  /// Puts it in a numbered group, or with 0 in none.
  void set_group(int group) const;
  /// Gives it its kind's category, masks and group again.
  void reset_filter() const;

  /// A value that is a number, or 0.
  double number(std::string_view name) const;
  /// A value that is text, or "".
  std::string text(std::string_view name) const;
  /// Sets a value. It keeps its audience unless one is given. A body's values hold about 480 bytes.
  void set(std::string_view name, Value value, std::optional<Audience> audience = std::nullopt) const;
  /// Takes a value away, if it has it.
  void erase(std::string_view name) const;
  /// Adds to a number, and returns the sum.
  double add(std::string_view name, double amount) const;

  /// Makes it follow another body. Until it is dropped it collides with nothing, but still reports.
  void attach(const Body& carrier, Vec2 offset = {}) const;
  /// Lets go of it where it is. This also happens when its carrier is removed.
  void detach() const;
  /// The body that carries it.
  std::optional<Body> carrier() const;
  /// Drives a body that has no player, as a player would. The input holds until the next call.
  void steer(const Input& input) const;
  /// While it is frozen, its input counts for nothing. Each change of phase sets this afresh for players'
  /// bodies.
  void freeze(bool frozen) const;

  /// Whether two handles are of one body.
  friend bool operator==(const Body&, const Body&) = default;

 private:
  friend class Match;
  Body(match::MatchState& state, BodyId id) : state_(&state), id_(id) {}

  match::MatchState* state_;
  BodyId id_;
};

/// Where and as what a player enters the world.
struct SpawnDef {
  std::optional<Vec2> at{};  ///< By default a free place at one of the team's spawn points.
  std::string kind{};        ///< It holds for later spawns too. At first it is the one that the player chose.
};

/// Someone with a seat in the match, with or without a body.
class Player {
 public:
  /// Its id, as clients see it too.
  PlayerId id() const { return id_; }
  /// False once it has left.
  bool exists() const;
  /// The name that it chose, or that its token gave it.
  std::string name() const;
  /// The `sub` of its join token, or "".
  std::string account() const;
  /// The `data` of its join token: text as it is, and anything else as JSON.
  std::string data() const;
  /// Its side.
  Team team() const;
  /// Its own score in this round.
  std::int64_t score() const;
  /// The body that it controls.
  std::optional<Body> body() const;

  /// Moves it, with its body, to another team.
  void set_team(Team team) const;
  /// Gives it a new body, in place of any that it has.
  Body spawn(const SpawnDef& def = {}) const;
  /// Gives it a new body after a time, if it has none then. This replaces the game file's `respawn`.
  void respawn_in(Seconds delay) const;
  /// Sends a message to this player alone.
  void send(const Message& message) const;
  /// Disconnects it at the end of the tick, with a reason that it is shown: UTF-8, of up to 256 bytes.
  void kick(std::string_view why) const;

  /// Whether two handles are of one player.
  friend bool operator==(const Player&, const Player&) = default;

 private:
  friend class Match;
  friend match::MatchState;
  Player(match::MatchState& state, PlayerId id) : state_(&state), id_(id) {}

  match::MatchState* state_;
  PlayerId id_;
};

/// A new body.
struct BodyDef {
  std::string kind{};                 ///< Its name in the game file.
  Vec2 at{};                          ///< Its centre.
  Vec2 velocity{};                    ///< In tiles a second.
  float angle = 0;                    ///< The way it faces.
  Team team{};                        ///< By default the kind's, or the shooter's.
  std::optional<std::int64_t> tag{};  ///< A number of your own, which events show.
  /// Makes it a shot of this body's: it takes its team and its player as owner, and does not touch it.
  BodyId shooter{};
};

/// A new tile.
struct TileDef {
  Cell cell{};                         ///< It must lie on the map.
  std::string tile_class{};            ///< Its name in the game file.
  std::optional<std::uint32_t> gid{};  ///< By default the first of that class on the map.
  std::optional<std::string> layer{};  ///< By default the layer of that one.
};

/// What a query may find.
struct Query {
  /// Finds what this body collides with, and never the body itself. If a player controls it, a ray meets the
  /// world as that player saw it.
  BodyId as{};
  /// Finds these categories instead. "ally:" and "enemy:" go by the team of `as`.
  std::optional<Categories> only{};
};

/// Names a timer.
enum class TimerId : std::uint64_t { none };

/// One running game. With no `as` and no `only`, its queries find everything but sensors.
class Match {
 public:
  /// The name that players join it by.
  const std::string& name() const;
  /// The game's names, and the map as it stands.
  Level level() const;
  /// The tick that has just been stepped.
  Tick tick() const;
  /// The phase, the round and the teams' scores.
  const Status& status() const;
  /// The map's objects of a class, or all of them.
  std::vector<MapObject> objects(std::string_view type = {}) const;

  /// The body with this id.
  Body body(BodyId id) const;
  /// The body that a party is.
  Body body(const Party& party) const { return body(party.id()); }
  /// The bodies of a kind, or all of them, oldest first.
  std::vector<Body> bodies(std::string_view kind = {}) const;
  /// The oldest body with this tag.
  std::optional<Body> tagged(std::int64_t tag) const;
  /// The player with this id, unless it has left.
  std::optional<Player> player(PlayerId id) const;
  /// Everyone with a seat.
  std::vector<Player> players() const;

  /// A seeded place in an area where a body of this kind fits: clear of tiles, and if it can be, of other
  /// bodies and far from players.
  Vec2 free_place(std::string_view kind, const Rect& area);
  /// Adds a body.
  Body spawn(const BodyDef& def);
  /// Removes a body, if it is still there.
  void remove(const Body& body);
  /// Removes a party's body, or the tiles that it lists, if they are still there.
  void remove(const Party& party);
  /// Sets a tile. Returns false, and does nothing, if a body that it would stop is in the way.
  bool set_tile(const TileDef& def);
  /// Removes a cell's tiles of a class.
  void clear_tile(Cell cell, std::string_view tile_class);

  /// The bodies that overlap a rectangle, oldest first.
  std::vector<Body> overlapping(const Rect& area, const Query& query = {}) const;
  /// The bodies that overlap a circle, oldest first.
  std::vector<Body> overlapping(Vec2 centre, float radius, const Query& query = {}) const;
  /// The first body, tile or closed edge on the way from one point to another.
  std::optional<RayHit> cast_ray(Vec2 from, Vec2 to, const Query& query = {}) const;

  /// Calls a function after a time. A new round cancels all timers.
  TimerId after(Seconds delay, std::function<void()> action);
  /// Calls a function at this period.
  TimerId every(Seconds period, std::function<void()> action);
  /// Stops a timer, if it is still running.
  void cancel(TimerId timer);
  /// A number from `least` up to `most`, from the match's seed.
  double random(double least = 0, double most = 1);

  /// A value of the match that is a number, or 0.
  double number(std::string_view name) const;
  /// A value of the match that is text, or "".
  std::string text(std::string_view name) const;
  /// Sets a value that all clients see. A match holds up to 256, of about 480 bytes each, and keeps them from
  /// round to round.
  void set(std::string_view name, Value value);
  /// Takes a value away, if the match has it.
  void erase(std::string_view name);
  /// Sends a message to all players and spectators.
  void send(const Message& message);
  /// Sends a message to one team.
  void send(Team team, const Message& message);

  /// Adds to a team's score, unless the round has ended.
  void add_score(Team team, std::int64_t points);
  /// Adds to a player's own score, unless it has left or the round has ended.
  void add_score(PlayerId player, std::int64_t points);
  /// Ends the round, if one is being played. `Team::none` is a draw. The reason is UTF-8, of up to 256 bytes.
  void end_round(Team winner, std::string_view reason = {});
  /// Ends the round in the same way, with one player as its winner.
  void end_round(PlayerId winner, std::string_view reason = {});

 private:
  friend Access;
  explicit Match(match::MatchState& state) : state_(&state) {}

  match::MatchState* state_;
};

}  // namespace tilewire
