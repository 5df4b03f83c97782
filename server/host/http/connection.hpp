// One connection of the HTTP server. It reads one request, sends one response, and closes.
#pragma once

#include <array>
#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>
#include <chrono>
#include <memory>

#include "host/http/request_reader.hpp"
#include "host/http/stream.hpp"

namespace tilewire::host::http {

struct Handlers {
  Authorizer authorize{};
  /// It may respond at once or later. The request lives as long as the responder.
  std::function<void(const Request&, const Responder&)> handle{};
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  /// The time for the whole request to arrive, and the time for the whole response to leave.
  static constexpr std::chrono::seconds timeout{2};
  /// After a request has been read or refused, this many more bytes are read and thrown away.
  static constexpr std::size_t max_discarded_bytes = std::size_t{1} << 20;

  /// The handlers must live until `on_closed` has been called.
  Connection(asio::io_context& io, std::unique_ptr<Stream> stream, const Handlers& handlers,
             std::function<void(const Connection&)> on_closed);

  void start();
  void close();
  /// It is waiting for the client, either to send its request or to close after the response.
  bool idle() const { return state_ == State::reading || state_ == State::lingering; }
  bool answered() const { return state_ == State::lingering; }

 private:
  enum class State : std::uint8_t { reading, handling, writing, lingering, closed };
  static constexpr std::size_t read_buffer_bytes = 4096;

  void read();
  void on_bytes(std::string_view bytes);
  void end_request();
  void respond(const Response& response);
  void write();
  void linger();
  void set_deadline(std::chrono::steady_clock::time_point deadline);

  std::unique_ptr<Stream> stream_;
  const Handlers* handlers_;
  std::function<void(const Connection&)> on_closed_;
  asio::steady_timer timer_;
  std::chrono::steady_clock::time_point request_deadline_;
  RequestReader reader_;
  std::array<char, read_buffer_bytes> buffer_{};
  std::size_t discarded_bytes_ = 0;
  /// The bytes that the stream is writing now, and the bytes that wait behind them.
  std::string writing_;
  std::string unsent_;
  State state_ = State::reading;
  bool sent_continue_ = false;
  bool input_ended_ = false;
};

}  // namespace tilewire::host::http
