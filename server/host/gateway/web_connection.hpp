// An HTTP connection on the game's port. It answers requests one after another, until it closes or becomes a
// WebSocket.
#pragma once

#include <array>

#include "host/gateway/accepted.hpp"
#include "host/gateway/connection_pool.hpp"
#include "host/gateway/head_reader.hpp"
#include "host/gateway/request_limits.hpp"
#include "host/io/gateway_counts.hpp"
#include "host/web/site.hpp"

namespace tilewire::host {

class WebConnection : public std::enable_shared_from_this<WebConnection> {
 public:
  /// What all HTTP connections share.
  struct Context {
    /// A connection is in the first pool until its first request has arrived, because it may be a player's
    /// WebSocket. So no number of downloads can keep a player out.
    ConnectionPool* new_connections = nullptr;
    ConnectionPool* http_connections = nullptr;
    RequestLimits* request_limits = nullptr;
    GatewayCounts* counts = nullptr;
    web::Site* site = nullptr;
    std::function<std::string(const IpAddress& peer, const http::Request&)> limit_key{};
    /// `response` accepts the upgrade, and has not been sent yet.
    std::function<void(Accepted, std::string response)> on_websocket{};
  };

  WebConnection(const Context& context, Accepted connection)
      : context_(&context), connection_(std::move(connection)) {}

  void start();

 private:
  enum class State : std::uint8_t { reading, responding, lingering, closed };
  /// A response is written in pieces of this size, and each has the whole timeout.
  static constexpr std::size_t piece_bytes = 16384;
  /// After the last response, this many more bytes are read and thrown away.
  static constexpr std::size_t max_discarded_bytes = std::size_t{1} << 20;

  void read_request();
  void handle_request();
  void upgrade(const web::Response& response);
  void send(web::Response response);
  void send_next_piece();
  void write_piece(bool was_read);
  void end_response();
  void discard_input();
  void restart_timeout(ConnectionPool& pool);
  void evict(ConnectionPool::Eviction why);
  void close();

  const Context* context_;
  Accepted connection_;
  ConnectionPool* pool_ = nullptr;
  ConnectionPool::Ticket ticket_{};
  State state_ = State::reading;
  std::optional<HeadReader> reader_{std::in_place};
  std::array<char, 2048> read_buffer_{};
  bool keep_alive_ = false;
  std::string writing_;
  web::Body body_;
  std::size_t discarded_bytes_ = 0;
};

}  // namespace tilewire::host
