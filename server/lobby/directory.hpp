// Matchmaking: which matches exist, which worker runs each, and who has a seat in them.
#pragma once

#include <map>
#include <set>
#include <variant>

#include "lobby/join_request.hpp"
#include "net/channel/rate_limit.hpp"

namespace tilewire::lobby {

class Directory {
 public:
  struct Session {
    match::MatchId match{};
    match::StreamId stream{};
    std::string resume_secret{};
    std::string account{};
    bool spectator = false;
    std::string address{};
    Capabilities capabilities{};
    PlayerInfo player{};
    net::RateLimit resumes{match::resumes_per_second, {}};
    /// Empty until the client asks for a data channel.
    std::string ice_password{};
    /// The name by which the store knows its player.
    std::string identity{};
    /// Its worker has been told to end it.
    bool leaving = false;
  };

  struct Listing {
    std::string name{};
    HostedGamePtr game{};
    std::vector<content::ConfigNode> rules{};
    /// The map that it is on, or "" for the game's first.
    std::string map{};
    /// Set for a match that was made through the admin API. It is how long the match waits for players while
    /// it is empty, and how long its name stays blocked after it has ended.
    net::Time claim{};
    std::optional<net::Time> kept_until{};
    /// The account or address that started it by its name.
    std::string creator{};
    /// It was started for a player who asked for any match, so other such players may join it.
    bool open_to_all = false;
    /// It has been told to end, but its worker has not confirmed that yet. Its name is already free.
    bool closing = false;
    std::size_t worker = 0;
    std::set<net::ConnectionId> sessions{};
    Status status{};
    std::map<PlayerId, PlayerInfo> bots{};

    match::MatchState::Setup setup() const { return game->match_setup(name, rules, map); }
  };

  Directory(const match::Limits& limits, std::size_t workers) : limits_(limits), workers_(workers) {}

  /// Lists a match without starting it, so it costs nothing until somebody joins. The directory must not be
  /// full, and the name must be free. An empty name is replaced by a generated one.
  match::MatchId create(Listing listing);
  bool full() const;
  /// How many have ever been created.
  std::uint64_t created() const { return last_match_; }
  /// The game of the match that the request would join now. Null if it would start a new match.
  HostedGamePtr game_for(const JoinRequest& request) const;
  /// The map of that match, or "".
  std::string map_for(const JoinRequest& request) const;
  /// Why the request would be refused now, if it would. Its `game` must be set.
  std::optional<match::Refusal> check_join(const JoinRequest& request) const;
  /// Takes a seat, in a new match if necessary. `check_join` must have accepted the request.
  match::Admit seat(JoinRequest request, match::StreamId stream);
  void remove_session(net::ConnectionId connection);
  /// Marks the match as ending. Its name becomes free, or stays blocked for its `claim` time.
  void close(Listing& listing, net::Time now);
  void remove_match(match::MatchId match);
  void unblock_names(net::Time now);

  Listing* listing(match::MatchId match);
  Session* session(net::ConnectionId connection);
  const std::map<net::ConnectionId, Session>& sessions() const { return sessions_; }
  const std::map<match::MatchId, Listing>& matches() const { return matches_; }
  match::MatchId find(std::string_view name) const;
  std::size_t count(const Listing& listing, bool spectators) const;

 private:
  match::MatchId choose(const JoinRequest& request) const;
  std::optional<match::Refusal> check_new_match(const JoinRequest& request) const;
  std::optional<match::Refusal> check_new_session(const JoinRequest& request) const;
  bool has_seat(const Listing& listing, const JoinRequest& request) const;
  bool has_room(const Listing& listing, const JoinRequest& request) const;
  net::ConnectionId new_connection(std::size_t worker) const;

  match::Limits limits_;
  std::size_t workers_;
  std::map<match::MatchId, Listing> matches_;
  std::map<net::ConnectionId, Session> sessions_;
  /// The names of ended matches, with the time until which each is blocked. Otherwise a player who comes late
  /// would start the match again, without its rules.
  std::map<std::string, net::Time> blocked_names_;
  std::uint64_t last_match_ = 0;
};

}  // namespace tilewire::lobby
