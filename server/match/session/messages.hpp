// What the lobby, on the I/O thread, and the shards, on their workers, say to each other. They share nothing
// else.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "match/game/match_state.hpp"
#include "match/session/limits.hpp"
#include "net/goodbye.hpp"
#include "net/protocol.hpp"

namespace tilewire::match {

enum class StreamId : std::uint64_t { none };
enum class MatchId : std::uint64_t { none };

/// The two ends of a UDP path. An IPv4 address is mapped into IPv6.
struct Endpoint {
  std::array<std::uint8_t, 16> remote{};
  std::uint16_t port = 0;
  std::uint32_t scope = 0;
  /// The address that the client dialled, which replies must come from.
  std::array<std::uint8_t, 16> local{};

  bool operator==(const Endpoint&) const = default;
};

struct Datagram {
  std::string_view bytes{};
  Endpoint from{};
};

struct Admit {
  MatchId match{};
  std::string match_name{};
  std::vector<Settings::Entry> rules{};
  StreamId stream{};
  net::ConnectionId connection{};
  std::string resume_secret{};
  /// Nothing for a spectator.
  std::optional<PlayerJoin> player_join{};
  bool sees_concealed = false;
};

struct Resume {
  net::ConnectionId connection{};
  StreamId stream{};
};

struct StreamPacket {
  std::string bytes{};
};

struct StreamLost {
  net::ConnectionId connection{};
  StreamId stream{};
};

struct Dismiss {
  net::ConnectionId connection{};
  Refusal why{};
};

struct CloseMatch {
  MatchId match{};
  net::Goodbye goodbye{};
};

using ToShard = std::variant<Admit, Resume, StreamPacket, StreamLost, Dismiss, CloseMatch>;

struct SendFrame {
  StreamId stream{};
  std::string frame{};
  /// A newer snapshot may take its place while it waits.
  bool replaceable = false;
};

/// A player has a seat, or a new team or score.
struct Seated {
  net::ConnectionId connection{};
  PlayerInfo player{};
};

struct StatusChanged {
  MatchId match{};
  Status status{};
};

/// The lobby passes the goodbye on, if the session still has a stream.
struct SessionEnded {
  net::ConnectionId connection{};
  Refusal why{};
};

struct MatchEnded {
  MatchId match{};
  net::Goodbye goodbye{};
  /// What the mode threw, if that is why.
  std::string failure{};
};

using ToLobby = std::variant<SendFrame, Seated, StatusChanged, SessionEnded, MatchEnded, RoundResult>;

/// An encoded `RecordingBlock`.
struct RecordingPart {
  MatchId match{};
  std::string match_name{};
  std::string block{};
  bool first = false;
  bool last = false;
};

/// Where a shard's output goes: to sockets and queues, or to the test rig.
class ShardOutlet {
 public:
  virtual ~ShardOutlet() = default;
  virtual void send_datagram(const Endpoint& to, std::string_view bytes) = 0;
  virtual void post(ToLobby message) = 0;
  virtual void record(RecordingPart part) = 0;
};

}  // namespace tilewire::match
