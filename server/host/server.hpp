// A running server. It connects the gateway, the lobby, the workers and the admin port.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "host/admin/api.hpp"
#include "host/agones/agones.hpp"
#include "host/gateway/gateway.hpp"
#include "host/reloader.hpp"
#include "host/telemetry/log.hpp"
#include "host/webrtc/candidates.hpp"
#include "host/worker.hpp"
#include "store/store.hpp"

namespace tilewire::host {

class Admin;

inline constexpr std::uint16_t default_admin_port = 9777;

struct ServerOptions {
  net::HostPort listen{"", net::default_port};
  net::HostPort admin{"127.0.0.1", default_admin_port};
  /// Each is HOST or HOST:PORT, where browsers can reach the UDP port.
  std::vector<std::string> public_addresses{};
  std::string admin_token{};
  /// The port of the Agones sidecar. It is set only in an Agones fleet.
  std::optional<std::uint16_t> agones{};
  std::size_t threads = 1;
  match::Limits limits{};
  std::string token_secret{};
  std::string audience{};
  std::string certificate_file{};
  std::string key_file{};
  web::Options web{};
  /// If it is empty, nothing is recorded.
  std::string record_folder{};
  store::Location store{};
  /// How long running matches may continue after the server is told to stop.
  net::Time drain = std::chrono::seconds(8);
  /// How long a match that was asked for, through the API or by an allocation, waits for its players.
  net::Time claim = std::chrono::minutes(2);
  std::uint64_t seed = 0;
  /// It overrides the game's `bots.fill`.
  std::optional<int> bot_fill{};
  /// For `dev`. A saved file reloads the game in running matches too, and a script's error only pauses its
  /// match.
  bool develops = false;
};

class Server : public lobby::LobbyOutput {
 public:
  /// The game as it was first loaded, and how to load it again.
  struct GameSource {
    lobby::HostedGamePtr game{};
    content::FileStamps files{};
    std::function<lobby::HostedGamePtr()> load{};
  };

  /// Opens the ports. If one cannot be opened, it throws a `std::runtime_error` that names the port.
  Server(GameSource source, ServerOptions options, const Log& log);
  ~Server() override;

  /// Serves on the calling thread until it has drained. Throws a `std::runtime_error` if writes to the store
  /// have then been lost.
  void run();

  void send(match::StreamId stream, std::string frame, net::Queueing queueing) override {
    gateway_.send(stream, std::move(frame), queueing);
  }
  void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame) override {
    gateway_.send_world(stream, std::move(frame));
  }
  void close(match::StreamId stream) override { gateway_.close(stream); }
  void post(std::size_t worker, match::ToShard message) override;

 private:
  lobby::LobbyObserver observer();
  UdpSocket::Group open_port();
  void start_workers(UdpSocket::Group sockets);
  void fill_offer(match::StreamId stream, v1::DataChannelOffer& offer) const;
  void warn_of_unchecked_audience(const std::string& audience);
  bool to_lobby(match::ToLobby message);
  /// Any thread may call it.
  lobby::HostedGamePtr game() const;
  /// `done` gets the error, or "". It may be empty.
  void reload(std::function<void(const std::string& error)> done);
  void finish_reload(Reloader::Outcome outcome);
  void use_game(const lobby::HostedGamePtr& next);
  /// Leaves out those that `earlier` has had too.
  void log_warnings(const content::Game& game, const content::Game* earlier = nullptr) const;
  void drain();
  void end_drain_now();
  void advance_drain();
  void log_store_notice(store::Store::Notice notice, const std::string& detail) const;
  /// Whether a drain that has no match left still waits for the database.
  bool awaits_store();
  /// Returns how many writes are lost.
  std::uint64_t close_store();
  void on_poll();
  bool healthy() const;
  std::string metrics() const;
  Json info() const;
  web::Documents web_documents() const;
  void announce_listening() const;

  /// The game that new matches play.
  lobby::HostedGamePtr game_;
  mutable std::mutex game_mutex_;
  ServerOptions options_;
  const Log* log_;
  Gateway gateway_;
  /// Null only while the server is being destroyed.
  std::unique_ptr<store::Store> store_;
  lobby::Lobby lobby_;
  Api api_;
  Mailbox<match::ToLobby> inbox_;
  net::HostPort address_;
  std::optional<webrtc::Candidates> candidates_;
  Worker::WebRtc webrtc_{options_.threads};
  /// Who waits for the outcome of a reload, by the number of the request.
  std::map<std::uint64_t, std::function<void(const std::string&)>> awaiting_reload_;
  net::Time drain_deadline_{};
  /// When a drain gives up on the writes that are still queued.
  std::optional<net::Time> store_deadline_;
  bool signalled_ = false;
  bool warned_of_audience_ = false;
  std::uint64_t dropped_packets_ = 0;
  // The members below have threads, and are destroyed from the last to the first. The order matters: Agones
  // may delete the pod when it hears of the shutdown, so the recordings must be on disk before that.
  std::optional<Agones> agones_;
  std::unique_ptr<RecordingWriter> recordings_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::unique_ptr<Admin> admin_;
  std::optional<Reloader> reloader_;
};

}  // namespace tilewire::host
