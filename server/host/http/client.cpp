#include "host/http/client.hpp"

#include <array>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/write.hpp>

#include "host/http/message_parser.hpp"
#include "host/http/stream.hpp"

namespace tilewire::host::http {

/// A TCP socket whose calls block, each with a timeout.
class Client::Socket {
 public:
  explicit Socket(std::chrono::nanoseconds timeout) : timeout_(timeout) {}

  bool connect(const net::HostPort& address) {
    std::error_code unknown_host;
    for (const auto& candidate :
         asio::ip::tcp::resolver(io_).resolve(address.host, std::to_string(address.port), unknown_host)) {
      close();
      if (cancelled_) break;
      socket_.async_connect(candidate.endpoint(), [this](std::error_code failure) { failure_ = failure; });
      if (wait(connect_timeout)) return true;
    }
    return false;
  }

  bool write(std::string_view bytes) {
    asio::async_write(socket_, asio::buffer(bytes.data(), bytes.size()), store_result());
    return wait(timeout_);
  }

  /// Returns no bytes at the end of the stream, and nothing after a failure.
  std::optional<std::string_view> read() {
    socket_.async_read_some(asio::buffer(buffer_), store_result());
    if (!wait(timeout_) && failure_ != asio::error::eof) return std::nullopt;
    return std::string_view(buffer_.data(), size_);
  }

  void close() {
    std::error_code ignored;
    socket_.close(ignored);
  }

  void cancel() {
    asio::post(io_, [this] {
      cancelled_ = true;
      close();
    });
  }

 private:
  static constexpr std::size_t read_buffer_bytes = 4096;

  Stream::Callback store_result() {
    return [this](std::error_code failure, std::size_t size) {
      failure_ = failure;
      size_ = size;
    };
  }

  /// Waits for the operation that has just been started, and returns whether it succeeded.
  bool wait(std::chrono::nanoseconds timeout) {
    io_.restart();
    io_.run_for(timeout);
    if (!io_.stopped()) {
      close();
      io_.run();
    }
    return !failure_;
  }

  std::chrono::nanoseconds timeout_;
  asio::io_context io_{1};
  asio::ip::tcp::socket socket_{io_};
  std::array<char, read_buffer_bytes> buffer_{};
  std::error_code failure_;
  std::size_t size_ = 0;
  bool cancelled_ = false;
};

Client::Client(const net::HostPort& address, std::chrono::nanoseconds timeout)
    : address_(address), socket_(std::make_unique<Socket>(timeout)) {}

Client::~Client() = default;

std::optional<Response> Client::send(const Request& request) {
  return exchange(request, [](std::string& /*body*/) {});
}

void Client::read_lines(const std::string& path, const std::function<void(std::string_view)>& on_line) {
  exchange({.path = path}, [&](std::string& body) {
    for (std::size_t end = 0; (end = body.find('\n')) != std::string::npos; body.erase(0, end + 1))
      on_line(std::string_view(body).substr(0, end));
  });
}

void Client::cancel() { socket_->cancel(); }

std::optional<Response> Client::exchange(const Request& request, const BodyReader& on_body) {
  MessageParser parser(MessageParser::Kind::response);
  std::string body;
  if (socket_->connect(address_) && socket_->write(serialize(request, address_.text()))) {
    while (!parser.complete() && !parser.failed() && body.size() <= max_response_bytes) {
      const std::optional<std::string_view> bytes = socket_->read();
      if (!bytes) break;
      parser.feed(*bytes);
      if (bytes->empty()) parser.finish();
      body += parser.take_body();
      on_body(body);
    }
  }
  socket_->close();
  if (!parser.complete() || body.size() > max_response_bytes) return std::nullopt;
  return Response{parser.head().status, std::move(body),
                  std::string(header_value(parser.head().headers, "Content-Type"))};
}

}  // namespace tilewire::host::http
