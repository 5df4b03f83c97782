#include "host/admin/api.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "content/config/config_node.hpp"
#include "host/io/clock.hpp"
#include "host/telemetry/reports.hpp"

namespace tilewire::host {
namespace {

using http::Response;
using match::MatchId;

Response reply(const Json& body, http::Status status = http::ok) { return {status, json_text(body) + "\n"}; }

Api::Work refuse(http::Status status, std::string why) {
  return [status, why = std::move(why)] { return Response::error(status, why); };
}

std::vector<std::string> split_path(std::string_view path) {
  std::vector<std::string> parts;
  for (std::size_t start = 1; start < path.size(); start += parts.back().size() + 1)
    parts.emplace_back(path.substr(start, path.find('/', start) - start));
  return parts;
}

/// A "*" in the pattern matches any one segment. Returns those segments, or nothing if the path does not
/// match.
std::optional<std::vector<std::string>> match_path(const std::vector<std::string>& path,
                                                   std::string_view pattern) {
  const std::vector<std::string> expected = split_path(pattern);
  if (path.size() != expected.size()) return std::nullopt;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (expected[i] == "*") {
      arguments.push_back(path[i]);
    } else if (expected[i] != path[i]) {
      return std::nullopt;
    }
  }
  return arguments;
}

}  // namespace

Api::Work Api::prepare(const http::Request& request) {
  try {
    return route(request);
  } catch (const std::exception& failure) {
    return refuse(http::bad_request, failure.what());
  }
}

Api::Work Api::route(const http::Request& request) {
  struct Route {
    std::string_view method;
    std::string_view pattern;
    Work (Api::*handler)(const Call&);
  };
  static constexpr std::array routes{
      Route{"GET", "/v1/server", &Api::get_server},
      Route{"GET", "/v1/matches", &Api::get_matches},
      Route{"POST", "/v1/matches", &Api::post_match},
      Route{"GET", "/v1/matches/*", &Api::get_match},
      Route{"DELETE", "/v1/matches/*", &Api::delete_match},
      Route{"DELETE", "/v1/matches/*/players/*", &Api::delete_player},
      Route{"POST", "/v1/matches/*/messages", &Api::post_message},
      Route{"GET", "/v1/results", &Api::get_results},
      Route{"GET", "/v1/leaderboards/*", &Api::get_leaderboard},
      Route{"GET", "/v1/documents", &Api::get_document},
      Route{"DELETE", "/v1/documents", &Api::delete_document},
      Route{"POST", "/v1/drain", &Api::post_drain},
      Route{"POST", "/v1/reload", &Api::post_reload},
  };

  const std::vector<std::string> path = split_path(request.path);
  std::vector<std::string_view> methods;
  for (const Route& candidate : routes) {
    const auto arguments = match_path(path, candidate.pattern);
    if (!arguments) continue;
    if (candidate.method == request.method) return (this->*candidate.handler)({request, *arguments});
    methods.push_back(candidate.method);
  }
  if (!methods.empty())
    return refuse(http::method_not_allowed, fmt::format("this route takes {}", fmt::join(methods, " or ")));
  return refuse(http::not_found,
                "there is no such route. There are /healthz, /readyz, /metrics, /v1/server, /v1/matches, "
                "/v1/results, /v1/leaderboards/NAME, /v1/documents, /v1/drain and /v1/reload");
}

Api::Work Api::with_match(std::string name, std::function<Response(MatchId)> work) const {
  return [this, name = std::move(name), work = std::move(work)] {
    const MatchId id = setup_.lobby->directory().find(name);
    return id != MatchId::none ? work(id) : Response::error(http::not_found, "there is no such match");
  };
}

Json Api::describe(MatchId match) const { return match_json(setup_.lobby->directory(), match); }

Api::Work Api::get_server(const Call& /*call*/) {
  return [this] {
    Json info = setup_.server_info();
    info["draining"] = setup_.lobby->draining();
    return reply(info);
  };
}

Api::Work Api::get_matches(const Call& /*call*/) {
  return [this] {
    Json matches = Json::array();
    for (const auto& [id, listing] : setup_.lobby->directory().matches()) {
      if (!listing.closing) matches.push_back(describe(id));
    }
    return reply({{"matches", std::move(matches)}});
  };
}

Api::Work Api::post_match(const Call& call) {
  const std::string& body = call.request.body;
  const content::ConfigNode fields = content::parse_json_line(body.empty() ? "{}" : body, "the request");
  fields.allow_keys({"name", "rules", "map"});
  const std::string name = fields.find("name") != nullptr ? fields.at("name").text() : "";
  lobby::check_match_name(name);
  const auto rules =
      fields.find("rules") != nullptr ? fields.at("rules").entries() : std::vector<content::ConfigNode>{};
  const lobby::HostedGamePtr game = setup_.default_game();
  const content::ConfigNode* first = fields.find("map");
  const std::string map =
      first != nullptr ? content::require_map(game->with_map(""), first->text())->map_name : "";
  // Only the mode can check its rules. A trial match finds their errors now, so that the caller gets them.
  if (!rules.empty()) const match::MatchState trial(game->match_setup("", rules, map), {});
  return [this, name, game, rules, map] { return create_match(name, game, rules, map); };
}

Response Api::create_match(const std::string& name, const lobby::HostedGamePtr& game,
                           const std::vector<content::ConfigNode>& rules, const std::string& map) {
  lobby::Directory& directory = setup_.lobby->directory();
  if (setup_.lobby->draining()) return Response::error(http::unavailable, "the server is shutting down");
  if (directory.find(name) != MatchId::none)
    return Response::error(http::conflict, fmt::format("there is a match named \"{}\" already", name));
  if (directory.full()) return Response::error(http::unavailable, "the server has as many matches as it may");
  return reply(describe(directory.create({.name = name,
                                          .game = game,
                                          .rules = rules,
                                          .map = map,
                                          .claim = setup_.claim,
                                          .kept_until = now() + setup_.claim})),
               http::created);
}

Api::Work Api::get_match(const Call& call) {
  return with_match(call.arguments[0], [this](MatchId id) { return reply(describe(id)); });
}

Api::Work Api::delete_match(const Call& call) {
  return with_match(call.arguments[0], [this](MatchId id) {
    setup_.lobby->end_match(id, {net::Reason::match_ended, "the match was ended by the server's operator"});
    return reply(describe(id));
  });
}

Api::Work Api::delete_player(const Call& call) {
  return with_match(call.arguments[0],
                    [this, player = call.arguments[1]](MatchId id) { return kick(id, player); });
}

Api::Work Api::post_message(const Call& call) {
  const content::ConfigNode fields = content::parse_json_line(call.request.body, "the request");
  fields.allow_keys({"name", "data"});
  Message message{fields.at("name").text()};
  if (const content::ConfigNode* data = fields.find("data"))
    message.data = data->is<std::string>() ? data->text() : Json::parse(call.request.body).at("data").dump();
  net::check_message(message);
  return with_match(call.arguments[0], [this, message](MatchId id) {
    setup_.lobby->send_to_mode(id, message);
    return reply(describe(id), http::accepted);
  });
}

Response Api::kick(MatchId match, const std::string& player) {
  const lobby::Directory& directory = setup_.lobby->directory();
  for (const net::ConnectionId connection : directory.matches().at(match).sessions) {
    const lobby::Directory::Session& session = directory.sessions().at(connection);
    if (session.player.id == PlayerId::none || std::to_string(number(session.player.id)) != player) continue;
    setup_.lobby->disconnect(connection, {net::Reason::kicked, "removed by the server's operator"});
    return reply(player_json(session.player, session.account, directory.matches().at(match).game->def()));
  }
  return Response::error(http::not_found, "the match has no player with that id, or it is a bot");
}

Api::Work Api::post_drain(const Call& /*call*/) {
  return [this] {
    setup_.drain();
    return reply({{"draining", true}}, http::accepted);
  };
}

Api::Work Api::post_reload(const Call& /*call*/) {
  return [this](const http::Responder& respond) {
    setup_.reload([this, respond](const std::string& error) {
      respond(error.empty() ? reply(setup_.server_info()) : Response::error(http::bad_request, error));
    });
  };
}

}  // namespace tilewire::host
