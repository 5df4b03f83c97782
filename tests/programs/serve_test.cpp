// The built server on real sockets, with bots in another process and clients in this one.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/classic.hpp"
#include "support/playing.hpp"
#include "support/proxy.hpp"

namespace tilewire::test {
namespace {

TEST(Serve, SixteenBotsPlayTheClassicMapOnUdpAndOnTcpAlone) {
  TILEWIRE_NEEDS_SHARED();
  const Scratch scratch;
  const Serving server(scratch.write("classic.toml", classic_game()));
  for (const std::string transport : {"udp", "tcp"}) {
    const Outcome outcome = run({"tilewire-bot", "--connect", server.address(), "--count", "16", "--seconds",
                                 "3", "--transport", transport, "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const nlohmann::json figures = outcome.json();
    EXPECT_EQ(figures["joined"], 16);
    EXPECT_EQ(figures["dropped"], 0);
    EXPECT_EQ(figures[transport], 16);
    EXPECT_GT(figures["contact_events"], 100);
    EXPECT_GT(figures["down_bytes_per_second"], 0);
  }
}

TEST(Serve, MatchesOnSeveralWorkersShareOnePort) {
  const Serving server("sandbox", {"--threads", "3"});
  std::vector<Client> clients;
  for (const char* match : {"a", "b", "c", "d"})
    clients.push_back(Client::connect({.address = server.address(), .match = match}));
  EXPECT_TRUE(eventually([&] {
    for (Client& client : clients) client.update();
    return std::ranges::all_of(clients, [](const Client& c) {
      return c.stats().transport == Transport::udp && c.stats().snapshots > 30;
    });
  }));
}

TEST(Serve, AClientThatDialsAnotherLocalAddressIsAnsweredFromIt) {
  // The client drops a datagram from any address but the one that it dialled.
  for (const char* wildcard : {"0.0.0.0", ""}) {
    const Serving server("sandbox", {}, {.host = wildcard});
    Client client =
        Client::connect({.address = "127.0.0.2:" + std::to_string(server.port), .transport = Transport::udp});
    EXPECT_TRUE(reaches_udp(client));
  }
}

TEST(Serve, ItWorksOverIpv6) {
  if (!has_ipv6_loopback()) GTEST_SKIP() << "this machine has no IPv6 loopback";
  for (const char* host : {"[::1]", ""}) {
    const Serving server("sandbox", {}, {.host = host});
    Client client = Client::connect({.address = "[::1]:" + std::to_string(server.port)});
    EXPECT_TRUE(reaches_udp(client));
  }
}

TEST(Serve, ThroughAProxyBlockingUdpCostsUnderTwoSecondsOfTicksAndNoEvent) {
  const Scratch scratch;
  const Serving server(scratch.write("game.toml", R"(size = [3, 3]
    kinds.ball = { circle = 0.5, restitution = 1, contacts = ["edge"] }
    bodies = [{ kind = "ball", at = [1.5, 1.5], velocity = [30, 0] }])"));
  Proxy proxy(server.port);
  Client client = Client::connect({.address = proxy.address()});
  ASSERT_TRUE(reaches_udp(client));

  std::vector<Tick> bounces;
  std::int64_t longest_wait = 0;
  const auto watch = [&](Transport wanted) {
    const std::size_t before = bounces.size();
    return plays_until(client, [&] {
      for (const Event& event : client.events()) {
        const auto* contact = event.as<Contact>();
        if (contact == nullptr || contact->phase != ContactPhase::begin) continue;
        if (!bounces.empty()) longest_wait = std::max(longest_wait, client.tick() - bounces.back());
        if (bounces.empty() || bounces.back() != event.tick()) bounces.push_back(event.tick());
      }
      return client.stats().transport == wanted && bounces.size() > before + 30;
    });
  };
  ASSERT_TRUE(watch(Transport::udp));
  proxy.blocks_udp = true;
  ASSERT_TRUE(watch(Transport::tcp));
  proxy.blocks_udp = false;
  ASSERT_TRUE(watch(Transport::udp));
  for (std::size_t i = 1; i < bounces.size(); ++i)
    ASSERT_NEAR(static_cast<double>(bounces[i] - bounces[i - 1]), 4, 1);
  EXPECT_LT(longest_wait, 120);
  RecordProperty("longest_wait_ticks", std::to_string(longest_wait));
}

/// Returns the TCP_NODELAY flag of each of a process's connections on this port. Returns nothing if the
/// system does not let a test inspect them.
std::optional<std::vector<bool>> no_delay_flags(pid_t process, int port) {
  const auto handle = static_cast<int>(syscall(SYS_pidfd_open, process, 0));
  std::optional<std::vector<bool>> flags;
  for (int number = 0; number < 64; ++number) {
    const auto copy = static_cast<int>(syscall(SYS_pidfd_getfd, handle, number, 0));
    if (copy < 0) continue;
    if (!flags) flags.emplace();
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    int on = 0;
    socklen_t int_size = sizeof on;
    if (getpeername(copy, reinterpret_cast<sockaddr*>(&peer), &size) == 0 &&
        (port_of(copy) == port || ntohs(peer.sin_port) == port) &&
        getsockopt(copy, IPPROTO_TCP, TCP_NODELAY, &on, &int_size) == 0) {
      flags->push_back(on != 0);
    }
    close(copy);
  }
  close(handle);
  return flags;
}

TEST(Serve, BothEndsSetTcpNodelay) {
  const Serving server("sandbox");
  const Process bot({"tilewire-bot", "--connect", server.address()});
  ASSERT_TRUE(server.prints("player joined"));
  if (!no_delay_flags(server.id(), server.port))
    GTEST_SKIP() << "this machine does not let a test look at its child's sockets";
  EXPECT_EQ(no_delay_flags(server.id(), server.port), std::vector{true});
  EXPECT_EQ(no_delay_flags(bot.id(), server.port), std::vector{true});
}

TEST(Serve, TokensFromTheCommandAndFromTheBotsAreAcceptedAndNeverLogged) {
  const Scratch scratch;
  const std::string secret = scratch.write("secret", "a secret of some length\n");
  const Serving server("sandbox", {"--token-secret-file", secret, "--audience", "eu"});
  const auto sign = [&](const Words& flags) {
    const std::string line =
        run(Words{"tilewire-server", "token", "--token-secret-file", secret, "--player", "ada"} + flags).out;
    return line.substr(0, line.size() - 1);
  };
  EXPECT_EQ(fate_of({.address = server.address(), .token = sign({"--audience", "eu"})}), "joined");
  EXPECT_EQ(fate_of({.address = server.address(), .token = sign({"--audience", "us"})}), "bad_token");
  EXPECT_EQ(fate_of({.address = server.address(), .token = sign({"--audience", "eu", "--ttl", "-5"})}),
            "bad_token");
  const Words bots{"tilewire-bot", "--connect", server.address(), "--count", "2", "--seconds", "0"};
  const Words signing{"--token-secret-file", secret, "--audience", "eu"};
  EXPECT_EQ(run(bots + signing).status, 0);
  EXPECT_EQ(run(bots).status, 1);
  EXPECT_FALSE(contains(server.so_far().err, "eyJ"));
}

TEST(Serve, AClientVerifiesTheServerByPinOrByAuthority) {
  const Scratch scratch;
  for (const std::string name : {"ours", "other"}) {
    ASSERT_EQ(run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                   "-nodes", "-subj", "/CN=" + name, "-addext", "subjectAltName=DNS:localhost", "-keyout",
                   scratch.path(name + ".key"), "-out", scratch.path(name + ".pem")})
                  .status,
              0);
  }
  const Serving server("sandbox", {"--cert", scratch.path("ours.pem"), "--key", scratch.path("ours.key")});
  const std::string by_name = "localhost:" + std::to_string(server.port);
  const std::string printed =
      run({"openssl", "x509", "-noout", "-fingerprint", "-sha256", "-in", scratch.path("ours.pem")}).out;
  EXPECT_EQ(fate_of({.address = server.address(), .pin = server.fingerprint}), "joined");
  EXPECT_EQ(fate_of({.address = server.address(), .pin = printed.substr(printed.find('=') + 1, 95)}),
            "joined");
  EXPECT_EQ(fate_of({.address = server.address(), .pin = std::string(64, 'a')}), "untrusted_server");
  EXPECT_EQ(fate_of({.address = by_name, .ca_file = scratch.path("ours.pem")}), "joined");
  EXPECT_EQ(fate_of({.address = by_name, .ca_file = scratch.path("other.pem")}), "untrusted_server");
  EXPECT_EQ(fate_of({.address = server.address(), .ca_file = scratch.path("ours.pem")}), "untrusted_server");
}

TEST(Serve, AClientSaysWhetherItsServerWasKilledOrWentSilent) {
  for (const auto& [signal, reason] : {std::pair{SIGKILL, "server_gone"}, {SIGSTOP, "timed_out"}}) {
    const Serving server("sandbox", {"--grace-seconds", "3"});
    Client client = Client::connect({.address = server.address()});
    ASSERT_TRUE(reaches_udp(client));
    server.signal(signal);
    EXPECT_EQ(end_of(client), reason);
  }
}

TEST(Serve, OnSigtermItTellsItsClientsAndExitsWithZero) {
  Serving server("sandbox", {"--drain-seconds", "1"});
  Client client = Client::connect({.address = server.address()});
  ASSERT_TRUE(reaches_udp(client));
  server.signal(SIGTERM);
  EXPECT_EQ(end_of(client), "shutting_down");
  EXPECT_EQ(server.wait().status, 0);
  EXPECT_EQ(fate_of({.address = server.address()}), "cannot_connect");
}

}  // namespace
}  // namespace tilewire::test
