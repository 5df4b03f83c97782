// A connection to a Tilewire server, with prediction.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "tilewire/controller.hpp"
#include "tilewire/match_view.hpp"

namespace tilewire {

namespace sdk {
class Session;
}

/// The protocol that carries packets. The join itself always uses TLS over TCP.
enum class Transport : std::uint8_t {
  automatic,  ///< UDP while it works, and TCP while it does not.
  udp,        ///< Only UDP, even while it is blocked.
  tcp,        ///< Only TCP.
};

/// Simulated delay, jitter and loss for testing a game. They are added to those of the real connection.
struct LinkConditions {
  Seconds round_trip{};    ///< The added round-trip time, up to 10 s.
  Seconds jitter{};        ///< A round trip is longer or shorter by up to this much.
  double loss = 0;         ///< The fraction of packets lost in each direction, from 0 to 1.
  std::uint64_t seed = 1;  ///< Picks the pattern of losses and delays.
};

/// The settings for joining a server.
struct ClientOptions {
  std::string address = "localhost:7777";  ///< HOST:PORT, with an IPv6 host in brackets.
  std::string name{};                      ///< The player's name, unless the token gives one.
  std::string match{};                     ///< By default, any match with a free seat.
  std::string team{};                      ///< By default, the smallest team.
  std::string kind{};                      ///< One of the game's `player` kinds. By default the first.
  /// A join token. It is sent only to a server that is verified or on loopback.
  std::string token{};
  /// The SHA-256 fingerprint that the server's certificate must have.
  std::string pin{};
  /// A PEM file of certificate authorities, one of which must have signed the server's certificate. With no
  /// `pin` and no `ca_file`, the system's authorities are tried. If they do not know the server, the client
  /// joins it unverified.
  std::string ca_file{};
  bool spectate = false;  ///< Join as a spectator, without a seat.
  /// Whether packets use UDP, TCP or both.
  Transport transport = Transport::automatic;
  /// Simulated network conditions. By default there are none.
  LinkConditions conditions{};
  /// The game's own controllers and vetoes.
  Extensions extensions{};
  /// A folder in which worlds are cached, so that a second join skips the download. `connect` reads the
  /// folder, and the `update` that receives the world writes to it.
  std::string cache_folder{};
  /// Set this to false for load tests. The client then plays and receives events, but it predicts nothing and
  /// has no `bodies`.
  bool draws = true;
  /// A world that would take more memory than this is refused, and the session ends with "world_too_large".
  /// Loading a world can take up to five times the limit for a moment.
  std::size_t max_world_bytes = default_max_world_bytes;
  /// Set this if your program handles `WorldChanged`. Otherwise the session ends with "match_ended" when its
  /// match moves to another world.
  bool follows_world_changes = false;
  /// A random secret of 16 to 128 characters, which your program makes once and keeps. A server without
  /// tokens knows the player's saved data and scores by it. Use another for each server.
  std::string player_key{};
};

/// The state of a client's connection.
enum class ClientState : std::uint8_t {
  joining,       ///< The world has not arrived yet.
  playing,       ///< The client is playing or spectating.
  reconnecting,  ///< Nothing arrives from the server, which keeps the seat for a while.
  ended,         ///< The session is over. `ending` says why.
};

/// Why a session ended, or never began.
struct Ending {
  /// A stable code for programs, such as "match_full" or "timed_out". docs/sdk.md lists the codes.
  std::string reason{};
  /// An explanation to show to a person.
  std::string text{};
};

/// Statistics of the connection.
struct LinkStats {
  Transport transport = Transport::tcp;  ///< The protocol that carries packets now.
  Seconds round_trip{};                  ///< The smoothed round-trip time.
  Seconds jitter{};                      ///< The slowest minus the fastest delay of recent snapshots.
  double loss_in = 0;                    ///< Recent packet loss from the server, from 0 to 1.
  double loss_out = 0;                   ///< Recent packet loss to the server, from 0 to 1.
  Seconds lead{};                        ///< How far prediction runs ahead of the newest snapshot.
  Seconds delay{};                       ///< The average interpolation delay of distant bodies.
  std::uint64_t bytes_in = 0;            ///< Packet bytes received, with headers, tags and TLS records.
  std::uint64_t bytes_out = 0;           ///< Packet bytes sent, counted in the same way.
  std::uint64_t snapshots = 0;           ///< The number of snapshots received.
  std::uint64_t predictions = 0;  ///< Snapshots that were compared with the first prediction of their tick.
  std::uint64_t mispredictions = 0;  ///< Compared snapshots in which the player's body differed at all.
  /// How many bodies the server could not bring up to date in a recent snapshot, for lack of bandwidth.
  std::uint64_t waiting_bodies = 0;
};

/// A client of a Tilewire server. Use it from one thread. It starts no thread of its own, except to look up a
/// host name.
class Client : public MatchView {
 public:
  /// Starts to join, and returns at once. Throws an `Error` only for invalid options.
  static Client connect(ClientOptions options);

  /// A client that has been moved from may only be assigned to or destroyed.
  Client(Client&&) noexcept;
  /// Leaves the match that this client was in, and takes over the other client.
  Client& operator=(Client&&) noexcept;
  /// Leaves the match.
  ~Client();

  /// Sets the player's input. A button press that is shorter than a tick still counts.
  void set_input(const Input& input);
  /// Sends, receives, predicts, and computes what to draw. Call it once a frame, at any frame rate. It never
  /// waits for the network, but the call that loads the world takes longer than the others. It throws only
  /// the exceptions of your own controllers and vetoes. After one, `bodies` is empty until the next call.
  void update();
  /// Sends a message to the server's game mode. Returns false if too many messages are waiting, or if the
  /// session has ended. Throws an `Error` if the message is larger than `Message::max_bytes`.
  bool send(const Message& message);
  /// Says a line to everybody, or to the player's team. It comes back as a `ChatLine` event if the server
  /// relays it. Returns false as `send` does, and also for a spectator or in a game without chat. Throws an
  /// `Error` if the text is not UTF-8, or is longer than `ChatLine::max_bytes`.
  bool chat(std::string_view text, bool to_team = false);
  /// Leaves the match at once. Messages that have not reached the server yet are lost.
  void leave();

  /// The state of the connection.
  ClientState state() const;
  /// The share of the world that has arrived, from 0 to 1. Show it while the client is joining.
  double load_progress() const;
  /// False once the session has ended.
  bool active() const { return state() != ClientState::ended; }
  /// Why the session ended, if it has.
  const std::optional<Ending>& ending() const;
  /// The mistake that `tilewire-server dev` has found in the game's files, with its file and line, or "".
  const std::string& game_error() const;
  /// Whether such a mistake has paused the match. Nothing moves until it is mended.
  bool paused() const;
  /// The name of the match that the client is in.
  const std::string& match() const;
  /// This client's player, or none for a spectator.
  PlayerId own_player_id() const;
  /// This client's name, team and score, or null for a spectator.
  const PlayerInfo* own_player() const { return player(own_player_id()); }
  /// The body that this client controls, or null.
  const BodyView* own_body() const;
  /// The newest predicted tick.
  Tick tick() const;
  /// Statistics of the connection.
  LinkStats stats() const;
  /// The prediction errors of the last `update`, in tiles. Each is the distance between the player's body in
  /// a snapshot and the first prediction for that tick.
  std::span<const float> corrections() const;

  /// For Tilewire itself.
  explicit Client(std::unique_ptr<sdk::Session> session);
  /// For Tilewire itself.
  const sdk::Session& session(const InternalKey& /*key*/) const { return *session_; }

 private:
  std::unique_ptr<sdk::Session> session_;
};

}  // namespace tilewire
