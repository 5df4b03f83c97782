// The messages between the lobby, on the I/O thread, and the shards, on the worker threads. They share no
// other mutable data.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "match/game/match_state.hpp"
#include "match/session/connection_id.hpp"
#include "match/session/counters.hpp"
#include "match/session/limits.hpp"
#include "net/channel/frames.hpp"
#include "net/goodbye.hpp"
#include "net/protocol.hpp"

namespace tilewire::match {

enum class StreamId : std::uint64_t { none };
enum class MatchId : std::uint64_t { none };

/// The two ends of a UDP path. An IPv4 address is mapped into IPv6.
struct Endpoint {
  std::array<std::uint8_t, 16> remote{};
  std::uint16_t port = 0;
  /// The packets go through a WebRTC data channel on this path, and not as plain datagrams.
  bool data_channel = false;
  std::uint32_t scope = 0;
  /// The server address that the client sent to. Replies must come from it.
  std::array<std::uint8_t, 16> local{};

  bool operator==(const Endpoint&) const = default;
};

struct Datagram {
  std::string_view bytes{};
  Endpoint from{};
};

/// Lets a session open a WebRTC data channel.
struct DataChannelOffer {
  /// What the client's STUN requests are signed with.
  std::string password{};
  /// The frame that tells the client.
  std::string frame{};
};

/// Puts a client into a match, and starts the match if necessary.
struct Admit {
  MatchId match{};
  /// What the match starts from, if it is not running yet. The shard sets the seed.
  MatchState::Setup setup{};
  StreamId stream{};
  net::ConnectionId connection{};
  std::string resume_secret{};
  /// Not set for a spectator.
  std::optional<PlayerJoin> player{};
  bool sees_concealed = false;
  /// The hash of the world that the client has loaded.
  std::string loaded_world{};
  net::SnapshotFormat snapshot_format{};
  Path stream_kind = Path::tls;
  std::optional<DataChannelOffer> offer{};
};

/// A session has reconnected on a new stream.
struct Resume {
  net::ConnectionId connection{};
  StreamId stream{};
  Path stream_kind = Path::tls;
  std::optional<DataChannelOffer> offer{};
};

/// A packet that came over TCP.
struct StreamPacket {
  std::string bytes{};
};

struct StreamLost {
  net::ConnectionId connection{};
  StreamId stream{};
};

struct Disconnect {
  net::ConnectionId connection{};
  Refusal why{};
};

struct CloseMatch {
  MatchId match{};
  net::Goodbye goodbye{};
};

/// Moves a match to another game, or to another version of its game.
struct ChangeGame {
  MatchId match{};
  MatchState::Setup setup{};
};

/// A message for a match's mode. It starts the match if necessary.
struct AdminMessage {
  MatchId match{};
  MatchState::Setup setup{};
  Message message{};
};

/// The answer to `NeedsWorld`: the client has loaded the world with this hash.
struct WorldLoaded {
  net::ConnectionId connection{};
  StreamId stream{};
  std::string hash{};
};

/// Shows all clients why the game could not be reloaded. An empty text takes that back.
struct ShowError {
  std::string text{};
};

struct FromStore {
  /// `MatchId::none` stands for all matches.
  MatchId match{};
  StoreAnswer answer{};
};

using ToShard = std::variant<Admit, Resume, StreamPacket, StreamLost, Disconnect, CloseMatch, ChangeGame,
                             WorldLoaded, ShowError, AdminMessage, FromStore>;

struct SendFrame {
  StreamId stream{};
  std::string frame{};
  net::Queueing queueing = net::Queueing::keep;
};

/// A player has a seat, or a new team or score.
struct Seated {
  net::ConnectionId connection{};
  PlayerInfo player{};
};

/// A bot has joined or left, or has a new team or score.
struct BotChanged {
  MatchId match{};
  net::PlayerEvent event{};
};

struct MapChanged {
  MatchId match{};
  std::string map{};
};

struct StatusChanged {
  MatchId match{};
  Status status{};
};

/// The lobby sends the goodbye to the client, if the session still has a stream. The last changes to the
/// player's document come before this, and before `MatchEnded`.
struct SessionEnded {
  net::ConnectionId connection{};
  Refusal why{};
};

struct MatchEnded {
  MatchId match{};
  net::Goodbye goodbye{};
  /// The message of the mode's exception, if that ended the match.
  std::string failure{};
};

/// The session's match is in another world than its client. The lobby sends the world, or says goodbye.
struct NeedsWorld {
  net::ConnectionId connection{};
  StreamId stream{};
};

struct MatchPaused {
  MatchId match{};
  std::string failure{};
};

/// A line that a match's script has printed.
struct Printed {
  MatchId match{};
  std::string line{};
};

struct ToStore {
  MatchId match{};
  StoreRequest request{};
};

using ToLobby = std::variant<SendFrame, Seated, StatusChanged, SessionEnded, MatchEnded, RoundResult,
                             NeedsWorld, MatchPaused, Printed, BotChanged, MapChanged, ToStore>;

/// One block of a recording. `whole_block` gives the bytes to store.
struct RecordingPart {
  MatchId match{};
  std::string match_name{};
  /// An encoded `RecordingBlock`, without a header.
  std::string block{};
  /// Set in the first part of each world. The world goes into the header, and is too large to copy during a
  /// tick.
  std::shared_ptr<const content::Game> game{};
  bool first = false;
  bool last = false;

  bool changes_world() const { return game != nullptr && !first; }
};

/// Where a shard's output goes: to sockets and queues, or to the test rig.
class ShardOutput {
 public:
  virtual ~ShardOutput() = default;
  virtual void send_datagram(const Endpoint& to, std::string_view bytes) = 0;
  /// From now on the session may open a data channel. It is called again for each resume.
  virtual void allow_data_channel(net::ConnectionId connection, const std::string& password) = 0;
  /// It is called for every session that ends, whether it has a data channel or not.
  virtual void close_data_channel(net::ConnectionId connection) = 0;
  virtual void post(ToLobby message) = 0;
  virtual void record(RecordingPart part) = 0;
};

}  // namespace tilewire::match
