#include "host/web/links.hpp"

#include "support/process.hpp"

namespace tilewire::test {
namespace {

/// Returns every link, and then the best one again.
Words urls_for(const host::web::LinkSources& sources) {
  const std::vector<host::web::Link> links = links_to(sources);
  Words urls;
  for (const host::web::Link& link : links) urls.push_back(link.url);
  return urls + Words{best_link(links).url};
}

TEST(Links, AServerOnEveryAddressHasOneForEachAndTheFirstOfTheNetworkIsBest) {
  EXPECT_EQ(urls_for({{"::", 7777}, {"192.0.2.1", "2001:db8::1"}}),
            (Words{"http://localhost:7777/", "http://192.0.2.1:7777/", "http://[2001:db8::1]:7777/",
                   "http://192.0.2.1:7777/"}));
  EXPECT_EQ(urls_for({{"0.0.0.0", 7777}}), Words(2, "http://localhost:7777/"));
}

TEST(Links, AServerOnOneAddressHasOnlyThat) {
  EXPECT_EQ(urls_for({{"::1", 7777}, {"192.0.2.1"}}), Words(2, "http://[::1]:7777/"));
  EXPECT_EQ(urls_for({{"192.0.2.2", 7777}, {"192.0.2.1", "192.0.2.2"}}), Words(2, "http://192.0.2.2:7777/"));
}

TEST(Links, APublicAddressIsBestAndHasTheServersPortUnlessItNamesOne) {
  EXPECT_EQ(urls_for({{"192.0.2.1", 7777}, {}, {"game.example", "198.51.100.1:9000"}, true}),
            (Words{"https://192.0.2.1:7777/", "https://game.example:7777/", "https://198.51.100.1:9000/",
                   "https://game.example:7777/"}));
}

}  // namespace
}  // namespace tilewire::test
