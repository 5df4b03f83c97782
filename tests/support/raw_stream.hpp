// A blocking TLS stream to a server on loopback, which sends only what a test tells it to.
#pragma once

#include <memory>
#include <string>
#include <vector>

struct ssl_st;

namespace tilewire::test {

/// A `Hello` frame and a `Ready` frame.
std::vector<std::string> join_frames(const std::string& match = "");

using TlsSession = std::unique_ptr<ssl_st, void (*)(ssl_st*)>;

/// Does the client's handshake on a connected socket, and accepts any certificate.
TlsSession start_tls(int socket);

class RawStream {
 public:
  explicit RawStream(int port);
  ~RawStream();

  /// Returns false once the stream has broken.
  bool send_bytes(const std::string& bytes);
  bool send_frame(const std::string& frame);
  /// Sends `Hello` and `Ready`, without waiting for the world.
  bool join();
  /// Reads to the end of the stream. Returns the goodbye as "reason: text", or "" if there was none.
  std::string goodbye();

 private:
  int socket_;
  TlsSession tls_;
};

}  // namespace tilewire::test
