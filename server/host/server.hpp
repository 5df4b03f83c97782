// A running server: the gateway, the lobby and the workers, joined up.
#pragma once

#include <memory>
#include <vector>

#include "host/admin.hpp"
#include "host/gateway.hpp"
#include "host/log.hpp"
#include "host/worker.hpp"

namespace tilewire::host {

struct ServerOptions {
  net::HostPort listen{"", net::default_port};
  net::HostPort admin{"127.0.0.1", default_admin_port};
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
  std::uint64_t seed = 0;
};

class Server : public lobby::LobbyOutlet {
 public:
  /// Opens the port. Throws a `std::runtime_error` that names it, if it cannot.
  Server(std::shared_ptr<const content::Game> game, const ModeDef& mode, ServerOptions options,
         const Log& log);

  /// Serves on the calling thread until it has drained.
  void run();

  void send(match::StreamId stream, std::string frame, bool perishable) override {
    gateway_.send(stream, std::move(frame), perishable);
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
  /// The first call starts the drain, and a second cuts it short.
  void drain();
  void mind_drain();
  /// From an admin thread. It waits for the I/O thread.
  std::optional<Admin::Report> report();

  std::shared_ptr<const content::Game> game_;
  ServerOptions options_;
  const Log* log_;
  Gateway gateway_;
  lobby::Lobby lobby_;
  Mailbox<match::ToLobby> inbox_;
  net::HostPort address_;
  std::optional<net::Time> drain_deadline_;
  std::uint64_t dropped_packets_ = 0;
  std::unique_ptr<RecordingWriter> recordings_;
  /// Last, so that their threads end before anything that they use.
  std::vector<std::unique_ptr<Worker>> workers_;
  std::optional<Admin> admin_;
};

}  // namespace tilewire::host
