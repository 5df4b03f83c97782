#include "support/siege.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <future>
#include <random>

#include "support/playing.hpp"
#include "support/proxy.hpp"
#include "support/raw_stream.hpp"

namespace tilewire::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int datagrams_a_millisecond = 20;
constexpr std::size_t idle_connections = 1000;

/// A third are replays, a third are those with one byte changed, and the rest are noise of any length.
void throw_datagrams(int port, const std::vector<std::string>& real, Clock::time_point end,
                     SiegeReport& report) {
  const int socket = connected_socket(SOCK_DGRAM, port);
  std::mt19937 dice(1);
  std::string noise(3000, '\0');
  for (char& byte : noise) byte = static_cast<char>(dice());
  for (Clock::time_point next = Clock::now(); next < end; std::this_thread::sleep_until(next += 1ms)) {
    for (int i = 0; i < datagrams_a_millisecond; ++i, ++report.datagrams) {
      std::string bytes =
          i % 3 == 2 ? noise.substr(dice() % 1500, dice() % 1500) : real[dice() % real.size()];
      if (i % 3 == 1) bytes[4 + dice() % (bytes.size() - 4)] ^= 0x40;
      send(socket, bytes.data(), bytes.size(), 0);
    }
  }
  while (recv(socket, noise.data(), noise.size(), MSG_DONTWAIT) >= 0) ++report.answers;
  close(socket);
}

/// Opens another for each that the server closes.
void hold_connections(int port, Clock::time_point end, SiegeReport& report) {
  std::vector<pollfd> held(idle_connections, {-1, POLLIN, POLLHUP});
  do {
    for (pollfd& each : held) {
      if (each.revents == 0) continue;
      if (each.fd >= 0) close(each.fd);
      each.fd = connected_socket(SOCK_STREAM, port);
      ++report.connections;
    }
    poll(held.data(), held.size(), 100);
  } while (Clock::now() < end);
  for (const pollfd& each : held) close(each.fd);
}

void never_read(int port, Clock::time_point end) {
  while (Clock::now() < end) {
    RawStream stream(port);
    for (bool open = stream.join(); open && Clock::now() < end; open = stream.send_frame(""))
      std::this_thread::sleep_for(100ms);
  }
}

}  // namespace

SiegeReport besiege(const Serving& server, Seconds time) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  Proxy proxy(server.port);
  Client victim = Client::connect({.address = proxy.address()});
  if (!reaches_udp(victim)) throw std::runtime_error("the client to copy datagrams from has not joined");
  const std::vector<std::string> real = proxy.first_datagrams();

  SiegeReport report;
  const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
  std::array attacks{std::async(std::launch::async, [&] { throw_datagrams(server.port, real, end, report); }),
                     std::async(std::launch::async, [&] { hold_connections(server.port, end, report); }),
                     std::async(std::launch::async, [&] { never_read(server.port, end); })};
  for (const std::future<void>& attack : attacks) {
    while (attack.wait_for(10ms) != std::future_status::ready) victim.update();
  }
  const std::uint64_t snapshots = victim.stats().snapshots;
  report.victim_played_on = plays_until(victim, [&] { return victim.stats().snapshots > snapshots + 10; });
  return report;
}

}  // namespace tilewire::test
