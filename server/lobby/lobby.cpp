#include "lobby/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "net/channel/seal.hpp"
#include "net/crypto/crypto.hpp"
#include "store/store.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::lobby {
namespace {

using match::Limit;
using match::StreamId;
using net::Reason;

constexpr std::size_t ice_password_bytes = 16;
/// A score on another server of the same store reaches this one's clients within this time.
constexpr std::chrono::seconds board_refresh_period{3};

}  // namespace

Lobby::Lobby(Setup setup, LobbyOutput& output)
    : setup_(std::move(setup)),
      output_(&output),
      directory_(setup_.limits, setup_.workers),
      own_store_(setup_.store == nullptr ? std::make_unique<store::Store>() : nullptr),
      store_(setup_.store == nullptr ? own_store_.get() : setup_.store),
      store_service_(*store_, [this](const match::StoreAnswer& answer) {
        for (std::size_t worker = 0; worker < setup_.workers; ++worker)
          output_->post(worker, match::FromStore{match::MatchId::none, answer});
      }) {}

Lobby::~Lobby() = default;

void Lobby::opened(StreamId stream, match::Path kind, const std::string& address, net::Time now) {
  const match::Limits& limits = setup_.limits;
  streams_.emplace(stream,
                   Stream{kind, address, now + limits.hello_time, now, {limits.packets_per_second, now}});
  unfinished_.insert(stream);
  if (++streams_by_address_[address] > limits.connections_per_address && !address.empty()) {
    refuse(stream, over_limit(Limit::connections_per_address, Reason::server_full,
                              fmt::format("this address has its limit of {} connections",
                                          limits.connections_per_address)));
  } else if (streams_.size() > limits.connections) {
    refuse(stream, over_limit(Limit::connections, Reason::server_full,
                              fmt::format("the server has its limit of {} connections", limits.connections)));
  } else if (unfinished_.size() > limits.unfinished_joins) {
    // The oldest is closed, because otherwise idle connections could keep everybody out.
    refuse(*unfinished_.begin(), match::too_many_joining());
  }
}

void Lobby::received(StreamId stream, std::string_view bytes, net::Time now) {
  const auto found = streams_.find(stream);
  if (found == streams_.end()) return;
  Stream& state = found->second;
  const bool seated = state.connection != net::ConnectionId::none;
  if (seated) state.deadline = now + setup_.limits.grace;
  // The worker limits only packets that decrypt. A flood of others would fill the queue that all sessions
  // share.
  if (!state.frames.take(now)) {
    refuse(stream, over_limit(Limit::packet_rate, Reason::too_fast,
                              fmt::format("more than {} frames a second", setup_.limits.packets_per_second)));
    return;
  }

  v1::Frame frame;
  if (!frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    refuse(stream, {{Reason::bad_request, "a frame is malformed"}});
  } else if (frame.has_hello() && !seated && !state.request) {
    on_hello(stream, state, frame.hello(), now);
  } else if (frame.has_ready() && state.request && state.document_load == DocumentLoad::none) {
    on_ready(stream, state);
  } else if (frame.has_world_request() && state.offered) {
    on_world_request(stream, state, frame.world_request());
  } else if (frame.has_ready() && state.loading) {
    state.offered.reset();
    output_->post(match::worker_of(state.connection),
                  match::WorldLoaded{state.connection, stream, *std::exchange(state.loading, std::nullopt)});
  } else if (frame.has_packet() && seated && net::connection_of(frame.packet()) == state.connection) {
    output_->post(match::worker_of(state.connection),
                  match::StreamPacket{std::move(*frame.mutable_packet())});
  } else if (frame.has_goodbye()) {
    refuse(stream, {{Reason::left}});
  } else if (frame.content_case() != v1::Frame::CONTENT_NOT_SET) {
    refuse(stream, {{Reason::bad_request, "a frame came out of turn"}});
  }
}

void Lobby::on_hello(StreamId id, Stream& stream, const v1::Hello& hello, net::Time now) {
  stream.deadline = now + setup_.limits.join_time;
  if (hello.version() != net::protocol_version) {
    refuse(id, {{Reason::wrong_version,
                 fmt::format("the client speaks protocol version {}, and the server speaks {}",
                             hello.version(), net::protocol_version)}});
    return;
  }
  stream.wants_data_channel = hello.wants_data_channel();
  if (hello.resume_connection() != 0) {
    resume(id, stream, hello, now);
    return;
  }
  auto outcome = read_join_request(hello, setup_.tokens, setup_.limits);
  if (const auto* refusal = std::get_if<match::Refusal>(&outcome)) {
    refuse(id, *refusal);
    return;
  }
  JoinRequest& request = std::get<JoinRequest>(outcome);
  request.address = stream.address;
  request.capabilities = {
      hello.follows_world_changes(), hello.script_version(),
      hello.takes_dense_snapshots() ? net::SnapshotFormat::dense : net::SnapshotFormat::basic,
      hello.simulation_version(), hello.takes_world_offers()};
  // The match is chosen first, because the world to send is that match's. The seat is taken when it has
  // loaded.
  std::optional<match::Refusal> refusal = set_game(request, game_for(request));
  if (!refusal) refusal = check_join(request);
  if (refusal) {
    refuse(id, *refusal);
    return;
  }
  const WorldFrames& world = world_for(request);
  request.loaded_world = world.hash();
  for (const SharedFrame& frame : world.for_join(hello)) output_->send_world(id, frame);
  stream.request = std::move(request);
}

HostedGamePtr Lobby::game_for(JoinRequest request) const {
  request.game = nullptr;
  const HostedGamePtr running = directory_.game_for(request);
  return running ? running : setup_.default_game();
}

const WorldFrames& Lobby::world_for(const JoinRequest& request) const {
  return request.game->world(directory_.map_for(request));
}

void Lobby::on_world_request(StreamId id, Stream& stream, const v1::WorldRequest& request) {
  const Frames frames = std::exchange(stream.offered, nullptr)->for_request(request);
  if (frames.empty()) refuse(id, {{Reason::bad_request, "the request for a world is malformed"}});
  for (const SharedFrame& frame : frames) output_->send_world(id, frame);
}

void Lobby::on_ready(StreamId id, Stream& stream) {
  // The game may have been reloaded while the client was loading its world.
  JoinRequest& request = stream.request.value();
  const HostedGamePtr current = game_for(request);
  const bool has_world =
      std::ranges::count(current->game().maps, request.loaded_world, &content::Game::hash) > 0;
  if (current == request.game || !(has_world || request.capabilities.follows_world_changes)) {
    admit(id, stream);
  } else if (const std::optional<match::Refusal> refusal = set_game(request, current)) {
    refuse(id, *refusal);
  } else if (has_world) {
    admit(id, stream);
  } else {
    if (request.player) request.player->document.reset();
    const WorldFrames& world = world_for(request);
    request.loaded_world = world.hash();
    for (const SharedFrame& frame : world.for_change(false)) output_->send_world(id, frame);
  }
}

void Lobby::resume(StreamId id, Stream& stream, const v1::Hello& hello, net::Time now) {
  const net::ConnectionId connection{hello.resume_connection()};
  Directory::Session* session = directory_.session(connection);
  if (session == nullptr || !net::same_secret(session->resume_secret, hello.resume_secret())) {
    refuse(id, {{Reason::session_gone, "the session has ended, so join again"}});
    return;
  }
  if (!session->resumes.take(now)) {
    refuse(id, over_limit(Limit::resume_rate, Reason::too_fast,
                          fmt::format("more than {} resumes a second", match::resumes_per_second)));
    return;
  }
  close_stream(std::exchange(session->stream, id), std::nullopt);
  stream.connection = connection;
  unfinished_.erase(id);
  output_->post(match::worker_of(connection),
                match::Resume{connection, id, stream.kind, make_offer(id, stream)});
}

std::optional<match::Refusal> Lobby::check_join(const JoinRequest& request) const {
  if (draining_) return match::Refusal{{Reason::shutting_down, "the server is shutting down"}};
  return directory_.check_join(request);
}

void Lobby::admit(StreamId id, Stream& stream) {
  JoinRequest& request = stream.request.value();
  if (const auto refusal = check_join(request)) {
    refuse(id, *refusal);
    return;
  }
  if (request.has_document && !request.player->document) {
    load_document(id, stream);
    return;
  }
  const net::SnapshotFormat format = request.capabilities.snapshot_format;
  match::Admit admission = directory_.seat(std::move(request), id);
  stream.request.reset();
  admission.snapshot_format = format;
  stream.connection = admission.connection;
  admission.stream_kind = stream.kind;
  admission.offer = make_offer(id, stream);
  unfinished_.erase(id);
  output_->post(match::worker_of(stream.connection), std::move(admission));
}

std::optional<match::DataChannelOffer> Lobby::make_offer(StreamId id, const Stream& stream) {
  if (!stream.wants_data_channel) return std::nullopt;
  std::string& password = directory_.session(stream.connection)->ice_password;
  if (password.empty()) password = net::to_hex(net::random_bytes(ice_password_bytes));
  v1::Frame frame;
  v1::DataChannelOffer& offer = *frame.mutable_data_channel();
  offer.set_ufrag(match::ufrag_of(stream.connection));
  offer.set_password(password);
  setup_.describe_server(id, offer);
  return match::DataChannelOffer{password, frame.SerializeAsString()};
}

void Lobby::frame_too_large(StreamId stream) {
  refuse(stream, over_limit(Limit::frame_size, Reason::bad_request,
                            fmt::format("a frame is over {} bytes", net::max_client_frame_bytes)));
}

void Lobby::count(const match::Refusal& why) {
  ++goodbyes_[static_cast<std::size_t>(why.goodbye.reason)];
  if (why.limit) ++limits_hit_[static_cast<std::size_t>(*why.limit)];
}

void Lobby::report_refusal(const std::string& address, const match::Refusal& why) {
  count(why);
  setup_.observer.refused(address, why.goodbye);
}

void Lobby::refuse(StreamId id, const match::Refusal& why) {
  const auto found = streams_.find(id);
  if (found == streams_.end()) return;
  if (const net::ConnectionId connection = found->second.connection; connection != net::ConnectionId::none) {
    send_disconnect(connection, why);
  } else {
    report_refusal(found->second.address, why);
  }
  close_stream(id, why.goodbye);
}

void Lobby::close_stream(StreamId id, const std::optional<net::Goodbye>& goodbye) {
  const auto entry = streams_.extract(id);
  if (entry.empty()) return;
  if (--streams_by_address_[entry.mapped().address] == 0) streams_by_address_.erase(entry.mapped().address);
  unfinished_.erase(id);
  if (goodbye) output_->send(id, net::goodbye_frame(*goodbye), net::Queueing::keep);
  output_->close(id);
}

void Lobby::closed(StreamId stream) {
  const auto found = streams_.find(stream);
  if (found == streams_.end()) return;
  const net::ConnectionId connection = found->second.connection;
  if (connection != net::ConnectionId::none)
    output_->post(match::worker_of(connection), match::StreamLost{connection, stream});
  close_stream(stream, std::nullopt);
}

void Lobby::poll(net::Time now) {
  polled_ = now;
  directory_.unblock_names(now);
  if (now >= next_board_refresh_ && !directory_.matches().empty()) {
    next_board_refresh_ = now + board_refresh_period;
    store_service_.refresh();
  }
  std::vector<StreamId> overdue;
  for (auto& [id, stream] : streams_) {
    if (now > stream.deadline) {
      overdue.push_back(id);
    } else if (stream.connection != net::ConnectionId::none &&
               now - stream.last_heartbeat >= net::heartbeat_period) {
      stream.last_heartbeat = now;
      output_->send(id, {}, net::Queueing::keep);
    }
  }
  for (const StreamId id : overdue) {
    // A session may still be alive on UDP, so only its worker can time it out.
    if (unfinished_.contains(id)) refuse(id, match::join_took_too_long());
    closed(id);
  }
  for (const auto& [id, listing] : directory_.matches()) {
    if (!listing.kept_until || now < *listing.kept_until) continue;
    directory_.listing(id)->kept_until.reset();
    end_if_empty(id);
  }
}

void Lobby::disconnect(net::ConnectionId connection, const net::Goodbye& goodbye) {
  send_disconnect(connection, {goodbye});
}

void Lobby::send_disconnect(net::ConnectionId connection, const match::Refusal& why) {
  if (Directory::Session* session = directory_.session(connection)) session->leaving = true;
  output_->post(match::worker_of(connection), match::Disconnect{connection, why});
}

void Lobby::end_match(match::MatchId match, const net::Goodbye& goodbye) {
  Directory::Listing* listing = directory_.listing(match);
  if (listing == nullptr || listing->closing) return;
  directory_.close(*listing, polled_);
  output_->post(listing->worker, match::CloseMatch{match, goodbye});
}

void Lobby::change_game(match::MatchId match, HostedGamePtr game) {
  Directory::Listing* listing = directory_.listing(match);
  if (listing == nullptr || listing->closing) return;
  listing->game = std::move(game);
  output_->post(listing->worker, match::ChangeGame{match, listing->setup()});
}

void Lobby::send_to_mode(match::MatchId match, Message message) {
  const Directory::Listing* listing = directory_.listing(match);
  if (listing != nullptr && !listing->closing)
    output_->post(listing->worker, match::AdminMessage{match, listing->setup(), std::move(message)});
}

void Lobby::end_if_empty(match::MatchId match) {
  const Directory::Listing& listing = directory_.matches().at(match);
  if (listing.sessions.empty() && !listing.kept_until)
    end_match(match, {Reason::match_ended, "everybody has left"});
}

void Lobby::handle(match::ToLobby message) {
  std::visit([this](auto& content) { apply(content); }, message);
}

void Lobby::apply(match::SendFrame& message) {
  if (streams_.contains(message.stream))
    output_->send(message.stream, std::move(message.frame), message.queueing);
}

void Lobby::apply(const match::Seated& message) {
  Directory::Session* session = directory_.session(message.connection);
  if (session == nullptr) return;
  if (std::exchange(session->player, message.player).id == PlayerId::none)
    setup_.observer.joined(directory_.matches().at(session->match), *session);
}

void Lobby::apply(match::StatusChanged& message) {
  if (Directory::Listing* listing = directory_.listing(message.match))
    listing->status = std::move(message.status);
}

void Lobby::say_goodbye(net::ConnectionId connection, const match::Refusal& why) {
  const Directory::Session& session = directory_.sessions().at(connection);
  count(why);
  setup_.observer.left(directory_.matches().at(session.match), session, why.goodbye);
  close_stream(session.stream, why.goodbye);
}

void Lobby::apply(const match::SessionEnded& message) {
  const Directory::Session* session = directory_.session(message.connection);
  if (session == nullptr) return;
  const match::MatchId match = session->match;
  const std::string identity = session->identity;
  say_goodbye(message.connection, message.why);
  directory_.remove_session(message.connection);
  end_if_empty(match);
  on_player_gone(identity);
}

void Lobby::apply(const match::MatchEnded& message) {
  // If the match ended by itself, this confirms to its worker that no more joins will be sent.
  end_match(message.match, message.goodbye);
  const Directory::Listing& listing = directory_.matches().at(message.match);
  std::vector<std::string> identities;
  for (const net::ConnectionId connection : listing.sessions) {
    identities.push_back(directory_.sessions().at(connection).identity);
    say_goodbye(connection, {message.goodbye});
  }
  const std::string name = listing.name;
  directory_.remove_match(message.match);
  setup_.observer.match_ended(name, message.failure);
  for (const std::string& identity : identities) on_player_gone(identity);
}

void Lobby::apply(const match::RoundResult& message) { setup_.observer.round_ended(message); }

void Lobby::apply(const match::NeedsWorld& message) {
  const Directory::Session* session = directory_.session(message.connection);
  const auto stream = streams_.find(message.stream);
  if (session == nullptr || stream == streams_.end()) return;
  const Directory::Listing& listing = directory_.matches().at(session->match);
  std::optional<match::Refusal> refusal =
      session->spectator ? std::nullopt : check_capabilities(session->capabilities, listing.game->game());
  if (!refusal && !session->capabilities.follows_world_changes) {
    refusal = match::Refusal{
        {Reason::match_ended,
         "the match has moved to another world, and this client cannot follow it there, so join again"}};
  }
  if (refusal) {
    refuse(message.stream, *refusal);
    return;
  }
  const WorldFrames& world = listing.game->world(listing.map);
  stream->second.loading = world.hash();
  stream->second.offered = {listing.game, &world};
  for (const SharedFrame& frame : world.for_change(session->capabilities.takes_world_offers))
    output_->send_world(message.stream, frame);
}

void Lobby::apply(const match::BotChanged& message) {
  Directory::Listing* listing = directory_.listing(message.match);
  if (listing == nullptr) return;
  listing->bots[message.event.player.id] = message.event.player;
  if (message.event.left) listing->bots.erase(message.event.player.id);
}

void Lobby::apply(const match::MapChanged& message) {
  if (Directory::Listing* listing = directory_.listing(message.match)) listing->map = message.map;
}

void Lobby::apply(match::ToStore& message) {
  store_service_.handle(std::move(message.request), [this, id = message.match](match::StoreAnswer answer) {
    if (const Directory::Listing* listing = directory_.listing(id))
      output_->post(listing->worker, match::FromStore{id, std::move(answer)});
  });
}

void Lobby::apply(const match::MatchPaused& message) {
  setup_.observer.match_paused(directory_.matches().at(message.match).name, message.failure);
}

void Lobby::apply(const match::Printed& message) {
  setup_.observer.printed(directory_.matches().at(message.match).name, message.line);
}

}  // namespace tilewire::lobby
