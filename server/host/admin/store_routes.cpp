// The routes of `Api` that ask the store. They show only what the database has committed.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/parse_integer.hpp"
#include "host/admin/api.hpp"
#include "match/storage/document_json.hpp"
#include "store/identity.hpp"
#include "store/store.hpp"

namespace tilewire::host {
namespace {

constexpr std::int64_t default_leaderboard_entries = 100;
constexpr std::int64_t max_leaderboard_entries = 1000;

template <class T>
store::Store::Callback<T> respond_with(const http::Responder& respond, http::Response (*render)(const T&)) {
  return [respond, render](const std::optional<T>& answer) {
    respond(answer ? render(*answer)
                   : http::Response::error(http::unavailable, "the store cannot be read now, so try again"));
  };
}

http::Response results_response(const std::vector<store::StoredResult>& results) {
  std::string list;
  for (const store::StoredResult& result : results) {
    // The serial becomes the first key of the stored object.
    const std::size_t keys = std::min<std::size_t>(1, result.json.size());
    list += fmt::format(R"({}{{"serial":{},{})", list.empty() ? "" : ",", result.serial,
                        std::string_view(result.json).substr(keys));
  }
  return {http::ok, fmt::format("{{\"results\":[{}]}}\n", list)};
}

http::Response leaderboard_response(const store::Entries& entries) {
  Json list = Json::array();
  for (const LeaderboardEntry& entry : entries)
    list.push_back({{"name", entry.name}, {"score", entry.score}});
  return {http::ok, json_text({{"entries", std::move(list)}}) + "\n"};
}

http::Response document_response(const std::string& json) {
  if (json.empty()) return http::Response::error(http::not_found, "that player has no document");
  // A damaged document is shown as text.
  const std::string saved = match::is_document(json) ? json_text(Json::parse(json)) : json_text(json);
  return {http::ok, fmt::format("{{\"saved\":{}}}\n", saved)};
}

std::string identity_in(const http::Request& request) {
  if (request.query.size() == 1) {
    const auto& [key, value] = *request.query.begin();
    if (key == "account") return store::account_identity(value);
    if (key == "key") return store::key_identity(value);
  }
  throw Error("a document is chosen by either `account` or `key`");
}

bool can_name_a_match(const std::string& name) {
  try {
    lobby::check_match_name(name);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Api::Work Api::get_results(const Call& call) {
  store::ResultFilter filter;
  for (const auto& [key, value] : call.request.query) {
    if (key != "after" && key != "match") throw Error("results are chosen by `match` and `after`");
    if (key == "match") filter.match = value;
    if (key == "after") filter.after = parse_integer<std::int64_t>(value);
    if (key == "after" && !filter.after) throw Error("`after` must be a whole number");
  }
  if (!can_name_a_match(filter.match)) return [] { return results_response({}); };
  return [this, filter](const http::Responder& respond) {
    setup_.store->read_results(filter, respond_with(respond, results_response));
  };
}

Api::Work Api::get_leaderboard(const Call& call) {
  std::int64_t count = default_leaderboard_entries;
  for (const auto& [key, value] : call.request.query) {
    count = parse_integer<std::int64_t>(value).value_or(0);
    if (key != "limit" || count < 1 || count > max_leaderboard_entries)
      throw Error(fmt::format("a leaderboard takes only a `limit`, from 1 to {}", max_leaderboard_entries));
  }
  const lobby::HostedGamePtr game = setup_.default_game();
  const std::vector<content::LeaderboardDef>& boards = game->game().leaderboards;
  const auto def = std::ranges::find(boards, call.arguments[0], &content::LeaderboardDef::name);
  if (def == boards.end())
    return [] { return http::Response::error(http::not_found, "the game has no such leaderboard"); };
  return [this, board = store::Board{def->name, def->lowest_is_best}, count](const http::Responder& respond) {
    setup_.store->read_top(board, count, respond_with(respond, leaderboard_response));
  };
}

Api::Work Api::get_document(const Call& call) {
  return [this, player = identity_in(call.request)](const http::Responder& respond) {
    setup_.store->read_document(player, respond_with(respond, document_response));
  };
}

Api::Work Api::delete_document(const Call& call) {
  return [this, player = identity_in(call.request)](const http::Responder& respond) {
    setup_.store->delete_document(player, respond_with(respond, document_response));
  };
}

}  // namespace tilewire::host
