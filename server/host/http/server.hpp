// A small asynchronous HTTP/1.1 server. It runs on the thread of its `io_context`, and answers one request on
// each connection. A `Listener` hands it the connections.
#pragma once

#include <vector>

#include "host/http/connection.hpp"

namespace tilewire::host::http {

/// Destroy it only after its `io_context` has stopped running.
class Server {
 public:
  Server(asio::io_context& io, Handlers handlers, std::size_t max_connections);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Makes sure that one more connection fits. At the limit, it closes the oldest idle connection. It
  /// returns false if none is idle, or if the server is stopping.
  bool make_room();
  /// Takes over an open stream. It is closed if there is no room.
  void serve(std::unique_ptr<Stream> stream);
  /// Closes the idle connections, and calls `on_stopped` when the others have ended. Only the first call
  /// counts.
  void stop(std::function<void()> on_stopped);

  /// How many connections were closed to make room before their request had arrived.
  std::uint64_t evictions() const { return evictions_; }

 private:
  void remove(const Connection& closed);

  asio::io_context* io_;
  Handlers handlers_;
  std::size_t max_connections_;
  /// The oldest is first.
  std::vector<std::shared_ptr<Connection>> connections_;
  std::uint64_t evictions_ = 0;
  /// It is set once the server is stopping.
  std::function<void()> on_stopped_;
};

}  // namespace tilewire::host::http
