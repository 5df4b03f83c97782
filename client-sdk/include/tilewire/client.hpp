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

/// The way that packets go. The join itself always goes by TLS.
enum class Transport : std::uint8_t {
  automatic,  ///< UDP while it works, and TCP while it does not.
  udp,        ///< UDP alone, even while it is blocked.
  tcp,        ///< TCP alone.
};

/// A bad connection to try a game on, on top of the real one.
struct LinkConditions {
  Seconds round_trip{};    ///< Up to 10 s.
  Seconds jitter{};        ///< A round trip is off by up to this much either way.
  double loss = 0;         ///< From 0 to 1, each way.
  std::uint64_t seed = 1;  ///< Picks the pattern of losses and delays.
};

/// How to join.
struct ClientOptions {
  std::string address = "localhost:7777";  ///< HOST:PORT, with an IPv6 host in brackets.
  std::string name{};                      ///< What others see, unless the token gives one.
  std::string match{};                     ///< By default any with a free seat.
  std::string team{};                      ///< By default the smallest.
  std::string kind{};                      ///< One of the game's `player` kinds. By default the first.
  /// Sent only to a server that is verified, or is on loopback.
  std::string token{};
  /// The SHA-256 fingerprint that the server's certificate must have.
  std::string pin{};
  /// A PEM file of the authorities that must have signed it. With neither, the system's are tried, and a
  /// server that they do not know is joined unverified.
  std::string ca_file{};
  bool spectate = false;  ///< To watch, without a seat.
  /// Which paths packets may take.
  Transport transport = Transport::automatic;
  /// By default the link is left as it is.
  LinkConditions conditions{};
  /// The game's own controllers and vetoes.
  Extensions extensions{};
  /// A folder to keep worlds in, so that a second join skips the download. `connect` reads it, and the
  /// `update` that brings the world writes to it.
  std::string cache_folder{};
  /// False for load tests: the client plays and hears events, but predicts nothing and has no `bodies`.
  bool draws = true;
};

/// Where a client stands.
enum class ClientState : std::uint8_t {
  joining,       ///< There is no world yet.
  playing,       ///< Or watching.
  reconnecting,  ///< The server has gone quiet. The seat is kept for a while.
  ended,         ///< For good. `ending` says why.
};

/// Why a session ended, or never began.
struct Ending {
  /// A word that programs can rely on, such as "match_full" or "timed_out". docs/sdk.md lists them.
  std::string reason{};
  /// A sentence for a person.
  std::string text{};
};

/// How the connection is doing.
struct LinkStats {
  Transport transport = Transport::tcp;  ///< The way that packets go now.
  Seconds round_trip{};                  ///< Smoothed.
  Seconds jitter{};                      ///< How much later than the promptest a late snapshot comes.
  double loss_in = 0;                    ///< From 0 to 1, lately.
  double loss_out = 0;                   ///< From 0 to 1, lately.
  Seconds lead{};                        ///< How far the own body is drawn ahead of the newest snapshot.
  Seconds delay{};                       ///< How far distant bodies are drawn behind it, on average.
  std::uint64_t bytes_in = 0;            ///< Of packets, with headers and tags, and on TCP TLS records.
  std::uint64_t bytes_out = 0;           ///< The same.
  std::uint64_t snapshots = 0;           ///< Received so far.
  std::uint64_t predictions = 0;  ///< Snapshots that were compared with the first prediction of their tick.
  std::uint64_t mispredictions = 0;  ///< Those in which the own body differed at all.
};

/// Use it from one thread. It starts none of its own, but for looking up a host's name.
class Client : public MatchView {
 public:
  /// Starts to join, and returns at once. Throws an `Error` only for options that make no sense.
  static Client connect(ClientOptions options);

  /// One that has been moved from may only be assigned to or destroyed.
  Client(Client&&) noexcept;
  /// Leaves the match that this one was in.
  Client& operator=(Client&&) noexcept;
  /// Leaves the match.
  ~Client();

  /// Sets what the player is doing. A tap that is shorter than a tick still counts.
  void set_input(const Input& input);
  /// Sends, receives, predicts, and works out what to draw. Call it once a frame, at any rate. It never
  /// waits for the network, though the one that loads the world takes longer. It throws only what a
  /// controller or a veto of yours throws.
  void update();
  /// Sends a message to the mode. Returns false if too many are waiting, or the session has ended. Throws an
  /// `Error` for one over `Message::max_bytes`.
  bool send(const Message& message);
  /// Gives up the seat at once. Messages that have not arrived yet are lost.
  void leave();

  /// Where the client stands.
  ClientState state() const;
  /// False once the session has ended.
  bool active() const { return state() != ClientState::ended; }
  /// Why it ended.
  const std::optional<Ending>& ending() const;
  /// The name of the match that it is in.
  const std::string& match() const;
  /// This client's player, or none for a spectator.
  PlayerId own_player_id() const;
  /// This client's name, team and score, or null for a spectator.
  const PlayerInfo* own_player() const { return player(own_player_id()); }
  /// The body that this client controls, or null.
  const BodyView* own_body() const;
  /// The tick that has been predicted last.
  Tick tick() const;
  /// How the connection is doing.
  LinkStats stats() const;
  /// For each snapshot of the last `update` that was compared, how far the own body was from its first
  /// prediction, in tiles.
  std::span<const float> corrections() const;

 private:
  friend Access;
  explicit Client(std::unique_ptr<sdk::Session> session);

  std::unique_ptr<sdk::Session> session_;
};

}  // namespace tilewire
