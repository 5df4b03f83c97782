// The sample messages are those of RFC 5769, sections 2.1 to 2.3.
#include "host/webrtc/stun.hpp"

#include <arpa/inet.h>
#include <gtest/gtest.h>

#include "net/crypto/crypto.hpp"
#include "support/webrtc_client.hpp"

namespace tilewire::test {
namespace {

constexpr const char* sample_password = "VOkJxbRl1RmTxUk/WvJxBt";

std::string from_hex(const std::string& hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
  return bytes;
}

std::string sample_request() {
  return from_hex(
      "000100582112a442b7e7a701bc34d686fa87dfae802200105354554e207465737420636c69656e74002400046e0001ff"
      "80290008932ff9b151263b36000600096576746a3a68367659202020000800149aeaa70cbfd8cb56781ef2b5b2d3f249"
      "c1b571a280280004e57a3bcf");
}

TEST(Stun, TheSampleRequestIsReadAndAuthenticOnlyWithItsPassword) {
  const std::string bytes = sample_request();
  const webrtc::BindingRequest request = webrtc::read_binding_request(bytes).value();
  EXPECT_EQ(request.server_ufrag, "evtj");
  EXPECT_EQ(request.client_ufrag, "h6vY");
  EXPECT_EQ(net::to_hex(request.transaction), "b7e7a701bc34d686fa87dfae");
  EXPECT_TRUE(webrtc::is_authentic(request, sample_password));
  EXPECT_FALSE(webrtc::is_authentic(request, "VOkJxbRl1RmTxUk/WvJxBu"));
}

TEST(Stun, SigningGivesTheSampleResponse) {
  const std::string sample = from_hex(
      "0101003c2112a442b7e7a701bc34d686fa87dfae8022000b7465737420766563746f7220002000080001a147e112a643"
      "000800142b91f599fd9e90c38c7489f92af9ba53f06be7d780280004c07d4c96");
  std::string message = sample.substr(0, 48);
  message[3] = 0;
  webrtc::sign_stun_message(message, sample_password);
  EXPECT_EQ(message, sample);
}

TEST(Stun, AResponseMasksTheAddressAsTheSamplesDo) {
  for (const auto& [host, attribute] :
       {std::pair<const char*, std::string>{"::ffff:192.0.2.1", "002000080001a147e112a643"},
        {"2001:db8:1234:5678:11:2233:4455:6677", "002000140002a1470113a9faa5d3f179bc25f4b5bed2b9d9"}}) {
    match::Endpoint from{.port = htons(32853)};
    ASSERT_EQ(inet_pton(AF_INET6, host, from.remote.data()), 1);
    std::string response;
    webrtc::write_binding_response(from_hex("b7e7a701bc34d686fa87dfae"), from, sample_password, response);
    EXPECT_EQ(net::to_hex(response).substr(8, 32 + attribute.size()),
              "2112a442b7e7a701bc34d686fa87dfae" + attribute);
    EXPECT_EQ(webrtc::read_u32(response, 0), webrtc::two_fields(0x0101, 0) + response.size() - 20);
  }
}

TEST(Stun, ARequestThatIsCutShortOrHasAnyByteChangedIsNotRead) {
  const std::string bytes = sample_request();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 0x10;
    EXPECT_FALSE(webrtc::read_binding_request(changed)) << i;
    EXPECT_FALSE(webrtc::read_binding_request(bytes.substr(0, i))) << i;
  }
}

TEST(Stun, AnUnknownAttributeIsIgnoredOnlyIfItIsOptional) {
  EXPECT_TRUE(webrtc::read_binding_request(binding_request("a:b", "p", from_hex("c057000400010002"))));
  EXPECT_FALSE(webrtc::read_binding_request(binding_request("a:b", "p", from_hex("7057000400010002"))));
}

TEST(Stun, AUsernameNeedsAClientUfragOfAtMost256Bytes) {
  EXPECT_TRUE(webrtc::read_binding_request(binding_request("a:" + std::string(256, 'b'), "p")));
  for (const std::string& username : {std::string("a"), std::string("a:"), "a:" + std::string(257, 'b')})
    EXPECT_FALSE(webrtc::read_binding_request(binding_request(username, "p"))) << username;
}

}  // namespace
}  // namespace tilewire::test
