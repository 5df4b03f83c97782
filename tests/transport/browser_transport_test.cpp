#include "transport/browser_transport.hpp"

#include <gtest/gtest.h>

#include "host/webrtc/candidates.hpp"
#include "support/basics.hpp"
#include "tilewire/v1/session.pb.h"
#include "transport/session_description.hpp"

namespace tilewire::test {
namespace {

using namespace std::chrono_literals;
using sdk::BrowserEvent;

class FakePage : public sdk::BrowserTransport {
 public:
  explicit FakePage(const std::string& url)
      : BrowserTransport(url, [this](const sdk::BrowserCommand& command) {
          if (command.type == sdk::BrowserCommand::Type::open_channel)
            channels_opened_at.push_back(time / 1s);
        }) {}

  net::Time now() const override { return time; }
  void run(net::Time duration) {
    for (const net::Time end = time + duration; time < end; time += 1s) {
      while (receive()) continue;
    }
  }

  net::Time time{};
  std::vector<std::int64_t> channels_opened_at;
};

v1::DataChannelOffer channel_offer() {
  v1::DataChannelOffer offer;
  offer.set_ufrag("abcd");
  offer.set_password("0123456789+/0123456789");
  offer.set_fingerprint(std::string(32, '\xAB'));
  offer.set_port(7777);
  offer.add_addresses("[2001:db8::1]:7777");
  offer.add_addresses("192.0.2.1:7777");
  return offer;
}

TEST(BrowserTransport, OnlyTlsAndLoopbackCountAsVerified) {
  const auto verified = [](const std::string& url) {
    FakePage page(url);
    page.deliver(BrowserEvent::socket_opened, {});
    return page.receive().value().type == sdk::TransportEvent::Type::opened;
  };
  for (const char* url :
       {"wss://example.com:443/", "ws://localhost:1/", "ws://127.0.0.2:1/", "ws://[::1]:1/"})
    EXPECT_TRUE(verified(url)) << url;
  for (const char* url : {"ws://192.0.2.1:1/", "ws://127.example.com:1/", "ws://example.com:1/localhost"})
    EXPECT_FALSE(verified(url)) << url;
}

TEST(BrowserTransport, ASilentDataChannelIsReplacedLessAndLessOften) {
  FakePage page("ws://example.com:80/");
  page.use_data_channel(channel_offer());
  page.run(50s);
  EXPECT_EQ(page.channels_opened_at, (std::vector<std::int64_t>{0, 4, 12, 28, 44}));

  page.channels_opened_at.clear();
  for (int i = 0; i < 20; ++i) {
    page.deliver(BrowserEvent::datagram, "packet");
    page.use_data_channel(channel_offer());
    page.run(1s);
  }
  page.run(5s);
  EXPECT_EQ(page.channels_opened_at, (std::vector<std::int64_t>{73}));
}

TEST(BrowserTransport, DatagramsThatNoUpdateTakesAreBounded) {
  FakePage page("ws://example.com:80/");
  for (int i = 0; i < 5000; ++i) page.deliver(BrowserEvent::datagram, "packet");
  int waiting = 0;
  while (page.receive()) ++waiting;
  EXPECT_EQ(waiting, 1024);
}

TEST(BrowserTransport, TextOrTooManyWaitingFramesIsOneErrorAfterWhichNothingIsKept) {
  for (const auto& [event, kept] : {std::pair{BrowserEvent::text, 0}, {BrowserEvent::frame, 262'144}}) {
    FakePage page("ws://example.com:80/");
    for (int i = 0; i < kept + 100; ++i) page.deliver(event, {});
    for (int i = 0; i < kept; ++i) ASSERT_EQ(page.receive().value().type, sdk::TransportEvent::Type::frame);
    EXPECT_EQ(page.receive().value().type, sdk::TransportEvent::Type::protocol_error);
    EXPECT_FALSE(page.receive());
  }
}

TEST(SessionDescription, TheLongestOfferOfAServerIsTakenAndTheAddressesAreBounded) {
  v1::DataChannelOffer offer = channel_offer();
  const auto fill = [&](int addresses) {
    while (offer.addresses_size() < addresses)
      offer.add_addresses("198.51.100." + std::to_string(offer.addresses_size()) + ":7777");
  };
  fill(host::webrtc::Candidates::max_addresses);
  EXPECT_TRUE(contains(sdk::describe_server(offer, {"example.com", 80}), " 198.51.100.39 7777 "));
  fill(sdk::max_offered_addresses + 1);
  EXPECT_THROW(sdk::describe_server(offer, {"example.com", 80}), Error);
}

TEST(SessionDescription, TheCandidatesAreTheDialledHostWithBothPortsAndThenTheServersOwn) {
  EXPECT_TRUE(contains(sdk::describe_server(channel_offer(), {"192.0.2.1", 8000}),
                       "a=candidate:1 1 udp 2130706431 192.0.2.1 8000 typ host\r\n"
                       "a=candidate:2 1 udp 2130706175 192.0.2.1 7777 typ host\r\n"
                       "a=candidate:3 1 udp 2130705919 2001:db8::1 7777 typ host\r\n"
                       "a=end-of-candidates\r\n"));
}

TEST(SessionDescription, TheServersTextCannotAddLines) {
  v1::DataChannelOffer offer = channel_offer();
  offer.add_addresses("x\r\na=added:1");
  EXPECT_FALSE(contains(sdk::describe_server(offer, {"example.com", 80}), "added"));
  offer.set_ufrag("abcd\r\na=added");
  EXPECT_THROW(sdk::describe_server(offer, {"example.com", 80}), Error);
}

}  // namespace
}  // namespace tilewire::test
