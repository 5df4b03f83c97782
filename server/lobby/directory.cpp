#include "lobby/directory.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "net/crypto/crypto.hpp"

namespace tilewire::lobby {
namespace {

using match::MatchId;

constexpr std::size_t resume_secret_bytes = 16;

/// A match for any player is started only when the others are full, so it counts against nobody's limit.
std::string creator_of(const JoinRequest& request) {
  if (request.match.empty()) return {};
  const bool has_account = request.player && !request.player->account.empty();
  return has_account ? "account " + request.player->account : request.address;
}

}  // namespace

MatchId Directory::create(Listing listing) {
  const MatchId id{++last_match_};
  for (std::uint64_t serial = number(id); listing.name.empty(); ++serial) {
    std::string name = fmt::format("match-{}", serial);
    if (find(name) == MatchId::none && !blocked_names_.contains(name)) listing.name = std::move(name);
  }

  std::vector<std::size_t> load(workers_);
  for (const auto& entry : matches_) ++load[entry.second.worker];
  listing.worker = static_cast<std::size_t>(std::ranges::min_element(load) - load.begin());
  matches_[id] = std::move(listing);
  return id;
}

bool Directory::full() const {
  return std::cmp_greater_equal(
      std::ranges::count_if(matches_, [](const auto& entry) { return !entry.second.closing; }),
      limits_.matches);
}

MatchId Directory::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      matches_, [&](const auto& entry) { return entry.second.name == name && !entry.second.closing; });
  return found == matches_.end() ? MatchId::none : found->first;
}

// Two sessions of one account share a seat: the later one is about to take it over.
std::size_t Directory::count(const Listing& listing, bool spectators) const {
  std::size_t anonymous = 0;
  std::set<std::string_view> accounts;
  for (const net::ConnectionId connection : listing.sessions) {
    const Session& each = sessions_.at(connection);
    if (each.spectator != spectators) continue;
    if (each.account.empty()) ++anonymous;
    if (!each.account.empty()) accounts.insert(each.account);
  }
  return anonymous + accounts.size();
}

bool Directory::has_seat(const Listing& listing, const JoinRequest& request) const {
  if (!request.player || request.player->account.empty()) return false;
  return std::ranges::any_of(listing.sessions, [&](net::ConnectionId connection) {
    return sessions_.at(connection).account == request.player->account;
  });
}

bool Directory::has_room(const Listing& listing, const JoinRequest& request) const {
  if (!request.player) return count(listing, true) < limits_.spectators;
  return std::cmp_less(count(listing, false), listing.game->game().max_players) || has_seat(listing, request);
}

MatchId Directory::choose(const JoinRequest& request) const {
  if (!request.match.empty()) return find(request.match);
  MatchId chosen{};
  for (const auto& [id, listing] : matches_) {
    if (listing.closing || (request.game && listing.game != request.game)) continue;
    if (has_seat(listing, request)) return id;
    if (chosen == MatchId::none && listing.open_to_all && has_room(listing, request)) chosen = id;
  }
  return chosen;
}

HostedGamePtr Directory::game_for(const JoinRequest& request) const {
  const MatchId id = choose(request);
  return id != MatchId::none ? matches_.at(id).game : nullptr;
}

std::string Directory::map_for(const JoinRequest& request) const {
  const MatchId id = choose(request);
  return id != MatchId::none ? matches_.at(id).map : "";
}

std::optional<match::Refusal> Directory::check_new_match(const JoinRequest& request) const {
  if (blocked_names_.contains(request.match))
    return match::Refusal{
        {net::Reason::match_ended, fmt::format("the match \"{}\" has ended", request.match)}};
  if (full()) {
    return over_limit(
        match::Limit::matches, net::Reason::server_full,
        fmt::format("there is no free seat, and the server has its limit of {} matches", limits_.matches));
  }
  const std::string creator = creator_of(request);
  if (creator.empty()) return std::nullopt;
  const auto started =
      std::ranges::count(matches_, creator, [](const auto& entry) -> auto& { return entry.second.creator; });
  if (std::cmp_less(started, limits_.matches_per_client)) return std::nullopt;
  return over_limit(match::Limit::matches_per_client, net::Reason::server_full,
                    fmt::format("one client may start {} matches", limits_.matches_per_client));
}

std::optional<match::Refusal> Directory::check_new_session(const JoinRequest& request) const {
  if (sessions_.size() >= limits_.connections) {
    return over_limit(match::Limit::connections, net::Reason::server_full,
                      fmt::format("the server has its limit of {} sessions", limits_.connections));
  }
  if (request.address.empty()) return std::nullopt;
  const auto from_same_address = std::ranges::count(
      sessions_, request.address, [](const auto& entry) -> auto& { return entry.second.address; });
  if (std::cmp_less(from_same_address, limits_.connections_per_address)) return std::nullopt;
  return over_limit(
      match::Limit::connections_per_address, net::Reason::server_full,
      fmt::format("this address has its limit of {} sessions", limits_.connections_per_address));
}

std::optional<match::Refusal> Directory::check_join(const JoinRequest& request) const {
  const MatchId id = choose(request);
  if (auto refusal = id == MatchId::none ? check_new_match(request) : std::nullopt) return refusal;
  if (id != MatchId::none && matches_.at(id).game != request.game) {
    return match::Refusal{
        {net::Reason::match_ended,
         fmt::format("the match \"{}\" now plays another game, so join again", request.match)}};
  }
  if (auto refusal = check_new_session(request)) return refusal;
  if (id == MatchId::none ? has_room({.game = request.game}, request) : has_room(matches_.at(id), request))
    return std::nullopt;
  if (!request.player) {
    return over_limit(match::Limit::spectators, net::Reason::match_full,
                      fmt::format("a match has room for {} spectators", limits_.spectators));
  }
  return match::Refusal{{net::Reason::match_full, fmt::format("the match \"{}\" is full", request.match)}};
}

net::ConnectionId Directory::new_connection(std::size_t worker) const {
  for (;;) {
    const net::ConnectionId id = match::make_connection_id(worker, net::random_integer<std::uint32_t>());
    if (!sessions_.contains(id)) return id;
  }
}

match::Admit Directory::seat(JoinRequest request, match::StreamId stream) {
  MatchId id = choose(request);
  if (id == MatchId::none) {
    id = create({.name = request.match,
                 .game = request.game,
                 .creator = creator_of(request),
                 .open_to_all = request.match.empty()});
  }
  Listing& listing = matches_.at(id);
  const net::ConnectionId connection = new_connection(listing.worker);
  listing.sessions.insert(connection);
  Session& added = sessions_[connection] = {id,
                                            stream,
                                            net::random_bytes(resume_secret_bytes),
                                            request.player ? request.player->account : "",
                                            !request.player,
                                            request.address,
                                            request.capabilities};
  if (request.player) added.identity = request.player->identity;
  return {id,
          listing.setup(),
          stream,
          connection,
          added.resume_secret,
          std::move(request.player),
          request.sees_concealed,
          request.loaded_world};
}

Directory::Listing* Directory::listing(MatchId match) {
  const auto found = matches_.find(match);
  return found == matches_.end() ? nullptr : &found->second;
}

Directory::Session* Directory::session(net::ConnectionId connection) {
  const auto found = sessions_.find(connection);
  return found == sessions_.end() ? nullptr : &found->second;
}

void Directory::remove_session(net::ConnectionId connection) {
  matches_.at(sessions_.at(connection).match).sessions.erase(connection);
  sessions_.erase(connection);
}

void Directory::close(Listing& listing, net::Time now) {
  listing.closing = true;
  if (listing.claim > net::Time{}) blocked_names_[listing.name] = now + listing.claim;
}

void Directory::unblock_names(net::Time now) {
  std::erase_if(blocked_names_, [&](const auto& entry) { return now >= entry.second; });
}

void Directory::remove_match(MatchId match) {
  for (const net::ConnectionId connection : matches_.at(match).sessions) sessions_.erase(connection);
  matches_.erase(match);
}

}  // namespace tilewire::lobby
