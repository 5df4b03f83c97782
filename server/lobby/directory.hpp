// Which matches there are, on which worker, and who has a seat in each.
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
    PlayerInfo player{};
    net::RateLimit resumes{match::resumes_per_second, {}};
  };

  struct Listing {
    std::string name{};
    std::vector<Settings::Entry> rules{};
    /// For one that the operator has made: how long it waits for players even with nobody in it, and how long
    /// its name stays shut after it has ended.
    net::Time claim{};
    std::optional<net::Time> kept_until{};
    /// The account or address that started it by its name.
    std::string founder{};
    /// It was started for players who asked for any free seat, so it takes more of those.
    bool open_to_all = false;
    /// It has been told to end, and its worker has not said that it has. Its name is free already.
    bool closing = false;
    std::size_t worker = 0;
    std::set<net::ConnectionId> sessions{};
    Status status{};
  };

  Directory(const content::Game& game, const match::Limits& limits, std::size_t workers);

  /// Lists a match without starting it. It costs nothing until somebody joins. There must be room, and its
  /// name must be free. One with no name is given one.
  match::MatchId create(Listing listing);
  bool full() const;
  /// How many have ever been created.
  std::uint64_t created() const { return last_match_; }
  /// Why the application would fail now, if it would.
  std::optional<match::Refusal> obstacle(const JoinRequest& request) const;
  /// Takes a seat, in a new match if need be. There must be no obstacle.
  match::Admit seat(JoinRequest request, match::StreamId stream);
  void remove_session(net::ConnectionId connection);
  /// Frees its name, or shuts it for its `claim`.
  void close(Listing& listing, net::Time now);
  void remove_match(match::MatchId match);
  void reopen_names(net::Time now);

  Listing* listing(match::MatchId match);
  Session* session(net::ConnectionId connection);
  const std::map<net::ConnectionId, Session>& sessions() const { return sessions_; }
  const std::map<match::MatchId, Listing>& matches() const { return matches_; }
  match::MatchId find(std::string_view name) const;
  std::size_t count(const Listing& listing, bool spectators) const;
  /// The first byte of a connection id names its worker, so that the kernel can steer datagrams by it.
  static std::size_t worker_of(net::ConnectionId connection) { return number(connection) >> 24; }

 private:
  match::MatchId choose(const JoinRequest& request) const;
  std::optional<match::Refusal> obstacle_to_starting(const JoinRequest& request) const;
  std::optional<match::Refusal> obstacle_to_session(const JoinRequest& request) const;
  bool has_seat(const Listing& listing, const JoinRequest& request) const;
  bool has_room(const Listing& listing, const JoinRequest& request) const;
  net::ConnectionId new_connection(std::size_t worker) const;

  std::size_t max_players_;
  match::Limits limits_;
  std::size_t workers_;
  std::map<match::MatchId, Listing> matches_;
  std::map<net::ConnectionId, Session> sessions_;
  /// Or a late token would start the match afresh, without its rules.
  std::map<std::string, net::Time> shut_names_;
  std::uint64_t last_match_ = 0;
};

}  // namespace tilewire::lobby
