#include "support/web_client.hpp"

#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <csignal>

#include "net/big_endian.hpp"
#include "net/crypto/crypto.hpp"
#include "net/goodbye.hpp"
#include "support/proxy.hpp"
#include "support/raw_stream.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {
namespace {

v1::Frame frame_in(const WebMessage& message) {
  v1::Frame frame;
  if (message.opcode == binary_opcode && !frame.ParseFromString(message.payload))
    throw std::runtime_error("a binary message is not a Frame");
  return frame;
}

std::string goodbye_in(const v1::Frame& frame) {
  return std::string(net::name_of(static_cast<net::Reason>(frame.goodbye().reason()))) + ": " +
         frame.goodbye().text();
}

}  // namespace

std::string fragment(int first_byte, const std::string& payload) {
  constexpr std::string_view mask = "\x11\xA2\x33\xC4";
  const auto size = static_cast<std::uint32_t>(payload.size());
  std::string bytes(1, static_cast<char>(first_byte));
  bytes += static_cast<char>(0x80 | std::min(size, 126U));
  if (size >= 126) net::append_big_endian(bytes, size, 2);
  bytes += mask;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(payload[i] ^ mask[i % mask.size()]);
  return bytes;
}

std::string binary_message(const std::string& payload) {
  return fragment(last_fragment | binary_opcode, payload);
}

std::string request_head(const std::string& line, const Words& headers) {
  std::string head = line + " HTTP/1.1\r\n";
  for (const std::string& header : headers) head += header + "\r\n";
  if (head.find("\nHost:") == std::string::npos) head += "Host: localhost\r\n";
  return head + "\r\n";
}

Words upgrade_headers() {
  return {"Connection: keep-alive, Upgrade", "Upgrade: WebSocket", "Sec-WebSocket-Version: 13",
          "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ=="};
}

std::string gunzip(std::string compressed) {
  z_stream stream{};
  inflateInit2(&stream, MAX_WBITS + 16);
  stream.next_in = net::as_unsigned(compressed.data());
  stream.avail_in = static_cast<uInt>(compressed.size());
  std::string plain;
  std::array<char, 4096> block{};
  int outcome = Z_OK;
  while (outcome == Z_OK) {
    stream.next_out = net::as_unsigned(block.data());
    stream.avail_out = block.size();
    outcome = inflate(&stream, Z_NO_FLUSH);
    plain.append(block.data(), block.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (outcome != Z_STREAM_END) throw std::runtime_error("the bytes are not in the gzip format");
  return plain;
}

WebClient::WebClient(int port, Scheme scheme)
    : socket_(connected_socket(SOCK_STREAM, port)), tls_(nullptr, SSL_free) {
  std::signal(SIGPIPE, SIG_IGN);
  const timeval patience{30, 0};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // With a fixed buffer, the server can write only as fast as the test reads.
  const int buffer_bytes = 131072;
  setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
  if (scheme != Scheme::plain) tls_ = start_tls(socket_);
}

WebClient::~WebClient() { close(socket_); }

void WebClient::send(const std::string& bytes) {
  if (tls_) {
    SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()));
  } else {
    ::send(socket_, bytes.data(), bytes.size(), 0);
  }
}

bool WebClient::has_input() const {
  pollfd watched{socket_, POLLIN, 0};
  return poll(&watched, 1, 0) > 0;
}

std::string WebClient::read(std::size_t count) {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    errno = 0;
    const ssize_t got = tls_ ? SSL_read(tls_.get(), &bytes[filled], static_cast<int>(count - filled))
                             : recv(socket_, &bytes[filled], count - filled, 0);
    // The soak test stops its clients with a signal.
    if (got <= 0 && errno == EINTR) continue;
    if (got <= 0 && errno == EAGAIN) throw std::runtime_error("the server neither answers nor closes");
    if (got <= 0) break;
    filled += static_cast<std::size_t>(got);
  }
  bytes.resize(filled);
  return bytes;
}

std::size_t WebClient::read_to_end() {
  std::size_t total = 0;
  while (const std::size_t count = read(65536).size()) total += count;
  return total;
}

WebResponse WebClient::response(bool with_body) {
  WebResponse result;
  for (std::string line; line != "\r\n";) {
    const std::string byte = read(1);
    if (byte.empty()) return {};
    line += byte;
    if (line.size() <= 2 || byte != "\n") continue;
    const std::size_t space = line.find(' ');
    const std::string rest = line.substr(space + 1, line.size() - space - 3);
    if (result.status != 0) result.headers[line.substr(0, space - 1)] = rest;
    if (result.status == 0) result.status = std::stoi(rest);
    line.clear();
  }
  if (with_body && result.headers.contains("Content-Length"))
    result.body = read(std::stoul(result.header("Content-Length")));
  return result;
}

WebResponse WebClient::ask(const std::string& line, const Words& headers) {
  send(request_head(line, headers));
  return response(!line.starts_with("HEAD"));
}

void WebClient::upgrade(const Words& more_headers) {
  const WebResponse answer = ask("GET /", upgrade_headers() + more_headers);
  if (answer.status != 101) throw std::runtime_error("the upgrade was refused: " + answer.body);
}

std::optional<WebMessage> WebClient::message() {
  const std::string header = read(2);
  if (header.size() < 2) return std::nullopt;
  if ((header[0] & 0xF0) != last_fragment || (header[1] & 0x80) != 0)
    throw std::runtime_error("a server's message is split or masked, or has a reserved bit");
  auto size = static_cast<std::size_t>(header[1]);
  if (size >= 126) size = net::read_big_endian(size == 126 ? read(2) : read(8).substr(4));
  WebMessage whole{header[0] & 0x0F, read(size)};
  if (whole.payload.size() < size) return std::nullopt;
  return whole;
}

std::string WebClient::join(const std::string& match) {
  const std::vector<std::string> frames = join_frames(match);
  send(binary_message(frames[0]));
  while (const std::optional<WebMessage> next = message()) {
    const v1::Frame frame = frame_in(*next);
    if (frame.has_world()) {
      if (net::sha256(frame.world().packed()) != frame.world().hash()) return "the world is damaged";
      send(binary_message(frames[1]));
    }
    if (frame.has_baseline()) return "joined";
    if (frame.has_goodbye()) return goodbye_in(frame);
  }
  return "closed";
}

std::string WebClient::ending() {
  std::string seen;
  while (const std::optional<WebMessage> next = message()) {
    if (const v1::Frame frame = frame_in(*next); frame.has_goodbye()) seen += goodbye_in(frame) + " ";
    if (next->opcode == close_opcode) seen += "(" + std::to_string(net::read_big_endian(next->payload)) + ")";
  }
  return seen;
}

}  // namespace tilewire::test
