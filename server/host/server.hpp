// A running server: the gateway, the lobby and the workers, joined up.
#pragma once

#include <memory>
#include <vector>

#include "host/admin/admin.hpp"
#include "host/agones/agones.hpp"
#include "host/io/gateway.hpp"
#include "host/telemetry/log.hpp"
#include "host/worker.hpp"

namespace tilewire::host {

struct ServerOptions {
  net::HostPort listen{"", net::default_port};
  net::HostPort admin{"127.0.0.1", default_admin_port};
  std::string admin_token{};
  /// The sidecar's port, in an Agones fleet.
  std::optional<std::uint16_t> agones{};
  std::size_t threads = 1;
  match::Limits limits{};
  std::string token_secret{};
  std::string audience{};
  std::string certificate_file{};
  std::string key_file{};
  /// Empty to record nothing.
  std::string record_folder{};
  /// How long running matches get when the server is told to stop.
  net::Time drain = std::chrono::seconds(8);
  /// How long a match that was asked for, through the API or by an allocation, waits for its players.
  net::Time claim = std::chrono::minutes(2);
  std::uint64_t seed = 0;
};

class Server : public lobby::LobbyOutlet {
 public:
  /// Opens the port. Throws a `std::runtime_error` that names it, if it cannot.
  Server(std::shared_ptr<const content::Game> game, const ModeDef& mode, ServerOptions options,
         const Log& log);

  /// Serves on the calling thread until it has drained.
  void run();

  void send(match::StreamId stream, std::string frame, bool replaceable) override {
    gateway_.send(stream, std::move(frame), replaceable);
  }
  void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame) override {
    gateway_.send_world(stream, std::move(frame));
  }
  void close(match::StreamId stream) override { gateway_.close(stream); }
  void post(std::size_t worker, match::ToShard message) override;

 private:
  lobby::LobbyObserver observer();
  std::vector<std::unique_ptr<UdpSocket>> open_port();
  bool to_lobby(match::ToLobby message);
  void drain();
  void cut_short();
  void mind_drain();
  void take_stock();
  bool healthy() const;
  std::string metrics() const;
  Json::Members facts() const;

  std::shared_ptr<const content::Game> game_;
  ServerOptions options_;
  const Log* log_;
  Gateway gateway_;
  lobby::Lobby lobby_;
  Api api_;
  Mailbox<match::ToLobby> inbox_;
  net::HostPort address_;
  net::Time drain_deadline_{};
  bool signalled_ = false;
  std::uint64_t dropped_packets_ = 0;
  // The rest have threads, and end from the last to the first. So Agones, which may then take the machine
  // away, hears of the shutdown only once the recordings are on disk.
  std::optional<Agones> agones_;
  std::unique_ptr<RecordingWriter> recordings_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::optional<Admin> admin_;
};

}  // namespace tilewire::host
