#include "support/stallers.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <list>
#include <thread>

#include "support/proxy.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

using SteadyTime = std::chrono::steady_clock::time_point;

/// A kind of connection.
struct Staller {
  std::string name;
  int count = 0;
  /// What it sends at once, and then again and again.
  std::string opening{};
  std::string trickle{};
  bool closes_its_half = false;
};

std::vector<Staller> stallers() {
  const std::string upgrade = request_head("GET /", upgrade_headers());
  const std::string long_message = binary_message(std::string(8000, 'x'));
  return {
      {"idle", 1000},
      {"slow TLS handshake", 50, std::string("\x16\x03\x01\x20\x00", 5), "x"},
      {"slow HTTP request", 200, "GET / HTTP/1.1\r\nX-Slow: ", "x"},
      {"unread download", 50, request_head(std::string("GET /") + large_download), "\r\n"},
      {"silent WebSocket", 50, upgrade},
      {"WebSocket with a slow message", 50, upgrade + long_message.substr(0, 100), "x"},
      {"WebSocket with endless fragments", 40, upgrade + fragment(binary_opcode, "x"),
       fragment(continuation_opcode, "x")},
      {"WebSocket that only pings", 50, upgrade, fragment(last_fragment | ping_opcode, "x")},
      {"half-closed WebSocket", 10, upgrade, "", true},
  };
}

class StallingConnection {
 public:
  StallingConnection(const Staller& staller, int port) : socket_(connected_socket(SOCK_STREAM, port)) {
    // So that the server soon finds it blocked.
    const int buffer_bytes = 4096;
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
    send(staller.opening);
    if (staller.closes_its_half) shutdown(socket_, SHUT_WR);
  }
  ~StallingConnection() { close(socket_); }
  StallingConnection(const StallingConnection&) = delete;
  StallingConnection& operator=(const StallingConnection&) = delete;

  void send(const std::string& bytes) const {
    ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  }

  bool is_open() const {
    pollfd watched{socket_, POLLRDHUP, 0};
    return socket_ >= 0 && poll(&watched, 1, 0) == 0;
  }

  Seconds age() const { return std::chrono::steady_clock::now() - opened_; }

 private:
  int socket_;
  SteadyTime opened_ = std::chrono::steady_clock::now();
};

void keep_stalling(const Staller& staller, std::list<StallingConnection>& held, int port,
                   SiegeReport& report) {
  held.remove_if([](const StallingConnection& connection) { return !connection.is_open(); });
  if (!held.empty() && held.front().age() > report.longest_stall) {
    report.longest_stall = held.front().age();
    report.longest_staller = staller.name;
  }
  if (!staller.trickle.empty()) {
    for (const StallingConnection& connection : held) connection.send(staller.trickle);
  }
  for (; std::ssize(held) < staller.count; ++report.connections) held.emplace_back(staller, port);
}

}  // namespace

void hold_stalling_connections(int port, SteadyTime end, SiegeReport& report) {
  const std::vector<Staller> kinds = stallers();
  std::vector<std::list<StallingConnection>> held(kinds.size());
  do {
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
      keep_stalling(kinds[kind], held[kind], port, report);
    std::this_thread::sleep_for(200ms);
  } while (std::chrono::steady_clock::now() < end);
}

}  // namespace tilewire::test
