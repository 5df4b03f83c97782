// The event loop of the I/O thread, with the game's TCP listener, timers and signals. A new connection goes
// to a `Sniffer`, and then becomes a `FrameStream` or a `WebConnection`. An upgrade to a WebSocket turns the
// second into the first.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "host/io/gateway_counts.hpp"
#include "host/telemetry/log.hpp"
#include "host/web/options.hpp"
#include "lobby/lobby.hpp"
#include "net/address.hpp"

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): it is Asio's name
}  // namespace asio

namespace tilewire::host {

class Gateway {
 public:
  struct Setup {
    /// Without these two, the gateway makes a certificate of its own.
    std::string certificate_file{};
    std::string key_file{};
    match::Limits limits{};
    web::Options web{};
    web::Documents documents{};
    const Log* log = nullptr;
  };

  struct Handlers {
    /// Called twice a second.
    std::function<void()> on_poll{};
    /// Called for SIGTERM and SIGINT.
    std::function<void()> on_signal{};
    /// Called for SIGHUP, unless that came because the terminal has been closed. Then `on_signal` is called.
    std::function<void()> on_reload_signal{};
    std::function<void()> on_wake{};
    /// Called after `stop_accepting`, once the closing streams have ended. It may be called more than once.
    std::function<void()> on_streams_closed{};
  };

  /// Throws an `Error` if the certificate or its key cannot be loaded, or if a web option is wrong.
  explicit Gateway(const Setup& setup);
  ~Gateway();

  /// With no host, listens on every address. Returns the numeric address. Throws a `std::system_error`.
  net::HostPort listen(const net::HostPort& address);
  const std::string& fingerprint() const;
  /// New connections get this certificate. If it cannot be loaded, this throws an `Error` and keeps the old
  /// one.
  void use_certificate(const std::string& certificate_file, const std::string& key_file);
  GatewayCounts counts() const;
  /// The numeric address of this machine that a stream has connected to, or "" if the stream is gone.
  std::string local_address(match::StreamId stream) const;

  /// For other work that runs on the I/O thread, such as the admin port.
  asio::io_context& io();

  /// Runs the event loop on the calling thread, until `quit` is called.
  void run(lobby::Lobby& lobby, Handlers handlers);
  /// Closes the listener. Streams that are closing can still send their last frames.
  void stop_accepting();
  void quit();
  /// Runs `work` on the I/O thread. Any thread may call it.
  void post(std::function<void()> work);
  /// Makes the I/O thread call `on_wake`. Any thread may call it, and it takes no lock.
  void wake();

  void send(match::StreamId stream, std::string frame, net::Queueing queueing);
  void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame);
  void close(match::StreamId stream);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace tilewire::host
