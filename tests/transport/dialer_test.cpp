// How a client connects to a name with several addresses. The resolver is a stand-in that gives loopback
// ports.
#include "transport/dialer.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <mutex>

#include "session/session.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"
#include "transport/socket_transport.hpp"

namespace tilewire::test {
namespace {

using asio::ip::tcp;

/// A loopback port that leads to no server.
class DeadPort {
 public:
  enum class Kind : std::uint8_t { refuses, never_connects, never_shakes_hands };

  explicit DeadPort(Kind kind) : listener_(bound_socket(SOCK_STREAM, 0)) {
    if (kind == Kind::refuses) return;
    // Linux ignores new connections while the queue is full, and a queue of length 0 holds one.
    listen(listener_, kind == Kind::never_connects ? 0 : 64);
    if (kind == Kind::never_connects) queued_ = connected_socket(SOCK_STREAM, port());
  }
  ~DeadPort() {
    if (queued_ >= 0) close(queued_);
    close(listener_);
  }
  DeadPort(const DeadPort&) = delete;
  DeadPort& operator=(const DeadPort&) = delete;

  int port() const { return port_of(listener_); }

 private:
  int listener_;
  int queued_ = -1;
};

/// What the stand-in resolver answers. A look-up may outlive its test, so the resolver shares ownership.
class NameRecord {
 public:
  void set(std::vector<int> ports) {
    const std::scoped_lock lock(mutex_);
    ports_ = std::move(ports);
  }

  sdk::LookupResult look_up() {
    const std::scoped_lock lock(mutex_);
    ++lookups;
    if (ports_.empty()) return {.failure = asio::error::host_not_found};
    sdk::LookupResult result;
    for (const int port : ports_)
      result.endpoints.emplace_back(asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port));
    return result;
  }

  std::atomic<int> lookups = 0;

 private:
  std::mutex mutex_;
  std::vector<int> ports_;
};

Client client_with(sdk::Resolver resolver, ClientOptions options = {}) {
  options.address = "game.invalid";
  auto transport = sdk::make_socket_transport(options, std::move(resolver));
  return Client(std::make_unique<sdk::Session>(std::move(options), std::move(transport)));
}

class Dialer : public testing::Test {
 protected:
  sdk::Resolver resolver() const {
    return [shared = record](const net::HostPort& /*server*/) { return shared->look_up(); };
  }

  Client dial(std::vector<int> ports, ClientOptions options = {}) const {
    record->set(std::move(ports));
    return client_with(resolver(), std::move(options));
  }

  static bool keeps_playing(Client& client) {
    const std::uint64_t before = client.stats().snapshots;
    return plays_until(client, [&] { return client.stats().snapshots > before + 30; });
  }

  std::shared_ptr<NameRecord> record = std::make_shared<NameRecord>();
  DeadPort refusing{DeadPort::Kind::refuses};
  DeadPort silent{DeadPort::Kind::never_connects};
  DeadPort stalling{DeadPort::Kind::never_shakes_hands};
};

TEST_F(Dialer, TheAddressFamiliesTakeTurns) {
  const auto v6 = [](std::uint16_t port) { return tcp::endpoint(tcp::v6(), port); };
  const auto v4 = [](std::uint16_t port) { return tcp::endpoint(tcp::v4(), port); };
  EXPECT_EQ(sdk::interleave_families({v6(1), v6(2), v6(3), v4(4)}),
            (std::vector{v6(1), v4(4), v6(2), v6(3)}));
  EXPECT_EQ(sdk::interleave_families({v4(1), v4(2), v6(3), v6(4)}),
            (std::vector{v4(1), v6(3), v4(2), v6(4)}));
  EXPECT_TRUE(sdk::interleave_families({}).empty());
}

TEST_F(Dialer, TheSecondAttemptStartsAQuarterOfASecondAfterTheFirst) {
  asio::io_context io;
  tcp::acceptor second(io, {asio::ip::address_v4::loopback(), 0});
  second.non_blocking(true);
  const auto second_is_reached = [&] {
    std::error_code nobody;
    return second.accept(nobody).is_open();
  };
  record->set({silent.port(), second.local_endpoint().port()});
  sdk::Dialer dialer(io, {{"game.invalid", 1},
                          std::make_shared<asio::ssl::context>(asio::ssl::context::tlsv13_client),
                          resolver()});
  dialer.start(0ms);
  // The time is virtual. The first attempt shows as a handler that waits to run.
  ASSERT_TRUE(eventually([&] {
    dialer.poll(0ms);
    io.restart();
    io.poll();
    return !io.stopped();
  }));
  dialer.poll(249ms);
  EXPECT_FALSE(second_is_reached());
  dialer.poll(250ms);
  EXPECT_TRUE(eventually(second_is_reached));
}

TEST_F(Dialer, AddressesThatRefuseStaySilentOrStallDoNotHideOneThatWorks) {
  const Serving server("sandbox");
  std::vector<int> ports(9, silent.port());
  ports.insert(ports.end(), {refusing.port(), stalling.port(), server.port});
  Client client = dial(ports);
  EXPECT_TRUE(reaches_udp(client));
  EXPECT_EQ(record->lookups, 1);
}

TEST_F(Dialer, AnAddressWithAnotherCertificateIsPassedOver) {
  const Serving other("sandbox");
  const Serving server("sandbox");
  Client client = dial({other.port, server.port}, {.pin = server.fingerprint});
  EXPECT_TRUE(reaches_udp(client));
  Client misled = dial({refusing.port(), other.port, refusing.port()}, {.pin = server.fingerprint});
  EXPECT_EQ(end_of(misled), "untrusted_server");
}

TEST_F(Dialer, ARefusalIsReportedThoughAnotherAddressStaysSilent) {
  Client client = dial({silent.port(), refusing.port()});
  EXPECT_EQ(end_of(client), "cannot_connect");
}

TEST_F(Dialer, ANameWithNoAddressIsReported) {
  Client client = dial({});
  EXPECT_EQ(end_of(client), "cannot_connect");
  EXPECT_TRUE(contains(client.ending().value_or(Ending{}).text, "cannot look up game.invalid"));
}

TEST_F(Dialer, AfterAFailedRedialTheNameIsLookedUpAgainAndBothProtocolsFollowIt) {
  const Serving other("sandbox");
  const Serving server("sandbox");
  std::optional<Proxy> old_address(std::in_place, server.port);
  Client client = dial({old_address->port()});
  ASSERT_TRUE(reaches_udp(client));
  record->set({other.port, server.port});
  old_address.reset();
  EXPECT_TRUE(keeps_playing(client));
  EXPECT_TRUE(reaches_udp(client));
  EXPECT_GT(record->lookups, 1);
}

TEST_F(Dialer, IfTheNewLookUpFailsARedialTriesTheOtherOldAddresses) {
  const Serving server("sandbox");
  std::optional<Proxy> first_address(std::in_place, server.port);
  Client client = dial({first_address->port()});
  ASSERT_TRUE(reaches_udp(client));
  // The client learns of two more addresses, and moves to the first of them.
  std::optional<Proxy> second_address(std::in_place, server.port);
  record->set({second_address->port(), server.port});
  first_address.reset();
  ASSERT_TRUE(keeps_playing(client));
  record->set({});
  second_address.reset();
  EXPECT_TRUE(keeps_playing(client));
}

TEST_F(Dialer, AStoppedServerIsGoneThoughItsNameHasASilentAddress) {
  std::optional<Serving> server(std::in_place, "sandbox");
  Client client = dial({server->port, silent.port()});
  ASSERT_TRUE(reaches_udp(client));
  server.reset();
  EXPECT_EQ(end_of(client), "server_gone");
}

TEST_F(Dialer, NeitherUpdateNorTheDestructorWaitsForALookUp) {
  struct Progress {
    std::atomic<bool> started = false;
    std::atomic<bool> may_finish = false;
    std::atomic<bool> finished = false;
  };
  const auto progress = std::make_shared<Progress>();
  {
    Client client = client_with([progress](const net::HostPort& /*server*/) {
      progress->started = true;
      eventually([&] { return progress->may_finish.load(); });
      progress->finished = true;
      return sdk::LookupResult{};
    });
    ASSERT_TRUE(plays_until(client, [&] { return progress->started.load(); }));
    client.update();
  }
  EXPECT_FALSE(progress->finished);
  progress->may_finish = true;
  EXPECT_TRUE(eventually([&] { return progress->finished.load(); }));
}

}  // namespace
}  // namespace tilewire::test
