// The API through which a mode reads and changes its match.
//
// `Body` and `Player` are handles: cheap to copy, and safe to keep for the life of the match. A call throws
// an `Error` if an argument is invalid, or if it is made on a body that has been removed or a player who has
// left.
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
#include "tilewire/joint.hpp"
#include "tilewire/level.hpp"
#include "tilewire/map_object.hpp"
#include "tilewire/status.hpp"
#include "tilewire/types.hpp"
#include "tilewire/way.hpp"

namespace tilewire {

namespace match {
class MatchState;
}

class Player;

/// Which clients see a value.
enum class Audience : std::uint8_t {
  everyone,  ///< Every client that can see the body.
  team,      ///< The body's own team.
  owner,     ///< The player who controls the body, or who fired it.
};

/// A set of categories, as the game file would write it.
class Categories {
 public:
  /// Names such as "wall", "enemy:tank" and "edge".
  Categories(std::initializer_list<std::string> list) : names_(list) {}
  /// The same, from a list of names that is built at run time.
  explicit Categories(std::vector<std::string> list) : names_(std::move(list)) {}
  /// A set given as a bit mask, for a game that uses integer masks.
  static Categories of_bits(std::uint64_t mask) {
    Categories categories{};
    categories.bits_ = mask;
    return categories;
  }

  /// For Tilewire itself.
  const std::vector<std::string>& names(const InternalKey& /*key*/) const { return names_; }
  /// For Tilewire itself.
  std::uint64_t bits(const InternalKey& /*key*/) const { return bits_; }

 private:
  std::vector<std::string> names_;
  std::uint64_t bits_ = 0;
};

/// How a body follows its carrier, for `Body::attach`.
struct AttachOptions {
  /// The offset and the body turn as the carrier does. If the carrier is seen from the side, the offset is
  /// mirrored while it faces left.
  bool turns = false;
};

/// A handle to a body in the match.
class Body {
 public:
  /// The body's id, which is the same on clients.
  BodyId id() const { return id_; }
  /// False once the body has been removed. This never throws.
  bool exists() const;
  /// The name of its kind.
  const std::string& kind() const;
  /// The body's team, or `Team::none`.
  Team team() const;
  /// The player who controls the body, if any.
  std::optional<Player> player() const;
  /// The player who fired the body, unless that player has left.
  std::optional<Player> owner() const;
  /// The number that the game file, the map or the mode gave the body as its `tag`, if any.
  std::optional<std::int64_t> tag() const;
  /// The Tiled object that the body was made from, with its name and properties, or null.
  const MapObject* object() const;

  /// The position of the body's centre.
  Vec2 position() const;
  /// The velocity, in tiles a second.
  Vec2 velocity() const;
  /// The direction that the body faces, in degrees.
  float angle() const;
  /// The angular velocity, in degrees a second.
  float spin() const;
  /// The axis-aligned bounding box of the body's shape.
  Rect bounds() const;
  /// Whether the body is dynamic, kinematic or static.
  BodyType type() const;
  /// The input that the body had in the last tick.
  Input input() const;
  /// Whether a button went down in the last tick.
  bool pressed(Buttons button) const;
  /// A slot of the body's controller. Throws an `Error` if none has this name.
  float slot(std::string_view name) const;

  /// Moves the body at once. Its contacts end, and clients do not interpolate across the jump.
  void teleport(Vec2 position) const;
  /// Sets the velocity, which may be at most 2 tiles a tick. A top-down controller with instant acceleration
  /// overwrites it in the next tick.
  void set_velocity(Vec2 velocity) const;
  /// Sets the body's angle.
  void set_angle(float degrees) const;
  /// Sets the angular velocity, in degrees a second. A body turns by at most a quarter turn a tick, which is
  /// 5,400 degrees a second at 60 ticks a second. A faster spin is lowered to that.
  void set_spin(float degrees_a_second) const;
  /// Applies an impulse at the centre of a dynamic body. It has no effect on other bodies. The resulting
  /// speed is limited to 2 tiles a tick. A top-down body without inertia is knocked back for its `recovery`.
  void apply_impulse(Vec2 impulse) const;
  /// Makes the body dynamic, kinematic or static.
  void set_type(BodyType type) const;

  /// Changes the body's team. For a player's body, use `Player::set_team`.
  void set_team(Team team) const;
  /// Replaces the categories that the body belongs to.
  void set_category(const Categories& categories) const;
  /// Replaces the categories that the body collides with.
  void set_collides(const Categories& categories) const;
  /// Replaces the categories with which the body reports contacts.
  void set_contacts(const Categories& categories) const;
  /// Puts the body in a numbered collision group, or in no group with 0. This replaces `group = "team"`.
  void set_group(int group) const;
  /// Restores the category, masks and group of the body's kind. The body keeps its team.
  void reset_filter() const;

  /// The body's value of this name if it is a number, or else 0.
  double number(std::string_view name) const;
  /// The body's value of this name if it is text, or else "".
  std::string text(std::string_view name) const;
  /// Sets a value, which is replicated to clients. The value keeps its current audience unless one is given.
  /// A body's values may take about 480 bytes in total.
  void set(std::string_view name, Value value, std::optional<Audience> audience = std::nullopt) const;
  /// Removes a value, if the body has it.
  void erase(std::string_view name) const;
  /// Adds to a numeric value, and returns the sum. A missing value counts as 0.
  double add(std::string_view name, double amount) const;

  /// Makes this body follow `carrier` at an offset. Until it is detached it collides with nothing, but still
  /// reports contacts.
  void attach(const Body& carrier, Vec2 offset = {}) const;
  /// The same, with options.
  void attach(const Body& carrier, Vec2 offset, AttachOptions options) const;
  /// Detaches the body from its carrier, and leaves it where it is. This also happens when the carrier is
  /// removed.
  void detach() const;
  /// The body that this one is attached to, if any.
  std::optional<Body> carrier() const;
  /// Joins this body to another or to the map, where they are now. Up to 6 joints can be added to one body,
  /// and any number can end at it. A joint is removed with either of its bodies.
  JointId add_joint(const JointDef& def) const;
  /// The joints that were added to this body or end at it, oldest first.
  std::vector<JointView> joints() const;
  /// Removes one of those joints, if it still exists.
  void remove_joint(JointId joint) const;
  /// Replaces the motor of a hinge or a slider among them, or takes it away.
  void set_motor(JointId joint, std::optional<Motor> motor) const;
  /// Sets the input of a body that has no player, as a player would. The input stays in effect until the next
  /// call. Throws an `Error` if a player controls the body.
  void steer(const Input& input) const;
  /// While a body is frozen, its input is ignored. Each change of phase overwrites this setting for players'
  /// bodies.
  void freeze(bool frozen) const;

  /// Whether two handles refer to the same body.
  friend bool operator==(const Body&, const Body&) = default;

  /// For Tilewire itself.
  Body(match::MatchState& state, BodyId id) : state_(&state), id_(id) {}
  /// For Tilewire itself.
  const Values& values(const InternalKey& key) const;
  /// For Tilewire itself.
  const std::vector<std::string>& booleans(const InternalKey& key) const;
  /// For Tilewire itself.
  void set_boolean(const InternalKey& key, std::string_view name, bool value,
                   std::optional<Audience> audience = std::nullopt) const;

 private:
  match::MatchState* state_;
  BodyId id_;
};

/// The position and kind of a player's new body.
struct SpawnDef {
  std::optional<Vec2> at{};  ///< By default a free position at one of the team's spawn points.
  /// The kind, which also applies to later spawns. If empty, the player keeps its current kind, which at
  /// first is the one that it chose.
  std::string kind{};
};

/// A handle to a player in the match, with or without a body. Spectators are not players.
class Player {
 public:
  /// The most bytes that a player's document may have as JSON.
  static constexpr std::size_t max_saved_bytes = 16384;
  /// How deeply a script may nest tables in a player's document, counting the document itself.
  static constexpr int max_saved_depth = 8;

  /// The player's id, which is the same on clients.
  PlayerId id() const { return id_; }
  /// False once the player has left. This never throws.
  bool exists() const;
  /// The name that the player chose, or the one in its join token.
  std::string name() const;
  /// The `sub` claim of the player's join token (a JWT), or "".
  std::string account() const;
  /// The `data` claim of the player's join token: a string unchanged, and anything else as JSON.
  std::string data() const;
  /// The player's team, or `Team::none`.
  Team team() const;
  /// The player's own score in this round.
  std::int64_t score() const;
  /// The body that the player controls, if any.
  std::optional<Body> body() const;
  /// Whether the server plays it, to fill a seat.
  bool bot() const;
  /// The fields of the player's document, which lasts from one visit to the next. It is loaded before
  /// `on_join`. That of a bot, or of a player with neither a token nor a key, starts empty and is not stored.
  Values saved() const;

  /// Moves the player and its body to another team.
  void set_team(Team team) const;
  /// Gives the player a new body, which replaces any body that it has.
  Body spawn(const SpawnDef& def = {}) const;
  /// Gives the player a new body after a delay, if it has none by then. This overrides the game file's
  /// `respawn`.
  void respawn_in(Seconds delay) const;
  /// Sends a message to this player alone.
  void send(const Message& message) const;
  /// Shows the player a question with up to 8 choices, and calls `on_answer` with the index of the one that
  /// is chosen. A later question, a new round or another map takes it away unanswered. Bots never answer.
  void ask(std::string_view question, const std::vector<std::string>& choices,
           std::function<void(std::size_t choice)> on_answer) const;
  /// Disconnects the player at the end of the tick. The client receives `why`, which must be UTF-8 of up to
  /// 256 bytes.
  void kick(std::string_view why) const;
  /// Sets a field of the player's document. Throws an `Error` if that would exceed `max_saved_bytes`.
  void save(std::string_view name, const Value& value) const;
  /// Removes a field of the player's document, if it has one.
  void erase_saved(std::string_view name) const;

  /// Whether two handles refer to the same player.
  friend bool operator==(const Player&, const Player&) = default;

  /// For Tilewire itself.
  Player(match::MatchState& state, PlayerId id) : state_(&state), id_(id) {}
  /// For Tilewire itself.
  const std::string& saved_json(const InternalKey& key) const;
  /// For Tilewire itself.
  std::int64_t saved_table(const InternalKey& key) const;

 private:
  match::MatchState* state_;
  PlayerId id_;
};

/// The definition of a new body, for `Match::spawn`.
struct BodyDef {
  std::string kind{};                 ///< The name of a kind in the game file.
  Vec2 at{};                          ///< The position of its centre.
  Vec2 velocity{};                    ///< In tiles a second.
  float angle = 0;                    ///< The direction that it faces, in degrees.
  Team team{};                        ///< By default the kind's, or the shooter's.
  std::optional<std::int64_t> tag{};  ///< A number of your own, which events show.
  /// Makes the new body a shot fired by this body. The shot gets the shooter's team, is owned by the
  /// shooter's player, and does not touch the shooter.
  BodyId shooter{};
};

/// The definition of a new tile, for `Match::set_tile`.
struct TileDef {
  Cell cell{};                         ///< It must lie on the map.
  std::string tile_class{};            ///< The name of a tile class in the game file.
  std::optional<std::uint32_t> gid{};  ///< By default the gid of the map's first tile of that class.
  std::optional<std::string> layer{};  ///< By default the layer of the map's first tile of that class.
};

/// A filter for overlap queries and ray casts.
struct Query {
  /// The query finds what this body collides with, and never the body itself. If a player controls the body,
  /// a ray cast is lag-compensated: it is tested against the world as that player saw it.
  BodyId as{};
  /// If set, the query finds these categories instead. "ally:" and "enemy:" are relative to the team of `as`.
  std::optional<Categories> only{};
};

/// Identifies a timer, for `Match::cancel`.
enum class TimerId : std::uint64_t { none };

/// One running match. A query with no `as` and no `only` finds everything except sensors.
class Match {
 public:
  /// The most entries that `top` can give.
  static constexpr int max_top_entries = 100;

  /// The name by which players join the match.
  const std::string& name() const;
  /// The present map, as the game file names it, or "" in a game that has only a `size`.
  const std::string& map() const;
  /// The game's teams, buttons and current map.
  Level level() const;
  /// The tick that has just been stepped.
  Tick tick() const;
  /// The phase, the round and the teams' scores.
  const Status& status() const;
  /// The map's objects of a Tiled class, or all of them if `type` is empty.
  std::vector<MapObject> objects(std::string_view type = {}) const;
  /// The map's object with this id, or null. A Tiled property that refers to an object holds its id. The
  /// pointer is valid as long as the mode exists.
  const MapObject* object(std::int64_t id) const;
  /// The body that was made from this object in this round, unless it has been removed or none was made. The
  /// object is identified by its id.
  std::optional<Body> body_of(const MapObject& object) const;

  /// A handle to the body with this id. This does not check that the body exists.
  Body body(BodyId id) const;
  /// A handle to the body of a contact's or a ray's party.
  Body body(const Party& party) const { return body(party.id()); }
  /// The bodies of a kind, or all bodies if `kind` is empty, oldest first.
  std::vector<Body> bodies(std::string_view kind = {}) const;
  /// The oldest body with this tag.
  std::optional<Body> tagged(std::int64_t tag) const;
  /// The player with this id, unless that player has left.
  std::optional<Player> player(PlayerId id) const;
  /// All players in the match.
  std::vector<Player> players() const;

  /// Picks a position in an area where a body of this kind fits, at random from the match's seed. The
  /// position is clear of tiles and, if possible, clear of other bodies and far from players.
  Vec2 free_place(std::string_view kind, const Rect& area);
  /// Adds a body. Throws an `Error` if the match already has 69,632 bodies besides those of its players.
  Body spawn(const BodyDef& def);
  /// Removes a body, if it still exists.
  void remove(const Body& body);
  /// Removes a party's body, or the tiles that the party lists, if they still exist.
  void remove(const Party& party);
  /// Sets a tile. Returns false, and does nothing, if the tile would overlap a dynamic body that it collides
  /// with.
  bool set_tile(const TileDef& def);
  /// Removes a cell's tiles of a class.
  void clear_tile(Cell cell, std::string_view tile_class);

  /// The bodies that overlap a rectangle, oldest first.
  std::vector<Body> overlapping(const Rect& area, const Query& query = {}) const;
  /// The bodies that overlap a circle, oldest first.
  std::vector<Body> overlapping(Vec2 centre, float radius, const Query& query = {}) const;
  /// Casts a ray, and returns the first body, tile or closed edge that it hits between the two points.
  std::optional<RayHit> cast_ray(Vec2 from, Vec2 to, const Query& query = {}) const;
  /// The input that takes a body with a controller toward a point, round what is in its way. Ask again in
  /// each tick, and give the input to `Body::steer`, or return it from `on_think`.
  Way way_to(const Body& body, Vec2 target, const WayOptions& options = {});

  /// Calls a function once, after a delay of at least one tick. A new round cancels all timers.
  TimerId after(Seconds delay, std::function<void()> action);
  /// Calls a function repeatedly, first after one period. The period is at least one tick.
  TimerId every(Seconds period, std::function<void()> action);
  /// Stops a timer, if it is still running.
  void cancel(TimerId timer);
  /// A random number from `least` up to `most`, generated from the match's seed.
  double random(double least = 0, double most = 1);

  /// The match's value of this name if it is a number, or else 0.
  double number(std::string_view name) const;
  /// The match's value of this name if it is text, or else "".
  std::string text(std::string_view name) const;
  /// Sets a value that all clients see. A match holds up to 256 values of about 480 bytes each, and keeps
  /// them from round to round.
  void set(std::string_view name, Value value);
  /// Removes a value, if the match has it.
  void erase(std::string_view name);
  /// Sends a message to all players and spectators.
  void send(const Message& message);
  /// Sends a message to one team.
  void send(Team team, const Message& message);
  /// Shows a line of UTF-8 text to all players and spectators. It is cut to 256 bytes.
  void announce(std::string_view text);
  /// Whether the game file has a sound of this name.
  bool has_sound(std::string_view name) const;
  /// Plays one of the game's sounds for everyone. Throws an `Error` if there is no such sound.
  void play_sound(std::string_view name);
  /// Plays it at a place, for everyone who has that place within the game's `view_range`.
  void play_sound(std::string_view name, Vec2 at);

  /// Adds to a team's score, unless the round has ended.
  void add_score(Team team, std::int64_t points);
  /// Adds to a player's own score, unless the player has left or the round has ended.
  void add_score(PlayerId player, std::int64_t points);
  /// Ends the round, if one is being played. `Team::none` is a draw. The reason is UTF-8, of up to 256 bytes.
  void end_round(Team winner, std::string_view reason = {});
  /// Ends the round in the same way, with one player as its winner.
  void end_round(PlayerId winner, std::string_view reason = {});
  /// Moves to one of the game's `maps` at the end of this tick. The round goes on, with its players, scores
  /// and values. Bodies and timers end, and `Level` and `MapObject`s must be asked for again.
  void load_map(std::string_view name);

  /// Submits a score to one of the game's leaderboards, which keeps each player's best. A bot's is left out.
  void submit_score(std::string_view board, const Player& player, double score);
  /// Calls `on_entries` in a later tick with the best `count` entries, best first. They include the scores
  /// submitted so far. While the database is away, it gets the last known top 10 instead.
  void top(std::string_view board, int count,
           std::function<void(const std::vector<LeaderboardEntry>& entries)> on_entries);

  /// For Tilewire itself.
  explicit Match(match::MatchState& state) : state_(&state) {}
  /// For Tilewire itself.
  const Values& values(const InternalKey& key) const;
  /// For Tilewire itself.
  const std::vector<std::string>& booleans(const InternalKey& key) const;
  /// For Tilewire itself.
  void set_boolean(const InternalKey& key, std::string_view name, bool value);
  /// For Tilewire itself. It does not check that the player exists.
  Player player(const InternalKey& /*key*/, PlayerId id) const { return {*state_, id}; }

 private:
  match::MatchState* state_;
};

}  // namespace tilewire
