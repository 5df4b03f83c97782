#include "host/admin/api.hpp"

#include <fmt/format.h>

#include <charconv>

#include "content/config/config_node.hpp"
#include "host/io/clock.hpp"
#include "host/telemetry/reports.hpp"

namespace tilewire::host {
namespace {

using http::Response;
using match::MatchId;

constexpr std::size_t kept_results = 1024;

Response reply(const Json& body, http::Status status = http::ok) { return {status, body.text() + "\n"}; }

Api::Work refuse(http::Status status, std::string why) {
  return [status, why = std::move(why)] { return Response::error(status, why); };
}

std::vector<std::string> split_path(std::string_view path) {
  std::vector<std::string> parts;
  for (std::size_t start = 1; start < path.size(); start += parts.back().size() + 1)
    parts.emplace_back(path.substr(start, path.find('/', start) - start));
  return parts;
}

/// A "*" stands for any one part.
bool fits(const std::vector<std::string>& path, std::string_view pattern) {
  return std::ranges::equal(path, split_path(pattern), [](const auto& part, const auto& wanted) {
    return wanted == "*" || part == wanted;
  });
}

std::int64_t serial_in(const std::string& text) {
  std::int64_t serial = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), serial);
  if (failure != std::errc{} || end != text.data() + text.size())
    throw Error("`after` must be a whole number");
  return serial;
}

}  // namespace

Api::Work Api::prepare(const http::Request& request) {
  try {
    return route(request, split_path(request.path));
  } catch (const std::exception& failure) {
    return refuse(http::bad_request, failure.what());
  }
}

Api::Work Api::route(const http::Request& request, const Path& path) {
  std::vector<std::string_view> methods;
  const auto is = [&](std::string_view method, std::string_view pattern) {
    if (!fits(path, pattern)) return false;
    methods.push_back(method);
    return request.method == method;
  };
  if (is("GET", "/v1/server")) return [this] { return describe_server(); };
  if (is("GET", "/v1/matches")) return [this] { return list_matches(); };
  if (is("POST", "/v1/matches")) return prepare_match(request.body);
  if (is("GET", "/v1/matches/*"))
    return with_match(path[2], [this](MatchId id) { return reply(describe(id)); });
  if (is("DELETE", "/v1/matches/*")) {
    return with_match(path[2], [this](MatchId id) {
      setup_.lobby->end_match(id, {net::Reason::match_ended, "the match was ended by the server's operator"});
      return reply(describe(id));
    });
  }
  if (is("DELETE", "/v1/matches/*/players/*"))
    return with_match(path[2], [this, player = path[4]](MatchId id) { return kick(id, player); });
  if (is("GET", "/v1/results")) return prepare_results(request);
  if (is("POST", "/v1/drain")) {
    return [this] {
      setup_.drain();
      return reply(Json::object({{"draining", true}}), http::accepted);
    };
  }
  if (!methods.empty())
    return refuse(http::method_not_allowed, fmt::format("this route takes {}", fmt::join(methods, " or ")));
  return refuse(http::not_found,
                "there is no such route. There are /healthz, /readyz, /metrics, /v1/server, /v1/matches, "
                "/v1/results and /v1/drain");
}

Api::Work Api::with_match(std::string name, std::function<Response(MatchId)> work) const {
  return [this, name = std::move(name), work = std::move(work)] {
    const MatchId id = setup_.lobby->directory().find(name);
    return id != MatchId::none ? work(id) : Response::error(http::not_found, "there is no such match");
  };
}

Response Api::describe_server() const {
  Json::Members facts = setup_.facts();
  facts.emplace_back("draining", setup_.lobby->draining());
  return reply(Json::object(facts));
}

Json Api::describe(MatchId match) const { return match_json(setup_.lobby->directory(), match, *setup_.game); }

Response Api::list_matches() const {
  std::vector<Json> matches;
  for (const auto& [id, listing] : setup_.lobby->directory().matches()) {
    if (!listing.closing) matches.push_back(describe(id));
  }
  return reply(Json::object({{"matches", Json::list(matches)}}));
}

Api::Work Api::prepare_match(const std::string& body) {
  const content::ConfigNode wish = content::parse_json_line(body.empty() ? "{}" : body, "the request");
  wish.allow_keys({"name", "rules"});
  const std::string name = wish.find("name") != nullptr ? wish.at("name").text() : "";
  lobby::check_match_name(name);
  const auto rules =
      wish.find("rules") != nullptr ? wish.at("rules").settings() : std::vector<Settings::Entry>{};
  // Only the mode knows its rules, and it is the caller who should hear what is wrong with them.
  if (!rules.empty()) const match::MatchState trial({setup_.game, setup_.mode, rules}, {});
  return [this, name, rules] { return create_match(name, rules); };
}

Response Api::create_match(const std::string& name, const std::vector<Settings::Entry>& rules) {
  lobby::Directory& directory = setup_.lobby->directory();
  if (setup_.lobby->draining()) return Response::error(http::unavailable, "the server is shutting down");
  if (directory.find(name) != MatchId::none)
    return Response::error(http::conflict, fmt::format("there is a match named \"{}\" already", name));
  if (directory.full()) return Response::error(http::unavailable, "the server has as many matches as it may");
  return reply(
      describe(directory.create(
          {.name = name, .rules = rules, .claim = setup_.claim, .kept_until = now() + setup_.claim})),
      http::created);
}

Response Api::kick(MatchId match, const std::string& player) {
  const lobby::Directory& directory = setup_.lobby->directory();
  for (const net::ConnectionId connection : directory.matches().at(match).sessions) {
    const lobby::Directory::Session& session = directory.sessions().at(connection);
    if (session.player.id == PlayerId::none || std::to_string(number(session.player.id)) != player) continue;
    setup_.lobby->dismiss(connection, {net::Reason::kicked, "removed by the server's operator"});
    return reply(player_json(session.player, session.account, setup_.game->def()));
  }
  return Response::error(http::not_found, "the match has no player with that id");
}

void Api::keep(const match::RoundResult& result) {
  if (results_.size() == kept_results) results_.pop_front();
  Json::Members members{{"serial", ++last_serial_}};
  std::ranges::move(result_members(result, setup_.game->def()), std::back_inserter(members));
  results_.push_back({last_serial_, result.match, Json::object(members)});
}

Api::Work Api::prepare_results(const http::Request& request) const {
  std::int64_t after = 0;
  std::string match;
  for (const auto& [key, value] : request.query) {
    if (key != "after" && key != "match") throw Error("results are chosen by `match` and `after`");
    if (key == "after") after = serial_in(value);
    if (key == "match") match = value;
  }
  return [this, after, match] {
    std::vector<Json> chosen;
    for (const Result& result : results_) {
      if (result.serial > after && (match.empty() || result.match == match)) chosen.push_back(result.json);
    }
    return reply(Json::object({{"results", Json::list(chosen)}}));
  };
}

}  // namespace tilewire::host
