#include "host/gateway/client_address.hpp"

#include "support/games.hpp"

namespace tilewire::test {
namespace {

std::string key_behind(const std::vector<std::string>& proxies, std::string_view peer,
                       const std::vector<std::string_view>& forwarded_for = {}) {
  return host::TrustedProxies(proxies).limit_key(host::IpAddress::parse(peer).value(), forwarded_for);
}

TEST(ClientAddress, AnIpv6ClientIsCountedByItsNetworkAndLoopbackIsNotCounted) {
  EXPECT_EQ(key_behind({}, "192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(key_behind({}, "::ffff:192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(key_behind({}, "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::/64");
  for (const char* loopback : {"127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"})
    EXPECT_EQ(key_behind({}, loopback), "") << loopback;
}

TEST(ClientAddress, OnlyATrustedProxyIsBelieved) {
  EXPECT_EQ(key_behind({"10.0.0.0/9"}, "10.127.0.1", {"192.0.2.1"}), "192.0.2.1");
  EXPECT_EQ(key_behind({"10.0.0.0/9"}, "10.128.0.1", {"192.0.2.1"}), "10.128.0.1");
  EXPECT_EQ(key_behind({"10.0.0.0/9"}, "192.0.2.1", {"127.0.0.1"}), "192.0.2.1");
  EXPECT_EQ(key_behind({"2001:db8::/32"}, "2001:db8:5::1", {"192.0.2.1"}), "192.0.2.1");
  EXPECT_EQ(key_behind({"0.0.0.0/0"}, "2001:db8::1", {"192.0.2.1"}), "2001:db8::/64");
}

TEST(ClientAddress, TheRightmostAddressThatIsNotAProxyCounts) {
  EXPECT_EQ(key_behind({"10.0.0.1", "10.0.0.2"}, "10.0.0.1", {"198.51.100.1", "192.0.2.1", "10.0.0.2"}),
            "192.0.2.1");
  EXPECT_EQ(key_behind({"10.0.0.1"}, "10.0.0.1", {"junk", "192.0.2.1:4711"}), "192.0.2.1");
  EXPECT_EQ(key_behind({"10.0.0.1"}, "10.0.0.1", {"[2001:db8::1]:4711"}), "2001:db8::/64");
}

TEST(ClientAddress, AProxyHasNoLimitButNothingThatItForwardsIsExempt) {
  EXPECT_EQ(key_behind({"10.0.0.1"}, "10.0.0.1"), "");
  EXPECT_EQ(key_behind({"10.0.0.1"}, "10.0.0.1", {"127.0.0.1"}), "127.0.0.1");
  EXPECT_EQ(key_behind({"127.0.0.1"}, "127.0.0.1", {"127.0.0.1"}), "127.0.0.1");
  EXPECT_EQ(key_behind({"10.0.0.1"}, "10.0.0.1", {"192.0.2.1", "unknown"}), "10.0.0.1");
}

TEST(ClientAddress, ABadRangeIsRefusedByName) {
  for (const std::string bad :
       {"", "proxy.example", "10.0.0.0/", "10.0.0.0/33", "::/129", "10.0.0.0/-1", "10.0.0.0/8x"})
    EXPECT_TRUE(contains(error_of([&] { host::TrustedProxies({bad}); }), "--trusted-proxy " + bad + ": "));
}

}  // namespace
}  // namespace tilewire::test
