// The files that the built server serves on its game port.
#include <sys/stat.h>

#include "net/crypto/crypto.hpp"
#include "support/http.hpp"
#include "support/web_client.hpp"

namespace tilewire::test {
namespace {

namespace fs = std::filesystem;

const Words gzip_accepted{"Accept-Encoding: br, GZIP;q=0.5"};

class WebFiles : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& content) { scratch.write("site/" + name, content); }

  Scratch scratch;
  fs::path site = fs::path(scratch.write("site/index.html", "home")).parent_path();
  Serving server{"sandbox", {"--web", site}};
  WebClient browser{server};
};

TEST_F(WebFiles, EachHasItsTypeAndIsRevalidated) {
  const std::map<std::string, std::string> types{{"a.html", "text/html; charset=utf-8"},
                                                 {"a.mjs", "text/javascript; charset=utf-8"},
                                                 {"a.css", "text/css; charset=utf-8"},
                                                 {"a.json", "application/json"},
                                                 {"a.wasm", "application/wasm"},
                                                 {"a.PNG", "image/png"},
                                                 {"a.ogg", "audio/ogg"},
                                                 {"a.woff2", "font/woff2"},
                                                 {"a", "application/octet-stream"}};
  WebClient secure(server, Scheme::tls);
  for (const auto& [name, type] : types) {
    write(name, name);
    for (WebClient* client : {&browser, &secure}) {
      const WebResponse response = client->ask("GET /" + name + "?v=1");
      EXPECT_EQ(response.body, name);
      EXPECT_EQ(response.header("Content-Type"), type);
      EXPECT_EQ(response.header("Cache-Control"), "no-cache");
      EXPECT_EQ(response.header("X-Content-Type-Options"), "nosniff");
    }
  }
  EXPECT_EQ(metric(server, R"(http_responses_total{code="200"})"), 18);
  EXPECT_EQ(metric(server, "http_connections"), 2);
}

TEST_F(WebFiles, TheyAreCompressedOnlyWhenThatIsAcceptedAndUseful) {
  const std::string code(1'000'000, 'x');
  write("a.wasm", code);
  write("a.png", code);
  const WebResponse packed = browser.ask("GET /a.wasm", gzip_accepted);
  EXPECT_EQ(packed.header("Content-Encoding"), "gzip");
  EXPECT_EQ(packed.header("Vary"), "Accept-Encoding");
  EXPECT_TRUE(gunzip(packed.body) == code);
  for (const Words& headers : {Words{}, Words{"Accept-Encoding: *, gzip; q=0.0"}}) {
    const WebResponse plain = browser.ask("GET /a.wasm", headers);
    EXPECT_TRUE(plain.body == code);
    EXPECT_NE(plain.header("ETag"), packed.header("ETag"));
  }
  EXPECT_TRUE(browser.ask("GET /a.png", gzip_accepted).body == code);
}

TEST_F(WebFiles, OneIsSentUncompressedWhileStalledDownloadsFillTheCache) {
  // It does not shrink, and three copies are more than the cache holds.
  const std::string noise = net::random_bytes(23'000'000);
  for (const char* name : {"a.txt", "b.txt", "c.txt"}) write(name, noise);
  WebClient stalled_a(server);
  WebClient stalled_b(server);
  stalled_a.send(request_head("GET /a.txt", gzip_accepted));
  stalled_b.send(request_head("GET /b.txt", gzip_accepted));
  ASSERT_EQ(stalled_a.response(false).header("Content-Encoding"), "gzip");
  ASSERT_EQ(stalled_b.response(false).header("Content-Encoding"), "gzip");

  const WebResponse response = browser.ask("GET /c.txt", gzip_accepted);
  EXPECT_EQ(response.header("Content-Encoding"), "");
  EXPECT_TRUE(response.body == noise);
  EXPECT_EQ(browser.ask("GET /c.txt", {"If-None-Match: " + response.header("ETag")}).status, 304);
}

TEST_F(WebFiles, AnUnchangedOneIsNotSentAgainAndAnEditIsSeenAtOnce) {
  for (const std::string& padding : {std::string(), std::string(100'000, ' ')}) {
    write("a.js", "old" + padding);
    const std::string etag = browser.ask("GET /a.js", gzip_accepted).header("ETag");
    const Words cached = gzip_accepted + Words{"If-None-Match: \"other\", W/" + etag};
    const WebResponse same = browser.ask("GET /a.js", cached);
    EXPECT_EQ(same.status, 304);
    EXPECT_EQ(same.header("ETag"), etag);
    const std::string edited = "new" + padding + padding;
    write("a.js", edited);
    EXPECT_TRUE(gunzip(browser.ask("GET /a.js", cached).body) == edited);
  }
}

TEST_F(WebFiles, RequestsThatAreSentTogetherAreAnsweredInOrderAndAHeadGetsNoBody) {
  browser.send(request_head("HEAD /") + request_head("HEAD /nothing") +
               request_head("GET /", {"Connection: close"}));
  EXPECT_EQ(browser.response(false).header("Content-Length"), "4");
  EXPECT_EQ(browser.response(false).status, 404);
  EXPECT_EQ(browser.response().body, "home");
  EXPECT_EQ(browser.read_to_end(), 0U);
}

TEST_F(WebFiles, OneRangeOfBytesCanBeAskedFor) {
  write("a.txt", "0123456789");
  const std::map<std::string, std::string> answers{
      {"2-4", "206 bytes 2-4/10 234"}, {"8-", "206 bytes 8-9/10 89"},
      {"8-99", "206 bytes 8-9/10 89"}, {"-1", "206 bytes 9-9/10 9"},
      {"4-2", "200  0123456789"},      {"0-1,3-4", "200  0123456789"},
      {"-", "200  0123456789"},        {"10-", "416 bytes */10 The range is outside the file.\n"}};
  for (const auto& [range, answer] : answers) {
    const WebResponse response = browser.ask("GET /a.txt", {"Range: bytes=" + range});
    EXPECT_EQ(std::to_string(response.status) + " " + response.header("Content-Range") + " " + response.body,
              answer);
  }
  EXPECT_EQ(browser.ask("GET /a.txt", {"Range: bytes=2-4", "If-Range: \"old\""}).status, 200);
  const std::string large = net::random_bytes(200'000);
  write("b.txt", large);
  EXPECT_TRUE(browser.ask("GET /b.txt", gzip_accepted + Words{"Range: bytes=100000-"}).body ==
              large.substr(100'000));
}

TEST_F(WebFiles, ADownloadIsResumedOnlyFromTheSameVersionAndAHeadTakesNoRange) {
  const Words resume{"Range: bytes=2-", "If-Match: " + browser.ask("GET /").header("ETag")};
  EXPECT_EQ(browser.ask("GET /", resume).body, "me");
  EXPECT_EQ(browser.ask("HEAD /", resume).status, 200);
  write("index.html", "edited");
  EXPECT_EQ(browser.ask("GET /", resume).status, 412);
  EXPECT_EQ(browser.ask("GET /", {"If-Match: *"}).body, "edited");
}

TEST_F(WebFiles, AFolderHasItsIndexPageAndNoListing) {
  write("a b/index.html", "inner");
  write("bare/file.txt", "");
  const WebResponse redirect = browser.ask("GET /a%20b?name=%0D%0A");
  EXPECT_EQ(redirect.status, 301);
  EXPECT_EQ(redirect.header("Location"), "./a%20b/?name=%0D%0A");
  write("a b/c/index.html", "");
  EXPECT_EQ(browser.ask("GET /a%20b/c?next=/d").header("Location"), "./c/?next=/d");
  EXPECT_EQ(browser.ask("GET /a%20b/").body, "inner");
  EXPECT_EQ(browser.ask("GET http://localhost/a%20b").header("Location"), "./a%20b/");
  EXPECT_EQ(browser.ask("GET /bare/").status, 404);
  // A redirect to this would name another host.
  EXPECT_EQ(browser.ask("GET //bare").status, 404);
}

TEST_F(WebFiles, TheLinksOfAKubernetesVolumeAreFollowed) {
  write("..2030_01_02_03_04_05.678/game.js", "script");
  write("..2030_01_02_03_04_05.678/.env", "secret");
  fs::create_symlink("..2030_01_02_03_04_05.678", site / "..data");
  fs::create_symlink("..data/game.js", site / "game.js");
  fs::create_symlink("..data/.env", site / "env.txt");
  EXPECT_EQ(browser.ask("GET /game.js").body, "script");
  for (const std::string path : {"/..data/game.js", "/env.txt"})
    EXPECT_EQ(browser.ask("GET " + path).status, 404) << path;
}

TEST_F(WebFiles, NoPathLeavesTheFolderOrReachesAHiddenOrSpecialFile) {
  const std::string secret = scratch.write("site-secret/key.txt", "secret");
  for (const char* name : {".env", ".git/config", "sub/a.txt", "back\\slash"}) write(name, "secret");
  fs::create_symlink(secret, site / "out.txt");
  fs::create_symlink("../site-secret", site / "up");
  fs::create_symlink(".env", site / "env.txt");
  fs::create_symlink("loop", site / "loop");
  fs::create_symlink("index.html", site / "inside.html");
  ASSERT_EQ(mkfifo((site / "pipe").c_str(), 0600), 0);
  for (const std::string& path :
       Words{"/../site-secret/key.txt", "/%2e%2e/site-secret/key.txt", "/sub/..%2F..%2Fsite-secret/key.txt",
             "/..%5Csite-secret%5Ckey.txt", "/" + secret, "/index.html%00.png", "/back%5Cslash", "/.env",
             "/%2Egit/config", "/out.txt", "/up", "/up/key.txt", "/env.txt", "/loop", "/pipe", "/index.html/",
             "/" + std::string(5000, 'a')})
    EXPECT_EQ(browser.ask("GET " + path).status, 404) << path;
  EXPECT_EQ(browser.ask("GET /inside.html").body, "home");
}

TEST_F(WebFiles, AFileThatShrinksWhileItIsSentEndsTheConnection) {
  write("large.bin", "");
  fs::resize_file(site / "large.bin", 50'000'000);
  browser.send(request_head("GET /large.bin"));
  ASSERT_EQ(browser.response(false).status, 200);
  fs::resize_file(site / "large.bin", 0);
  EXPECT_LT(browser.read_to_end(), 50'000'000U);
  EXPECT_EQ(metric(server, R"(drops_total{reason="http_cut_off"})"), 1);
}

/// A copy of the server in a prefix of its own, so that the test decides what the built-in files are.
class BuiltInWebFiles : public testing::Test {
 protected:
  BuiltInWebFiles() {
    fs::create_directories(scratch.path("bin"));
    fs::create_directories(scratch.path("share/tilewire/web"));
    fs::copy_file(built("tilewire-server"), scratch.path("bin/server"));
  }

  Serving serve(const Words& flags = {}) {
    return Serving(source_file("maps/sandbox"), flags, {.program = {scratch.path("bin/server")}});
  }

  Scratch scratch;
};

TEST_F(BuiltInWebFiles, TheSdkIsServedToAnyOriginAlsoBesideAGamesOwnPage) {
  for (const std::string name : {"index.html", "player.js", "tilewire.js", "tilewire.wasm"}) {
    scratch.write("share/tilewire/web/" + name, "built in");
    if (name != "player.js") scratch.write("own/" + name, "own");
  }
  const Serving plain = serve();
  EXPECT_EQ(WebClient(plain).ask("GET /").body, "built in");
  const Serving own = serve({"--web", scratch.path("own")});
  WebClient browser(own);
  EXPECT_EQ(browser.ask("GET /").body, "own");
  EXPECT_EQ(browser.ask("GET /").header("Access-Control-Allow-Origin"), "");
  EXPECT_EQ(browser.ask("GET /player.js").status, 404);
  for (const std::string path : {"/tilewire.js", "/tilewire.wasm"}) {
    const WebResponse response = browser.ask("GET " + path);
    EXPECT_EQ(response.body, "built in");
    EXPECT_EQ(response.header("Access-Control-Allow-Origin"), "*");
  }
}

TEST_F(BuiltInWebFiles, OnlyTheirPagesHaveAPolicyAndAHostHeaderCannotAddToIt) {
  for (const std::string name :
       {"share/tilewire/web/index.html", "share/tilewire/web/a.js", "own/index.html"})
    scratch.write(name, "");
  const auto policy = [](const Serving& server, const std::string& path, const std::string& host) {
    return WebClient(server).ask("GET " + path, {"Host: " + host}).header("Content-Security-Policy");
  };
  const Serving server = serve();
  EXPECT_EQ(
      policy(server, "/", "game.example:7777"),
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob: "
      "data:; "
      "media-src 'self' blob: data:; connect-src 'self' ws://game.example:7777 wss://game.example:7777 blob: "
      "data:; object-src 'none'; base-uri 'none'; form-action 'none'");
  EXPECT_TRUE(contains(policy(server, "/index.html", "a; worker-src *"), "connect-src 'self' blob: data:;"));
  EXPECT_EQ(policy(server, "/a.js", "localhost"), "");
  EXPECT_EQ(policy(serve({"--web", scratch.path("own")}), "/", "localhost"), "");
}

TEST_F(BuiltInWebFiles, IfTheyAreMissingTheAnswerSaysHowToGetThem) {
  const Serving server = serve();
  for (const std::string path : {"/", "/tilewire.js"}) {
    const WebResponse response = WebClient(server).ask("GET " + path);
    EXPECT_EQ(response.status, 404);
    EXPECT_TRUE(contains(response.body, "install Emscripten and run ./dev build"));
  }
}

}  // namespace
}  // namespace tilewire::test
