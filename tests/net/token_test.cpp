#include "token.hpp"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>

#include "net/crypto/crypto.hpp"
#include "support/basics.hpp"

namespace tilewire::test {
namespace {

std::string url_base64(const std::string& bytes) {
  std::string text = base64(bytes);
  std::erase(text, '=');
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text;
}

/// Signs as a backend would, with none of the product's code.
std::string jwt(const std::string& payload, const std::string& secret = "secret",
                const std::string& header = R"({"typ":"JWT","alg":"HS256"})") {
  const std::string content = url_base64(header) + "." + url_base64(payload);
  std::string mac(32, '\0');
  HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()), net::as_unsigned(content.data()),
       content.size(), net::as_unsigned(mac.data()), nullptr);
  return content + "." + url_base64(mac);
}

std::string refusal(const std::string& token, const std::string& audience = "") {
  return error_of([&] { token::verify_token(token, "secret", audience, 1000); });
}

TEST(Token, OneFromAnotherSignerIsRead) {
  const token::Claims claims = token::verify_token(
      jwt(R"({"sub":42,"exp":1001,"aud":["a","eu"],"name":"Åda?>","data":{"level":3},"spectate":true})"),
      "secret", "eu", 1000);
  EXPECT_EQ(claims.subject, "42");
  EXPECT_EQ(claims.name, "Åda?>");
  EXPECT_EQ(claims.data, R"({"level":3})");
  EXPECT_TRUE(claims.spectate);
}

TEST(Token, EachKindOfBadOneIsRefusedByName) {
  const std::string good = R"({"sub":"a","exp":2000})";
  EXPECT_EQ(refusal(jwt(good)), "");
  EXPECT_TRUE(contains(refusal(jwt(R"({"sub":"a","exp":1000})")), "expired"));
  EXPECT_TRUE(contains(refusal(jwt(R"({"sub":"a","exp":2000,"nbf":1500})")), "not valid yet"));
  EXPECT_TRUE(contains(refusal(jwt(R"({"sub":"a"})")), "no \"exp\""));
  EXPECT_TRUE(contains(refusal(jwt(R"({"sub":"a","exp":"never"})")), "no \"exp\""));
  EXPECT_TRUE(contains(refusal(jwt(R"({"exp":2000})")), "no \"sub\""));
  EXPECT_TRUE(contains(refusal(jwt(R"({"sub":"a","exp":2000,"team":1})")), "\"team\" is not text"));
  EXPECT_TRUE(contains(refusal(jwt(good), "eu"), "another audience"));
  EXPECT_TRUE(contains(refusal(jwt(R"({"sub":"a","exp":2000,"aud":"us"})"), "eu"), "another audience"));
  EXPECT_TRUE(contains(refusal(jwt(good, "guess")), "not signed"));
  EXPECT_TRUE(
      contains(refusal(url_base64(R"({"alg":"none"})") + "." + url_base64(good) + "."), "not signed"));
  EXPECT_TRUE(contains(refusal(jwt(good, "secret", R"({"alg":"none"})")), "not HS256"));
  EXPECT_TRUE(contains(refusal(""), "needs a join token"));
  for (const std::string& malformed :
       {std::string("abc"), jwt(good) + ".x", jwt("[]"), jwt("{"), jwt(good, "secret", "?")}) {
    EXPECT_TRUE(contains(refusal(malformed), "malformed")) << malformed;
  }
}

TEST(Token, NotBeforeHasAMinuteOfLeeway) {
  const auto valid_from = [](const std::string& time) {
    return jwt(R"({"sub":"a","exp":2000,"nbf":)" + time + "}");
  };
  for (const char* time : {"0", "1000.73", "1060"}) EXPECT_EQ(refusal(valid_from(time)), "") << time;
  for (const char* time : {"1060.5", "\"now\""})
    EXPECT_TRUE(contains(refusal(valid_from(time)), "not valid yet"));
}

TEST(Token, AnotherAlgorithmIsNamedOnlyIfItsNameIsPlain) {
  const auto signed_by = [](const std::string& algorithm) {
    return jwt(R"({"sub":"a","exp":2000})", "a private key", R"({"alg":")" + algorithm + "\"}");
  };
  for (const std::string algorithm : {"RS256", "ES256", "EdDSA", "HS512"}) {
    EXPECT_EQ(refusal(signed_by(algorithm)),
              "the token's algorithm is " + algorithm + ", and this server accepts only HS256");
  }
  for (const std::string& algorithm : {std::string("a b\\n"), std::string(17, 'A')})
    EXPECT_EQ(refusal(signed_by(algorithm)), "the token is not HS256");
  for (const char* junk : {"..", "e.e.e", "\xC3\xA5.e.e", "W10.e.e"})
    EXPECT_TRUE(contains(refusal(junk), "not signed"));
}

}  // namespace
}  // namespace tilewire::test
