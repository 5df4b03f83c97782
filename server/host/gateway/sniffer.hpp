// Finds out what a new connection speaks, from its first bytes. It runs the TLS handshake if there is one,
// and then hands the connection on as a native client or as HTTP.
#pragma once

#include <asio/ip/tcp.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/stream.hpp>

#include "host/gateway/accepted.hpp"
#include "host/gateway/connection_pool.hpp"
#include "host/io/gateway_counts.hpp"
#include "lobby/lobby.hpp"

namespace tilewire::host {

class Sniffer : public std::enable_shared_from_this<Sniffer> {
 public:
  /// What all sniffers share.
  struct Context {
    asio::ssl::context* tls = nullptr;
    ConnectionPool* new_connections = nullptr;
    GatewayCounts* counts = nullptr;
    lobby::Lobby* lobby = nullptr;
    std::function<void(Accepted)> on_native{};
    /// If it is empty, every connection must be a native client.
    std::function<void(Accepted)> on_http{};
  };

  /// `connection` has no stream yet.
  Sniffer(const Context& context, asio::ip::tcp::socket socket, Accepted connection)
      : context_(&context), socket_(std::move(socket)), connection_(std::move(connection)) {}

  void start();

 private:
  using TlsStream = http::AsioStream<asio::ssl::stream<asio::ip::tcp::socket>>;

  void on_first_byte(std::error_code failure);
  void on_handshake(std::error_code failure);
  void on_first_byte_in_tls(std::error_code failure);
  void hand_over(std::unique_ptr<http::Stream> stream, const std::function<void(Accepted)>& next_stage);
  void evict(ConnectionPool::Eviction why);
  void close();

  const Context* context_;
  /// The socket moves into `tls_` when the handshake begins.
  asio::ip::tcp::socket socket_;
  std::unique_ptr<TlsStream> tls_;
  Accepted connection_;
  ConnectionPool::Ticket ticket_{};
  char first_byte_ = 0;
  bool handshake_done_ = false;
  bool closed_ = false;
};

}  // namespace tilewire::host
