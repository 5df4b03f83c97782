// The I/O thread: the TCP listener, its TLS streams, timers and signals. This is the server's only use of
// Asio.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "lobby/lobby.hpp"
#include "net/address.hpp"

namespace tilewire::host {

class Gateway {
 public:
  struct Counts {
    std::uint64_t stale_snapshots = 0;
    std::uint64_t accept_failures = 0;
    std::uint64_t failed_handshakes = 0;
  };

  struct Handlers {
    std::function<void()> on_poll{};
    std::function<void()> on_signal{};
    std::function<void()> on_ring{};
  };

  /// Throws an `Error` for the certificate's files.
  Gateway(const std::string& certificate_file, const std::string& key_file);
  ~Gateway();

  /// With no host, listens on every address. Returns the numeric address. Throws a `std::system_error`.
  net::HostPort listen(const net::HostPort& address);
  const std::string& fingerprint() const;
  const Counts& counts() const;

  /// Runs on the calling thread, until `stop` has been called and the streams have taken their last frames.
  void run(lobby::Lobby& lobby, Handlers handlers);
  void stop();
  /// From any thread.
  void post(std::function<void()> work);
  /// From any thread, and without a lock: has `on_ring` called.
  void ring();

  void send(match::StreamId stream, std::string frame, bool replaceable);
  void send_world(match::StreamId stream, std::shared_ptr<const std::string> frame);
  void close(match::StreamId stream);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace tilewire::host
