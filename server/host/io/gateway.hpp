// The event loop of the I/O thread, with the game's TCP listener, its TLS streams, timers and signals.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "lobby/lobby.hpp"
#include "net/address.hpp"

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): it is Asio's name
}  // namespace asio

namespace tilewire::host {

class Gateway {
 public:
  struct Counts {
    std::uint64_t stale_snapshots = 0;
    std::uint64_t accept_failures = 0;
    std::uint64_t failed_handshakes = 0;
  };

  struct Handlers {
    /// Called twice a second.
    std::function<void()> on_poll{};
    /// Called for SIGTERM and SIGINT.
    std::function<void()> on_signal{};
    std::function<void()> on_wake{};
    /// Called after `stop_accepting`, once the closing streams have ended. It may be called more than once.
    std::function<void()> on_streams_closed{};
  };

  /// Throws an `Error` if the certificate or its key cannot be loaded.
  Gateway(const std::string& certificate_file, const std::string& key_file);
  ~Gateway();

  /// With no host, listens on every address. Returns the numeric address. Throws a `std::system_error`.
  net::HostPort listen(const net::HostPort& address);
  const std::string& fingerprint() const;
  const Counts& counts() const;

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

  void send(match::StreamId stream, std::string frame, bool replaceable);
  void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame);
  void close(match::StreamId stream);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace tilewire::host
