#include "transport/datagram_socket.hpp"

#include <array>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <thread>

#include "support/basics.hpp"

namespace tilewire::test {
namespace {

using asio::ip::udp;

TEST(DatagramSocket, AnUnusableDatagramDoesNotHideTheNextOne) {
  asio::io_context io;
  const udp::endpoint any_port(asio::ip::address_v4::loopback(), 0);
  udp::socket peer(io, any_port);
  udp::socket stranger(io, any_port);
  const udp::endpoint peer_address = peer.local_endpoint();
  sdk::DatagramSocket socket(*peer_address.data(), peer_address.size());
  socket.send("hello");
  std::array<char, 16> buffer{};
  udp::endpoint client;
  ASSERT_EQ(peer.receive_from(asio::buffer(buffer), client), 5U);

  stranger.send_to(asio::buffer(std::string("forged")), client);
  peer.send_to(asio::buffer(std::string(100, 'x')), client);
  peer.send_to(asio::buffer(std::string("last")), client);

  // Each of the three gives one answer. Only waiting for a datagram gives none.
  std::vector<std::string> answers;
  while (answers.empty() || answers.back() != "last") {
    if (const auto datagram = socket.receive(buffer)) answers.emplace_back(*datagram);
    std::this_thread::yield();
  }
  ASSERT_EQ(answers.size(), 3U);
  EXPECT_EQ(answers.front(), "");
  EXPECT_EQ(socket.receive(buffer), std::nullopt);
}

}  // namespace
}  // namespace tilewire::test
