// A blocking HTTP and WebSocket client for a server's game port on loopback. It sends only what a test tells
// it to, and shares no code with the server's side.
#pragma once

#include <map>
#include <optional>

#include "support/process.hpp"
#include "support/raw_stream.hpp"

namespace tilewire::test {

enum class Scheme : std::uint8_t { plain, tls };

// The first byte of a WebSocket fragment is an opcode, plus `last_fragment` if it ends its message.
inline constexpr int last_fragment = 0x80;
inline constexpr int continuation_opcode = 0;
inline constexpr int text_opcode = 1;
inline constexpr int binary_opcode = 2;
inline constexpr int close_opcode = 8;
inline constexpr int ping_opcode = 9;
inline constexpr int pong_opcode = 10;

/// A client's masked fragment.
std::string fragment(int first_byte, const std::string& payload);
std::string binary_message(const std::string& payload);
/// `line` is a method and a path, such as "GET /". A `Host` is added if the headers have none.
std::string request_head(const std::string& line, const Words& headers = {});
/// The headers of an upgrade, with the example key of RFC 6455.
Words upgrade_headers();
std::string gunzip(std::string compressed);

struct WebResponse {
  /// It is 0 if the connection ended first.
  int status = 0;
  std::map<std::string, std::string> headers{};
  std::string body{};

  std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

struct WebMessage {
  int opcode = 0;
  std::string payload{};
};

class WebClient {
 public:
  explicit WebClient(int port, Scheme scheme = Scheme::plain);
  explicit WebClient(const Serving& server, Scheme scheme = Scheme::plain) : WebClient(server.port, scheme) {}
  ~WebClient();

  void send(const std::string& bytes);
  /// Whether bytes have arrived on a plain connection, or it has ended.
  bool has_input() const;
  /// Returns fewer bytes only if the connection has ended. Throws if nothing arrives for 30 s.
  std::string read(std::size_t count);
  /// Reads and discards everything until the server ends the connection. Returns the number of bytes.
  std::size_t read_to_end();

  WebResponse response(bool with_body = true);
  WebResponse ask(const std::string& line, const Words& headers = {});

  /// Throws if the server does not agree.
  void upgrade(const Words& more_headers = {});
  std::optional<WebMessage> message();
  /// Sends `Hello` and `Ready`, each in its turn. Returns "joined", or the goodbye as "reason: text".
  std::string join(const std::string& match = "");
  /// Reads to the end. Returns the goodbye and the code of the close after it, as "reason: text (code)".
  std::string ending();

 private:
  int socket_;
  TlsSession tls_;
};

}  // namespace tilewire::test
