#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "support/process.hpp"
#include "support/proxy.hpp"

namespace tilewire::test {
namespace {

std::string get(int port, const std::string& path) {
  const int socket = connected_socket(SOCK_STREAM, port);
  const std::string request = "GET " + path + " HTTP/1.0\r\n\r\n";
  send(socket, request.data(), request.size(), MSG_NOSIGNAL);
  std::string answer(65536, '\0');
  answer.resize(static_cast<std::size_t>(
      std::max<ssize_t>(0, recv(socket, answer.data(), answer.size(), MSG_WAITALL))));
  close(socket);
  return answer;
}

TEST(Admin, ItCountsPlayersAndIsNotReadyWhileItDrains) {
  Serving server("sandbox", {"--drain-seconds", "600"});
  const Process bots({"tilewire-bot", "--connect", server.address(), "--count", "3"});
  ASSERT_TRUE(server.prints("player joined", 3));
  EXPECT_TRUE(contains(get(server.admin_port, "/metrics"), "\ntilewire_players 3\n"));
  EXPECT_TRUE(
      contains(get(server.admin_port, "/metrics"), "\ntilewire_tick_lateness_seconds_bucket{le=\"0.008\"} "));
  EXPECT_TRUE(contains(get(server.admin_port, "/readyz"), " 200 "));

  server.signal(SIGTERM);
  ASSERT_TRUE(server.prints("draining"));
  EXPECT_TRUE(contains(get(server.admin_port, "/readyz"), " 503 "));
  EXPECT_TRUE(contains(get(server.admin_port, "/healthz"), " 200 "));
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
}

TEST(Admin, ItsPortInUseIsNoticed) {
  const Serving first("sandbox");
  const Outcome second = run({"tilewire-server", "serve", "sandbox", "--listen", "127.0.0.1:0", "--admin",
                              "127.0.0.1:" + std::to_string(first.admin_port)});
  EXPECT_EQ(second.status, 1);
  EXPECT_TRUE(contains(second.err, "(the admin port, see --admin): Address already in use"));
}

}  // namespace
}  // namespace tilewire::test
