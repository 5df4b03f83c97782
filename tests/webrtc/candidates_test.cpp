#include "host/webrtc/candidates.hpp"

#include "support/games.hpp"

namespace tilewire::test {
namespace {

using host::webrtc::Candidates;
using Addresses = std::vector<std::string>;

TEST(Candidates, PublicAddressesComeFirstAndNoneIsRepeated) {
  const Candidates candidates({"::", 7777}, {"203.0.113.7", "[2001:db8::7]:9000", "203.0.113.7:7777"});
  EXPECT_EQ(candidates.for_client("192.0.2.1"),
            (Addresses{"203.0.113.7:7777", "[2001:db8::7]:9000", "192.0.2.1:7777"}));
  for (const char* local : {"203.0.113.7", "fe80::1%eth0", ""})
    EXPECT_EQ(candidates.for_client(local).size(), 2U) << local;
}

TEST(Candidates, AClientOnLoopbackGetsOnlyOtherAddressesThatTheServerListensOn) {
  EXPECT_EQ(Candidates({"127.0.0.1", 7777}, {}).for_client("127.0.0.1"), Addresses{});
  for (const std::string& address : Candidates({"0.0.0.0", 7777}, {}).for_client("127.0.0.1"))
    EXPECT_FALSE(address.starts_with("127.") || address.starts_with("[")) << address;
}

TEST(Candidates, ANameIsResolved) {
  const std::string first = Candidates({"::1", 7777}, {"localhost:81"}).for_client("::1").at(0);
  EXPECT_TRUE(first == "127.0.0.1:81" || first == "[::1]:81") << first;
}

TEST(Candidates, ABadPublicAddressIsRefusedByName) {
  for (const std::string text :
       {"203.0.113.7:port", "[::1", ":7777", "0.0.0.0", "203.0.113.7:0", "no..name"}) {
    EXPECT_TRUE(
        contains(error_of([&] { Candidates({"::", 7777}, {text}); }), "--public-address \"" + text + "\""));
  }
  EXPECT_TRUE(contains(error_of([] { Candidates({"::", 7777}, Addresses(9, "203.0.113.7")); }), "at most 8"));
}

}  // namespace
}  // namespace tilewire::test
