// The admin port's JSON routes, under /v1. Users' programs depend on them. docs/admin.md describes them.
// store_routes.cpp has those that ask the store.
#pragma once

#include <functional>
#include <variant>

#include "host/http/message.hpp"
#include "host/telemetry/json.hpp"
#include "lobby/lobby.hpp"

namespace tilewire::host {

class Api {
 public:
  struct Setup {
    /// The game that new matches play.
    std::function<lobby::HostedGamePtr()> default_game{};
    lobby::Lobby* lobby = nullptr;
    store::Store* store = nullptr;
    /// How long a match that was created through the API waits for its players.
    net::Time claim{};
    /// Returns an object with the server's address, version and so on.
    std::function<Json()> server_info{};
    std::function<void()> drain{};
    /// Starts to reload the game and the certificate. Later it calls its argument with the error, or with "".
    std::function<void(std::function<void(const std::string& error)>)> reload{};
  };
  /// Work either returns the response, or passes it to the responder later.
  using QuickWork = std::function<http::Response()>;
  using SlowWork = std::function<void(const http::Responder&)>;
  using Work = std::variant<QuickWork, SlowWork>;

  explicit Api(Setup setup) : setup_(std::move(setup)) {}

  /// Checks a request, and returns the work that is left to do on the I/O thread. Any thread may call it.
  Work prepare(const http::Request& request);

 private:
  struct Call {
    const http::Request& request;
    /// The segments of the path that matched a "*" in the route's pattern.
    std::vector<std::string> arguments;
  };

  Work route(const http::Request& request);

  // There is one of these for each route. They throw an `Error` for a bad request.
  Work get_server(const Call& call);
  Work get_matches(const Call& call);
  Work post_match(const Call& call);
  Work get_match(const Call& call);
  Work delete_match(const Call& call);
  Work delete_player(const Call& call);
  Work post_message(const Call& call);
  Work get_results(const Call& call);
  Work get_leaderboard(const Call& call);
  Work get_document(const Call& call);
  Work delete_document(const Call& call);
  Work post_drain(const Call& call);
  Work post_reload(const Call& call);

  /// Returns work that finds the match with this name, and answers 404 if there is none.
  Work with_match(std::string name, std::function<http::Response(match::MatchId)> work) const;
  http::Response create_match(const std::string& name, const lobby::HostedGamePtr& game,
                              const std::vector<content::ConfigNode>& rules, const std::string& map);
  http::Response kick(match::MatchId match, const std::string& player);
  Json describe(match::MatchId match) const;

  Setup setup_;
};

}  // namespace tilewire::host
