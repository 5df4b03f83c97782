#include "host/http/request_reader.hpp"

#include <gtest/gtest.h>

namespace tilewire::host::http {
namespace {

std::optional<Refusal> allow_all(const Request& /*request*/) { return std::nullopt; }

/// Returns the status of the refusal, 200 if the request is accepted, or 0 if the reader waits for more.
int status_after(const std::string& bytes) {
  RequestReader reader(allow_all);
  reader.feed(bytes);
  if (!reader.done()) return 0;
  return reader.refusal() ? reader.refusal()->status : ok;
}

std::string get_with_headers(std::size_t count, std::size_t line_bytes) {
  std::string request = "GET / HTTP/1.1\r\n";
  for (std::size_t i = 0; i < count; ++i) request += "X: " + std::string(line_bytes - 5, 'x') + "\r\n";
  return request + "\r\n";
}

TEST(RequestReader, ARequestMayArriveOneByteAtATime) {
  RequestReader reader(allow_all);
  for (const char byte : std::string_view("POST /a%2Fb+%zz%4?k=x+%2B&k=2&&flag#end HTTP/1.1\r\norigin:\r\n"
                                          "ORIGIN:  page \t\r\nContent-Length: 2\r\n\r\n{}")) {
    ASSERT_FALSE(reader.done());
    reader.feed({&byte, 1});
  }
  ASSERT_TRUE(reader.done() && !reader.refusal());
  EXPECT_EQ(reader.request().method, "POST");
  EXPECT_EQ(reader.request().path, "/a/b+%zz%4");
  EXPECT_EQ(reader.request().query, (std::map<std::string, std::string>{{"flag", ""}, {"k", "x +"}}));
  EXPECT_EQ(reader.request().header("Origin"), "page");
  EXPECT_EQ(reader.request().body, "{}");
}

TEST(RequestReader, EachLimitIsExact) {
  EXPECT_EQ(status_after("GET /" + std::string(8176, 'x') + " HTTP/1.1\r\n\r\n"), ok);
  EXPECT_EQ(status_after("GET /" + std::string(8177, 'x')), uri_too_long);
  EXPECT_EQ(status_after(get_with_headers(1, 8192)), ok);
  EXPECT_EQ(status_after(get_with_headers(1, 8193)), bad_request);
  EXPECT_EQ(status_after(get_with_headers(256, 6)), ok);
  EXPECT_EQ(status_after(get_with_headers(257, 6)), bad_request);
  EXPECT_EQ(status_after(get_with_headers(10, 8190)), ok);
  EXPECT_EQ(status_after(get_with_headers(10, 8191)), bad_request);
  EXPECT_EQ(status_after("POST / HTTP/1.1\r\nContent-Length: 65536\r\n\r\n"), 0);
  EXPECT_EQ(status_after("POST / HTTP/1.1\r\nContent-Length: 65537\r\n\r\n"), payload_too_large);
}

TEST(RequestReader, MalformedRequestsAreRefused) {
  for (const char* request : {"\x16\x03\x01", "GET /\r\n\r\n", "GET / HTTP/2.0\r\n\r\n",
                              "MKCOL / HTTP/1.1\r\n\r\n", "POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
                              "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n"})
    EXPECT_EQ(status_after(request), bad_request) << request;
}

TEST(RequestReader, ASpaceInAHeadersNameAndAZeroByteInItsValueAreRefused) {
  EXPECT_EQ(status_after("POST / HTTP/1.1\r\nContent-Length : 0\r\n\r\n"), bad_request);
  EXPECT_EQ(status_after(std::string("GET / HTTP/1.1\r\nX: ") + '\0' + "\r\n\r\n"), bad_request);
}

TEST(RequestReader, AWholeUrlGivesThePathAndTheHost) {
  const std::map<std::string, std::string> cases{{"http://a:1/b?c", "a:1 /b /b?c"},
                                                 {"HTTPS://a", "a / /"},
                                                 {"http://a?c=/d", "a / /?c=/d"},
                                                 {"/b?c=http://a/", "other /b /b?c=http://a/"}};
  for (const auto& [target, parts] : cases) {
    RequestReader reader(allow_all);
    reader.feed("GET " + target + " HTTP/1.1\r\nHost: other\r\n\r\n");
    const Request& request = reader.request();
    EXPECT_EQ(std::string(request.header("Host")) + " " + request.path + " " + request.target, parts);
  }
}

TEST(RequestReader, OnlyAClientOfHttp11CanExpectContinue) {
  for (const std::string version : {"1.0", "1.1"}) {
    RequestReader reader(allow_all);
    reader.feed("POST / HTTP/" + version + "\r\nExpect: 100-Continue\r\nContent-Length: 1\r\n\r\n");
    EXPECT_EQ(reader.expects_continue(), version == "1.1");
  }
}

TEST(RequestReader, AnOfferToUpgradeAndASecondRequestAreIgnored) {
  RequestReader reader(allow_all);
  reader.feed(
      "POST /a HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 2\r\n\r\n{}"
      "POST /b HTTP/1.1\r\nContent-Length: 1\r\n\r\nx");
  ASSERT_TRUE(reader.done() && !reader.refusal());
  EXPECT_EQ(reader.request().path, "/a");
  EXPECT_EQ(reader.request().body, "{}");
}

TEST(RequestReader, ARequestThatIsNotAllowedIsRefusedBeforeItsBody) {
  RequestReader reader([](const Request& /*request*/) { return Refusal{forbidden, "no"}; });
  reader.feed("POST / HTTP/1.1\r\nContent-Length: 70000\r\n\r\n");
  EXPECT_EQ(reader.refusal().value().status, forbidden);
}

}  // namespace
}  // namespace tilewire::host::http
