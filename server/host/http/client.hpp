// A blocking HTTP client for plain TCP. It talks to the Agones sidecar, and serves the `health` command.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "host/http/message.hpp"
#include "net/address.hpp"

namespace tilewire::host::http {

/// Each request has a connection of its own.
class Client {
 public:
  static constexpr std::chrono::seconds connect_timeout{1};
  /// The largest body for `send`, and the longest line for `read_lines`.
  static constexpr std::size_t max_response_bytes = std::size_t{4} << 20;

  /// A request fails if the server sends nothing for the time of `timeout`.
  Client(const net::HostPort& address, std::chrono::nanoseconds timeout);
  ~Client();

  /// Returns nothing if no complete response arrives.
  std::optional<Response> send(const Request& request);
  /// Sends a GET, and calls `on_line` for each line of the body as it arrives. Returns when the body ends.
  void read_lines(const std::string& path, const std::function<void(std::string_view)>& on_line);
  /// Makes the current request fail, and every later one. Any thread may call it.
  void cancel();

 private:
  class Socket;
  /// Gets the body so far, and may remove the part that it has used.
  using BodyReader = std::function<void(std::string& body)>;

  std::optional<Response> exchange(const Request& request, const BodyReader& on_body);

  net::HostPort address_;
  std::unique_ptr<Socket> socket_;
};

}  // namespace tilewire::host::http
