#include "support/siege.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <future>
#include <random>

#include "net/big_endian.hpp"
#include "net/crypto/crypto.hpp"
#include "process_setup.hpp"
#include "support/data_channel_client.hpp"
#include "support/page_transport.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"
#include "support/stallers.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int datagrams_a_millisecond = 20;
/// They come from the address of a data channel, as if that were forged. This is more than it may send
/// itself.
constexpr int forged_records_a_millisecond = 5;

std::string dtls_client_hello() {
  std::string hello;
  WebRtcClient client("server", "password", "page", [&hello](std::string_view bytes) { hello = bytes; });
  client.receive("\x01\x01");
  return hello;
}

/// Makes the datagrams of somebody who can watch two sessions, but knows no key or password.
class Junk {
 public:
  Junk(std::vector<std::string> real_packets, const std::string& ufrag)
      : real_(std::move(real_packets)),
        handshakes_{binding_request(ufrag + ":page1", "wrong password"),
                    binding_request(ufrag + ":other", "wrong password"),
                    binding_request("40000000:page1", "no such session"), dtls_client_hello()} {
    for (char& byte : noise_) byte = static_cast<char>(dice_());
  }

  std::string any() {
    switch (dice_() % 6) {
      case 0: return one_of(real_);
      case 1: return damaged(one_of(real_));
      case 2: return one_of(handshakes_);
      case 3: return damaged(one_of(handshakes_));
      case 4: return dtls_record();
      default: return noise();
    }
  }

  /// An alert, a handshake or data, of either epoch, with a header that is in order.
  std::string dtls_record() {
    const std::string content = noise().substr(0, 1100);
    std::string record{static_cast<char>(21 + dice_() % 3), '\xFE', '\xFD'};
    net::append_big_endian(record, dice_() % 2 == 0 ? 0 : 1 << 16, 4);
    net::append_big_endian(record, static_cast<std::uint32_t>(dice_()), 4);
    net::append_big_endian(record, static_cast<std::uint32_t>(content.size()), 2);
    return record + content;
  }

 private:
  std::string noise() { return noise_.substr(dice_() % 1500, dice_() % 1500); }
  const std::string& one_of(const std::vector<std::string>& all) { return all[dice_() % all.size()]; }

  std::string damaged(std::string bytes) {
    bytes[4 + dice_() % (bytes.size() - 4)] ^= 0x40;
    return bytes;
  }

  std::vector<std::string> real_;
  std::vector<std::string> handshakes_;
  std::string noise_ = std::string(3000, '\0');
  std::mt19937 dice_{1};
};

void throw_datagrams(int port, Junk junk, const DataChannelLink& victim, Clock::time_point end,
                     SiegeReport& report) {
  const int socket = connected_socket(SOCK_DGRAM, port);
  for (Clock::time_point next = Clock::now(); next < end; std::this_thread::sleep_until(next += 1ms)) {
    for (int i = 0; i < datagrams_a_millisecond; ++i, ++report.datagrams) {
      if (i < forged_records_a_millisecond) {
        victim.send_datagram(junk.dtls_record());
        continue;
      }
      const std::string bytes = junk.any();
      send(socket, bytes.data(), bytes.size(), 0);
    }
  }
  for (char byte = 0; recv(socket, &byte, 1, MSG_DONTWAIT) >= 0;) ++report.answers;
  close(socket);
}

void never_read(int port, Clock::time_point end) {
  while (Clock::now() < end) {
    RawStream stream(port);
    for (bool open = stream.join(); open && Clock::now() < end; open = stream.send_frame(""))
      std::this_thread::sleep_for(100ms);
  }
}

bool visit_succeeds(int port) {
  if (WebClient(port).ask("GET /").status != 200) return false;
  Client client = connect_by_websocket({}, port);
  return plays_until(client, [&] { return client.ready(); });
}

void keep_visiting(int port, Clock::time_point end, SiegeReport& report) {
  do {
    std::this_thread::sleep_for(500ms);
    ++(visit_succeeds(port) ? report.visits : report.failed_visits);
  } while (Clock::now() < end);
}

/// A native player and one in a browser.
class Victims {
 public:
  explicit Victims(int port)
      : proxy_(port),
        link_(port),
        native_(Client::connect({.address = proxy_.address()})),
        browser_(connect_with_data_channel({}, link_, page_transport(port))) {
    if (!play_on_datagrams()) throw std::runtime_error("the clients to copy datagrams from have not joined");
  }

  Junk junk() const { return {proxy_.first_datagrams(), link_.offers.at(0).ufrag()}; }
  const DataChannelLink& link() const { return link_; }

  void update() {
    native_.update();
    browser_.update();
  }

  /// The link never opens a second data channel, so this fails if the first is lost.
  bool play_on_datagrams() {
    const std::uint64_t native_start = native_.stats().snapshots;
    const std::uint64_t browser_start = browser_.stats().snapshots;
    const auto has_played = [](const Client& client, std::uint64_t start) {
      return client.stats().transport == Transport::udp && client.stats().snapshots > start + 30;
    };
    return eventually([&] {
      update();
      return has_played(native_, native_start) && has_played(browser_, browser_start);
    });
  }

 private:
  Proxy proxy_;
  DataChannelLink link_;
  Client native_;
  Client browser_;
};

}  // namespace

Words flags_for_siege(const Scratch& site) {
  site.write("index.html", "<h1>A game</h1>");
  site.write(large_download, net::random_bytes(16 << 20));
  return {"--web", site.path("")};
}

SiegeReport besiege(const Serving& server, Seconds time) {
  program::prepare_for_sockets();
  Victims victims(server.port);
  SiegeReport report;
  const int port = server.port;
  const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
  constexpr auto in_a_thread = std::launch::async;
  std::array parts{std::async(in_a_thread, throw_datagrams, port, victims.junk(), std::cref(victims.link()),
                              end, std::ref(report)),
                   std::async(in_a_thread, hold_stalling_connections, port, end, std::ref(report)),
                   std::async(in_a_thread, never_read, port, end),
                   std::async(in_a_thread, keep_visiting, port, end, std::ref(report))};
  for (std::future<void>& part : parts) {
    while (part.wait_for(10ms) != std::future_status::ready) victims.update();
    part.get();
  }
  report.victims_played_on = victims.play_on_datagrams();
  return report;
}

}  // namespace tilewire::test
