#include "host/gateway/frame_stream.hpp"

#include <gtest/gtest.h>

#include <asio/local/connect_pair.hpp>
#include <asio/local/stream_protocol.hpp>

namespace tilewire::host {
namespace {

TEST(FrameStream, OneThatIsNeverReadIsDroppedWhenItsQueueIsFull) {
  using Socket = asio::local::stream_protocol::socket;
  asio::io_context io;
  Socket client(io);
  auto served = std::make_unique<http::AsioStream<Socket>>(io);
  asio::local::connect_pair(client, served->socket());
  GatewayCounts counts;
  bool dropped = false;
  const FrameStream::Context context{&io, &counts, nullptr,
                                     [&](const FrameStream& /*stream*/) { dropped = true; }};
  const auto stream = std::make_shared<FrameStream>(context, match::StreamId{1}, match::Path::tls,
                                                    Accepted{std::move(served)}, "");

  // The first is being written, and the second waits.
  for (int i = 0; i < 2; ++i)
    stream->send(std::string(FrameStream::max_unsent_bytes - 100, 'x'), net::Queueing::keep);
  stream->send(std::string(200, 'x'), net::Queueing::keep);
  io.poll();
  EXPECT_FALSE(dropped);
  stream->send("x", net::Queueing::keep);
  io.poll();
  EXPECT_TRUE(dropped);
  EXPECT_EQ(counts.blocked_streams, 1U);
}

}  // namespace
}  // namespace tilewire::host
