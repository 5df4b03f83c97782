#include "lobby/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "net/crypto.hpp"
#include "net/seal.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::lobby {
namespace {

using match::StreamId;
using net::Reason;

std::shared_ptr<const std::string> world_frame(const content::Game& game, bool with_content) {
  v1::Frame frame;
  frame.mutable_world()->set_hash(game.hash);
  if (with_content) frame.mutable_world()->set_packed(game.packed);
  return std::make_shared<const std::string>(frame.SerializeAsString());
}

}  // namespace

Lobby::Lobby(Setup setup, LobbyOutlet& outlet)
    : setup_(std::move(setup)),
      outlet_(&outlet),
      directory_(*setup_.game, setup_.limits, setup_.workers),
      world_frame_(world_frame(*setup_.game, true)),
      cached_world_frame_(world_frame(*setup_.game, false)) {}

void Lobby::opened(StreamId stream, const std::string& address, net::Time now) {
  const match::Limits& limits = setup_.limits;
  streams_[stream] = {address, now + limits.hello_time, now};
  unfinished_.insert(stream);
  if (++streams_by_address_[address] > limits.connections_per_address && !address.empty()) {
    exceed(stream, Bound::connections_per_address,
           {Reason::server_full,
            fmt::format("this address has its limit of {} connections", limits.connections_per_address)});
  } else if (streams_.size() > limits.connections) {
    exceed(
        stream, Bound::connections,
        {Reason::server_full, fmt::format("the server has its limit of {} connections", limits.connections)});
  } else if (unfinished_.size() > limits.unfinished_joins) {
    // The oldest makes way, or idle connections could keep everybody out.
    exceed(*unfinished_.begin(), Bound::unfinished_joins,
           {Reason::server_full, "too many clients are joining at once"});
  }
}

void Lobby::received(StreamId stream, std::string_view bytes, net::Time now) {
  const auto found = streams_.find(stream);
  if (found == streams_.end()) return;
  Stream& state = found->second;
  const bool seated = state.connection != net::ConnectionId::none;
  if (seated) state.deadline = now + setup_.limits.grace;

  v1::Frame frame;
  if (!frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    turn_away(stream, {Reason::bad_request, "a frame is malformed"});
  } else if (frame.has_hello() && !seated && !state.application) {
    greet(stream, state, frame.hello(), now);
  } else if (frame.has_ready() && state.application) {
    admit(stream, state);
  } else if (frame.has_packet() && seated && net::connection_of(frame.packet()) == state.connection) {
    outlet_->post(Directory::worker_of(state.connection),
                  match::StreamPacket{std::move(*frame.mutable_packet())});
  } else if (frame.has_goodbye()) {
    turn_away(stream, {Reason::left});
  } else if (frame.content_case() != v1::Frame::CONTENT_NOT_SET) {
    turn_away(stream, {Reason::bad_request, "a frame came out of turn"});
  }
}

void Lobby::greet(StreamId id, Stream& stream, const v1::Hello& hello, net::Time now) {
  stream.deadline = now + setup_.limits.join_time;
  if (hello.version() != net::protocol_version) {
    turn_away(id, {Reason::wrong_version,
                   fmt::format("the client speaks protocol version {}, and the server speaks {}",
                               hello.version(), net::protocol_version)});
    return;
  }
  if (hello.resume_connection() != 0) {
    resume(id, stream, hello);
    return;
  }
  auto verdict = judge(hello, *setup_.game, setup_.tokens, setup_.limits);
  auto* application = std::get_if<Application>(&verdict);
  if (const auto refusal =
          application != nullptr ? obstacle(*application) : std::get<net::Goodbye>(verdict)) {
    turn_away(id, *refusal);
    return;
  }
  stream.application = std::move(*application);
  const bool cached =
      std::ranges::find(hello.cached_worlds(), setup_.game->hash) != hello.cached_worlds().end();
  outlet_->send_world(id, cached ? cached_world_frame_ : world_frame_);
}

void Lobby::resume(StreamId id, Stream& stream, const v1::Hello& hello) {
  const net::ConnectionId connection{hello.resume_connection()};
  Directory::Session* session = directory_.session(connection);
  if (session == nullptr || !net::same_secret(session->resume_secret, hello.resume_secret())) {
    turn_away(id, {Reason::session_gone, "the session has ended, so join again"});
    return;
  }
  hang_up(std::exchange(session->stream, id), std::nullopt);
  stream.connection = connection;
  unfinished_.erase(id);
  outlet_->post(Directory::worker_of(connection), match::Resume{connection, id});
}

std::optional<net::Goodbye> Lobby::obstacle(const Application& application) const {
  if (draining_) return net::Goodbye{Reason::shutting_down, "the server is shutting down"};
  return directory_.obstacle(application);
}

void Lobby::admit(StreamId id, Stream& stream) {
  Application application = std::exchange(stream.application, std::nullopt).value_or(Application{});
  if (const auto refusal = obstacle(application)) {
    turn_away(id, *refusal);
    return;
  }
  match::Admit admission = directory_.seat(std::move(application), id);
  stream.connection = admission.connection;
  unfinished_.erase(id);
  outlet_->post(Directory::worker_of(stream.connection), std::move(admission));
}

void Lobby::overran(StreamId stream) {
  exceed(stream, Bound::frame_size,
         {Reason::bad_request, fmt::format("a frame is over {} bytes", net::max_client_frame_bytes)});
}

void Lobby::exceed(StreamId id, Bound bound, const net::Goodbye& goodbye) {
  ++bounds_hit_[static_cast<std::size_t>(bound)];
  turn_away(id, goodbye);
}

void Lobby::turn_away(StreamId id, const net::Goodbye& goodbye) {
  const auto found = streams_.find(id);
  if (found == streams_.end()) return;
  if (found->second.connection != net::ConnectionId::none) {
    dismiss(found->second.connection, goodbye);
  } else {
    ++goodbyes_[static_cast<std::size_t>(goodbye.reason)];
    setup_.observer.refused(found->second.address, goodbye);
  }
  hang_up(id, goodbye);
}

void Lobby::hang_up(StreamId id, const std::optional<net::Goodbye>& goodbye) {
  const auto entry = streams_.extract(id);
  if (entry.empty()) return;
  if (--streams_by_address_[entry.mapped().address] == 0) streams_by_address_.erase(entry.mapped().address);
  unfinished_.erase(id);
  if (goodbye) outlet_->send(id, net::goodbye_frame(*goodbye), false);
  outlet_->close(id);
}

void Lobby::closed(StreamId stream) {
  const auto found = streams_.find(stream);
  if (found == streams_.end()) return;
  const net::ConnectionId connection = found->second.connection;
  if (connection != net::ConnectionId::none)
    outlet_->post(Directory::worker_of(connection), match::StreamLost{connection, stream});
  hang_up(stream, std::nullopt);
}

void Lobby::poll(net::Time now) {
  std::vector<StreamId> overdue;
  for (auto& [id, stream] : streams_) {
    if (now > stream.deadline) {
      overdue.push_back(id);
    } else if (stream.connection != net::ConnectionId::none &&
               now - stream.last_heartbeat >= net::heartbeat_period) {
      stream.last_heartbeat = now;
      outlet_->send(id, {}, false);
    }
  }
  for (const StreamId id : overdue) {
    // A session may well be alive on UDP, so it is for its worker to time out.
    if (unfinished_.contains(id)) exceed(id, Bound::join_time, {Reason::timed_out, "the join took too long"});
    closed(id);
  }
}

void Lobby::dismiss(net::ConnectionId connection, const net::Goodbye& goodbye) {
  outlet_->post(Directory::worker_of(connection), match::Dismiss{connection, goodbye});
}

void Lobby::end_match(match::MatchId match, const net::Goodbye& goodbye) {
  const auto listing = directory_.matches().find(match);
  if (listing == directory_.matches().end() || listing->second.closing) return;
  directory_.close(match);
  outlet_->post(listing->second.worker, match::CloseMatch{match, goodbye});
}

void Lobby::handle(match::ToLobby message) {
  std::visit([this](auto& content) { apply(content); }, message);
}

void Lobby::apply(match::SendFrame& message) {
  if (streams_.contains(message.stream))
    outlet_->send(message.stream, std::move(message.frame), message.perishable);
}

void Lobby::apply(const match::Seated& message) {
  Directory::Session* session = directory_.session(message.connection);
  if (session == nullptr) return;
  session->player = message.player;
  setup_.observer.joined(directory_.matches().at(session->match).name, *session);
}

void Lobby::say_goodbye(net::ConnectionId connection, const net::Goodbye& goodbye) {
  const Directory::Session& session = directory_.sessions().at(connection);
  ++goodbyes_[static_cast<std::size_t>(goodbye.reason)];
  setup_.observer.left(directory_.matches().at(session.match).name, session, goodbye);
  hang_up(session.stream, goodbye);
}

void Lobby::apply(const match::SessionEnded& message) {
  const Directory::Session* session = directory_.session(message.connection);
  if (session == nullptr) return;
  const match::MatchId match = session->match;
  say_goodbye(message.connection, message.goodbye);
  directory_.remove_session(message.connection);
  if (directory_.matches().at(match).sessions.empty())
    end_match(match, {Reason::match_ended, "everybody has left"});
}

void Lobby::apply(const match::MatchEnded& message) {
  // If the match ended by itself, this tells its worker that nobody more will be sent to it.
  end_match(message.match, message.goodbye);
  const Directory::Listing& listing = directory_.matches().at(message.match);
  for (const net::ConnectionId connection : listing.sessions) say_goodbye(connection, message.goodbye);
  const std::string name = listing.name;
  directory_.remove_match(message.match);
  setup_.observer.match_ended(name, message.failure);
}

void Lobby::apply(const match::RoundResult& message) { setup_.observer.round_ended(message); }

}  // namespace tilewire::lobby
