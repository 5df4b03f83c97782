// The HTTP server on socket pairs. Each test runs the event loop itself, so nothing depends on time.
#include <gtest/gtest.h>

#include <asio/local/connect_pair.hpp>
#include <asio/local/stream_protocol.hpp>

#include "host/http/server.hpp"

namespace tilewire::host::http {
namespace {

class HttpServer : public testing::Test {
 protected:
  using Socket = asio::local::stream_protocol::socket;

  /// Hands the server a new stream, and returns the client's end, which has sent `first_bytes`.
  Socket connect(std::string_view first_bytes = {}) {
    Socket client(io);
    Socket served(io);
    asio::local::connect_pair(client, served);
    client.non_blocking(true);
    server.serve(std::make_unique<AsioStream<Socket>>(std::move(served)));
    send(client, first_bytes);
    run_ready_work();
    return client;
  }

  void run_ready_work() {
    io.restart();
    io.poll();
  }

  /// Returns the bytes that the server has sent, and then "<end>" if it will send no more.
  std::string received(Socket& client) {
    run_ready_work();
    std::string bytes;
    std::error_code failure;
    for (char byte = 0; client.read_some(asio::buffer(&byte, 1), failure) == 1;) bytes += byte;
    return failure == asio::error::eof ? bytes + "<end>" : bytes;
  }

  static void send(Socket& client, std::string_view bytes) { asio::write(client, asio::buffer(bytes)); }

  asio::io_context io;
  /// The responders of requests for /later. Other requests get their own path and body back at once.
  std::vector<Responder> waiting;
  Server server{io,
                {.authorize = [](const Request& /*request*/) { return std::nullopt; },
                 .handle =
                     [this](const Request& request, const Responder& respond) {
                       if (request.path == "/later") return waiting.push_back(respond);
                       respond({ok, request.path + request.body, "text/plain"});
                     }},
                2};
};

TEST_F(HttpServer, ARequestInTwoPartsIsAnsweredAndItsConnectionIsClosed) {
  Socket client = connect("GE");
  send(client, "T /a HTTP/1.1\r\n\r\n");
  EXPECT_EQ(
      received(client),
      "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\nContent-Type: text/plain\r\n\r\n/a<end>");
}

TEST_F(HttpServer, TheResponseToHeadHasALengthAndNoBody) {
  Socket client = connect("HEAD /a HTTP/1.1\r\n\r\n");
  EXPECT_TRUE(received(client).ends_with("Content-Length: 2\r\nContent-Type: text/plain\r\n\r\n<end>"));
}

TEST_F(HttpServer, AClientThatExpectsContinueIsToldToSendItsBody) {
  Socket client = connect("POST /a HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n");
  EXPECT_EQ(received(client), "HTTP/1.1 100 Continue\r\n\r\n");
  send(client, "{}");
  EXPECT_TRUE(received(client).ends_with("/a{}<end>"));
}

TEST_F(HttpServer, AClientCanGoOnSendingABodyThatWasRefused) {
  Socket client = connect("POST /a HTTP/1.1\r\nContent-Length: 70000\r\n\r\n");
  for (int part = 0; part < 10; ++part) {
    run_ready_work();
    ASSERT_NO_THROW(send(client, std::string(7000, 'x')));
  }
  EXPECT_TRUE(received(client).starts_with("HTTP/1.1 413 "));
}

TEST_F(HttpServer, AClientThatHasClosedItsOwnDirectionStillGetsALateResponse) {
  Socket client = connect("GET /later HTTP/1.1\r\n\r\n");
  client.shutdown(Socket::shutdown_send);
  EXPECT_EQ(received(client), "");
  waiting.at(0)({ok, "late"});
  EXPECT_TRUE(received(client).ends_with("late<end>"));
}

TEST_F(HttpServer, OnlyAnIdleConnectionIsClosedToMakeRoom) {
  Socket busy = connect("GET /later HTTP/1.1\r\n\r\n");
  Socket idle = connect();
  const Socket newest = connect("GET /later HTTP/1.1\r\n\r\n");
  EXPECT_EQ(received(idle), "<end>");
  EXPECT_EQ(received(busy), "");
  EXPECT_EQ(server.evictions(), 1U);
  EXPECT_FALSE(server.make_room());
}

TEST_F(HttpServer, StoppingWaitsForARequestThatIsBeingHandled) {
  Socket busy = connect("GET /later HTTP/1.1\r\n\r\n");
  Socket idle = connect();
  bool stopped = false;
  server.stop([&] { stopped = true; });
  EXPECT_EQ(received(idle), "<end>");
  EXPECT_FALSE(stopped);
  waiting.at(0)({ok, "late"});
  EXPECT_TRUE(received(busy).ends_with("late<end>"));
  busy.close();
  run_ready_work();
  EXPECT_TRUE(stopped);
}

}  // namespace
}  // namespace tilewire::host::http
