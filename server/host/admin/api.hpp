// The admin port's JSON routes, under /v1. Programs depend on them, and docs/admin.md describes them.
#pragma once

#include <deque>

#include "host/io/http.hpp"
#include "host/telemetry/json_text.hpp"
#include "lobby/lobby.hpp"

namespace tilewire::host {

class Api {
 public:
  struct Setup {
    std::shared_ptr<const content::Game> game{};
    ModeDef mode{};
    lobby::Lobby* lobby = nullptr;
    /// How long a match that is made here waits for its players.
    net::Time claim{};
    std::function<Json::Members()> facts{};
    std::function<void()> drain{};
  };
  using Work = std::function<http::Response()>;

  explicit Api(Setup setup) : setup_(std::move(setup)) {}

  /// From any thread: reads and checks a request, and returns what is left to do on the I/O thread.
  Work prepare(const http::Request& request);
  /// On the I/O thread.
  void keep(const match::RoundResult& result);

 private:
  struct Result {
    std::int64_t serial = 0;
    std::string match{};
    Json json{};
  };
  using Path = std::vector<std::string>;

  Work route(const http::Request& request, const Path& path);
  Work prepare_match(const std::string& body);
  Work prepare_results(const http::Request& request) const;
  Work with_match(std::string name, std::function<http::Response(match::MatchId)> work) const;

  http::Response describe_server() const;
  http::Response list_matches() const;
  http::Response create_match(const std::string& name, const std::vector<Settings::Entry>& rules);
  http::Response kick(match::MatchId match, const std::string& player);
  Json describe(match::MatchId match) const;

  Setup setup_;
  std::deque<Result> results_;
  std::int64_t last_serial_ = 0;
};

}  // namespace tilewire::host
