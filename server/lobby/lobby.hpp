// The server's side of every TCP stream. It runs the join handshake, and then passes packets between the
// stream and its worker. Like a shard, it has no sockets and no clock. lobby_documents.cpp has the methods
// that load a joining player's document.
#pragma once

#include <array>
#include <map>

#include "lobby/directory.hpp"

namespace tilewire::v1 {
class DataChannelOffer;
}

namespace tilewire::lobby {

/// Where the lobby's output goes: to clients' streams and the workers' queues, or to the test rig.
class LobbyOutput {
 public:
  virtual ~LobbyOutput() = default;
  virtual void send(match::StreamId stream, std::string frame, net::Queueing queueing) = 0;
  /// Sends a frame of the world without copying it, because a world can be large and many clients can be
  /// joining.
  virtual void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame) = 0;
  /// Drops the unsent frames of the world, sends everything else, and then closes the stream.
  virtual void close(match::StreamId stream) = 0;
  virtual void post(std::size_t worker, match::ToShard message) = 0;
};

/// The events that are logged or reported to the operator.
struct LobbyObserver {
  std::function<void(const Directory::Listing&, const Directory::Session&)> joined = [](auto&&...) {};
  std::function<void(const Directory::Listing&, const Directory::Session&, const net::Goodbye&)> left =
      [](auto&&...) {};
  std::function<void(const std::string& address, const net::Goodbye&)> refused = [](auto&&...) {};
  std::function<void(const match::RoundResult&)> round_ended = [](auto&&...) {};
  std::function<void(const std::string& match, const std::string& failure)> match_ended = [](auto&&...) {};
  std::function<void(const std::string& match, const std::string& failure)> match_paused = [](auto&&...) {};
  std::function<void(const std::string& match, const std::string& line)> printed = [](auto&&...) {};
};

class Lobby {
 public:
  struct Setup {
    /// The game that a match plays when a client starts it.
    std::function<HostedGamePtr()> default_game{};
    match::Limits limits{};
    TokenPolicy tokens{};
    std::size_t workers = 1;
    LobbyObserver observer{};
    /// Sets the fingerprint, the port and the addresses in the offer for the client on a stream.
    std::function<void(match::StreamId, v1::DataChannelOffer&)> describe_server = [](auto&&...) {};
    /// Without it, the lobby has a store of its own, in memory.
    store::Store* store = nullptr;
  };

  Lobby(Setup setup, LobbyOutput& output);
  ~Lobby();

  /// `kind` is `tls` or `websocket`. `address` is empty for loopback, which has no limit of its own.
  void opened(match::StreamId stream, match::Path kind, const std::string& address, net::Time now);
  void received(match::StreamId stream, std::string_view bytes, net::Time now);
  /// The stream has announced a frame that is over the limit.
  void frame_too_large(match::StreamId stream);
  /// Says goodbye and closes the stream. If the stream has a session, that ends too.
  void refuse(match::StreamId id, const match::Refusal& why);
  /// Counts a refusal in the metrics. The host calls it for a connection that it closes before `opened`.
  void count(const match::Refusal& why);
  /// Counts a refusal, and tells the observer.
  void report_refusal(const std::string& address, const match::Refusal& why);
  void closed(match::StreamId stream);
  void handle(match::ToLobby message);
  /// Sends heartbeats and enforces time limits. Call it about once a second.
  void poll(net::Time now);

  /// Refuses all further joins. Those who have a seat may still resume.
  void drain() { draining_ = true; }
  bool draining() const { return draining_; }
  void end_match(match::MatchId match, const net::Goodbye& goodbye);
  /// Moves a match to another game. Its players keep their seats, if their clients can follow.
  void change_game(match::MatchId match, HostedGamePtr game);
  /// Passes a message to a match's mode.
  void send_to_mode(match::MatchId match, Message message);
  void disconnect(net::ConnectionId connection, const net::Goodbye& goodbye);

  Directory& directory() { return directory_; }
  const Directory& directory() const { return directory_; }
  std::size_t connections() const { return streams_.size(); }
  const std::array<std::uint64_t, net::reason_count>& goodbyes() const { return goodbyes_; }
  const std::array<std::uint64_t, match::limit_names.size()>& limits_hit() const { return limits_hit_; }

 private:
  enum class DocumentLoad : std::uint8_t {
    none,
    /// An earlier session of the player is ending, and may still change the document.
    postponed,
    reading,
    /// Such a session has ended since the read was asked for.
    outdated,
  };

  struct Stream {
    match::Path kind{};
    std::string address{};
    net::Time deadline{};
    net::Time last_heartbeat{};
    net::RateLimit frames;
    /// Set from the `Hello` until the client has loaded the world.
    std::optional<JoinRequest> request{};
    net::ConnectionId connection{};
    bool wants_data_channel = false;
    /// The hash of the world that a seated client is loading, if it is.
    std::optional<std::string> loading{};
    /// That world's frames, until the client has asked for them.
    std::shared_ptr<const WorldFrames> offered{};
    DocumentLoad document_load{};
  };

  void on_hello(match::StreamId id, Stream& stream, const v1::Hello& hello, net::Time now);
  void resume(match::StreamId id, Stream& stream, const v1::Hello& hello, net::Time now);
  void on_ready(match::StreamId id, Stream& stream);
  void on_world_request(match::StreamId id, Stream& stream, const v1::WorldRequest& request);
  /// The world of the match that this request would join now, in the request's game.
  const WorldFrames& world_for(const JoinRequest& request) const;
  /// The game that this request would play if it came now.
  HostedGamePtr game_for(JoinRequest request) const;
  void admit(match::StreamId id, Stream& stream);
  void load_document(match::StreamId id, Stream& stream);
  void on_document(match::StreamId id, std::optional<store::LoadedDocument> loaded);
  bool is_leaving(const std::string& identity) const;
  /// Lets the joins go on that have waited for a session of this player to end.
  void on_player_gone(const std::string& identity);
  void send_disconnect(net::ConnectionId connection, const match::Refusal& why);
  /// Returns nothing if the client has not asked for a data channel.
  std::optional<match::DataChannelOffer> make_offer(match::StreamId id, const Stream& stream);
  std::optional<match::Refusal> check_join(const JoinRequest& request) const;
  void end_if_empty(match::MatchId match);
  void close_stream(match::StreamId id, const std::optional<net::Goodbye>& goodbye);
  void say_goodbye(net::ConnectionId connection, const match::Refusal& why);

  void apply(match::SendFrame& message);
  void apply(const match::Seated& message);
  void apply(match::StatusChanged& message);
  void apply(const match::SessionEnded& message);
  void apply(const match::MatchEnded& message);
  void apply(const match::RoundResult& message);
  void apply(const match::NeedsWorld& message);
  void apply(const match::MatchPaused& message);
  void apply(const match::Printed& message);
  void apply(const match::BotChanged& message);
  void apply(const match::MapChanged& message);
  void apply(match::ToStore& message);

  Setup setup_;
  LobbyOutput* output_;
  Directory directory_;
  std::unique_ptr<store::Store> own_store_;
  store::Store* store_;
  match::StoreService store_service_;
  net::Time next_board_refresh_{};
  std::map<match::StreamId, Stream> streams_;
  std::map<std::string, std::size_t> streams_by_address_;
  /// The streams that have not joined yet, oldest first.
  std::set<match::StreamId> unfinished_;
  bool draining_ = false;
  net::Time polled_{};
  std::array<std::uint64_t, net::reason_count> goodbyes_{};
  std::array<std::uint64_t, match::limit_names.size()> limits_hit_{};
};

}  // namespace tilewire::lobby
