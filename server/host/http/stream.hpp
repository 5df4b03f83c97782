// An open connection as the HTTP server uses it, so that the same code serves plain TCP and TLS.
#pragma once

#include <asio/socket_base.hpp>
#include <asio/write.hpp>
#include <functional>
#include <span>
#include <string_view>
#include <system_error>

namespace tilewire::host::http {

class Stream {
 public:
  using Callback = std::function<void(std::error_code failure, std::size_t size)>;

  virtual ~Stream() = default;

  /// Reads at least one byte. The buffer must live until the callback.
  virtual void read(std::span<char> buffer, Callback done) = 0;
  /// Writes all of the bytes. They must live until the callback.
  virtual void write(std::string_view bytes, Callback done) = 0;
  /// Tells the other end that no more bytes will be sent. Reading still works.
  virtual void shutdown_send() = 0;
  /// Reads and writes that are in progress then fail.
  virtual void close() = 0;
};

/// `Socket` is one of Asio's stream sockets, or an `asio::ssl::stream`, whose handshake must come first.
template <class Socket>
class AsioStream final : public Stream {
 public:
  /// The arguments are those of a constructor of `Socket`.
  template <class... Arguments>
  explicit AsioStream(Arguments&&... arguments) : socket_(std::forward<Arguments>(arguments)...) {}

  Socket& socket() { return socket_; }

  void read(std::span<char> buffer, Callback done) override {
    socket_.async_read_some(asio::buffer(buffer.data(), buffer.size()), std::move(done));
  }
  void write(std::string_view bytes, Callback done) override {
    asio::async_write(socket_, asio::buffer(bytes.data(), bytes.size()), std::move(done));
  }
  void shutdown_send() override {
    std::error_code ignored;
    socket_.lowest_layer().shutdown(asio::socket_base::shutdown_send, ignored);
  }
  void close() override {
    std::error_code ignored;
    socket_.lowest_layer().close(ignored);
  }

 private:
  Socket socket_;
};

}  // namespace tilewire::host::http
