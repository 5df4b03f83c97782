#include "support/raw_stream.hpp"

#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "net/channel/frames.hpp"
#include "net/goodbye.hpp"
#include "net/protocol.hpp"
#include "support/proxy.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {

std::vector<std::string> join_frames(const std::string& match) {
  v1::Frame hello;
  hello.mutable_hello()->set_version(net::protocol_version);
  hello.mutable_hello()->set_match(match);
  v1::Frame ready;
  ready.mutable_ready();
  return {hello.SerializeAsString(), ready.SerializeAsString()};
}

TlsSession start_tls(int socket) {
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  TlsSession tls(SSL_new(context.get()), SSL_free);
  SSL_set_fd(tls.get(), socket);
  SSL_connect(tls.get());
  return tls;
}

RawStream::RawStream(int port) : socket_(connected_socket(SOCK_STREAM, port)), tls_(nullptr, SSL_free) {
  std::signal(SIGPIPE, SIG_IGN);
  // So that the server soon finds a stream blocked that is not read.
  const int buffer_bytes = 4096;
  setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
  tls_ = start_tls(socket_);
}

RawStream::~RawStream() { close(socket_); }

bool RawStream::send_bytes(const std::string& bytes) {
  return SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size())) > 0;
}

bool RawStream::send_frame(const std::string& frame) {
  net::FrameQueue queue;
  queue.push(frame);
  return send_bytes(queue.take());
}

bool RawStream::join() {
  return std::ranges::all_of(join_frames(), [this](const std::string& frame) { return send_frame(frame); });
}

std::string RawStream::goodbye() {
  net::FrameReader reader(net::max_server_frame_bytes);
  std::array<char, 4096> block{};
  for (int count = 0; (count = SSL_read(tls_.get(), block.data(), static_cast<int>(block.size()))) > 0;) {
    reader.feed({block.data(), static_cast<std::size_t>(count)});
    while (const auto bytes = reader.next()) {
      v1::Frame frame;
      if (frame.ParseFromString(std::string(*bytes)) && frame.has_goodbye())
        return std::string(net::name_of(static_cast<net::Reason>(frame.goodbye().reason()))) + ": " +
               frame.goodbye().text();
    }
  }
  return "";
}

}  // namespace tilewire::test
