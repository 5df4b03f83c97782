#include "token.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <jwt/algorithm.hpp>
#include <jwt/base64.hpp>
#include <nlohmann/json.hpp>

#include "net/crypto/crypto.hpp"
#include "tilewire/types.hpp"

namespace tilewire::token {
namespace {

using Json = nlohmann::json;

/// A backend's clock may run ahead of the server's, and its "nbf" may have a fraction of a second.
constexpr double not_before_leeway_seconds = 60;
constexpr std::size_t max_algorithm_name_bytes = 16;

std::string to_base64url(std::string_view bytes) {
  std::string text = jwt::base64_encode(bytes.data(), bytes.size());
  text.resize(jwt::base64_uri_encode(text.data(), text.size()));
  return text;
}

std::string signature_of(std::string_view content, std::string_view secret) {
  const auto [signature, failure] =
      jwt::HMACSign<jwt::algo::HS256>::sign({secret.data(), secret.size()}, {content.data(), content.size()});
  if (failure) throw std::runtime_error("OpenSSL failed to sign a token");
  return to_base64url(signature);
}

bool is_base64url(std::string_view part) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  return part.find_first_not_of(alphabet) == std::string_view::npos;
}

/// Throws if the header names another algorithm than HS256. The header is not verified yet, so it only
/// chooses the words of a refusal, and only a short and plain name is repeated.
void refuse_other_algorithm(std::string_view part) {
  if (!is_base64url(part) || part.size() % 4 == 1) return;
  const Json header = Json::parse(jwt::base64_uri_decode(part.data(), part.size()), nullptr, false);
  const auto found = header.find("alg");
  if (found == header.end() || !found->is_string() || *found == "HS256") return;
  const auto& name = found->get_ref<const std::string&>();
  if (name == "none") throw Error("the token is not signed: its algorithm is none, not HS256");
  if (name.empty() || name.size() > max_algorithm_name_bytes || !is_base64url(name))
    throw Error("the token is not HS256");
  throw Error(fmt::format("the token's algorithm is {}, and this server accepts only HS256", name));
}

Json parse_json_part(std::string_view part) {
  Json json = Json::parse(jwt::base64_uri_decode(part.data(), part.size()), nullptr, false);
  if (!json.is_object()) throw Error("the token is malformed");
  return json;
}

std::string text_claim(const Json& payload, const char* name) {
  if (!payload.contains(name) || payload[name].is_null()) return {};
  if (!payload[name].is_string()) throw Error(fmt::format("the token's \"{}\" is not text", name));
  return payload[name].get<std::string>();
}

std::string as_text(const Json& claim) { return claim.is_string() ? claim.get<std::string>() : claim.dump(); }

void check_time(const Json& payload, std::int64_t now) {
  if (!payload.contains("exp") || !payload["exp"].is_number()) throw Error("the token has no \"exp\"");
  if (payload["exp"].get<double>() <= static_cast<double>(now)) throw Error("the token has expired");
  if (payload.contains("nbf") &&
      !(payload["nbf"].is_number() &&
        payload["nbf"].get<double>() <= static_cast<double>(now) + not_before_leeway_seconds)) {
    throw Error("the token is not valid yet");
  }
}

void check_audience(const Json& payload, std::string_view audience) {
  if (audience.empty()) return;
  const Json stated = payload.value("aud", Json());
  if (std::ranges::none_of(stated.is_array() ? stated : Json::array({stated}),
                           [&](const Json& each) { return each == audience; })) {
    throw Error("the token is for another audience");
  }
}

}  // namespace

std::string sign_token(const Claims& claims, std::string_view secret) {
  Json payload{{"sub", claims.subject}, {"exp", claims.expires}};
  for (const auto& [name, value] : {std::pair{"aud", &claims.audience},
                                    {"name", &claims.name},
                                    {"match", &claims.match},
                                    {"team", &claims.team},
                                    {"data", &claims.data}}) {
    if (!value->empty()) payload[name] = *value;
  }
  if (claims.spectate) payload["spectate"] = true;
  const std::string content = to_base64url(R"({"alg":"HS256","typ":"JWT"})") + "." +
                              to_base64url(payload.dump(-1, ' ', false, Json::error_handler_t::replace));
  return content + "." + signature_of(content, secret);
}

// cpp-jwt's `decode` accepts a missing "exp", throws from its non-throwing overload, and does not compare
// signatures in constant time. So only its HMAC and Base64 functions are used. The claims are not parsed
// until the signature has been verified.
Claims verify_token(std::string_view token, std::string_view secret, std::string_view audience,
                    std::int64_t now) {
  if (token.empty()) throw Error("this server needs a join token");
  if (token.size() > max_token_bytes || std::ranges::count(token, '.') != 2)
    throw Error("the token is malformed");
  const std::string_view content = token.substr(0, token.rfind('.'));
  const std::string_view header = content.substr(0, content.find('.'));
  refuse_other_algorithm(header);
  if (!net::same_secret(token.substr(content.size() + 1), signature_of(content, secret))) {
    throw Error("the token is not signed with this server's secret");
  }
  if (parse_json_part(header).value("alg", Json()) != "HS256") throw Error("the token is not HS256");
  const Json payload = parse_json_part(content.substr(content.find('.') + 1));
  check_time(payload, now);
  check_audience(payload, audience);

  const Json subject = payload.value("sub", Json());
  const Json stated_audience = payload.value("aud", Json());
  const Json data = payload.value("data", Json(""));
  Claims claims{.subject = subject.is_number_integer() ? subject.dump() : text_claim(payload, "sub"),
                .audience = stated_audience.is_null() ? "" : as_text(stated_audience),
                .name = text_claim(payload, "name"),
                .match = text_claim(payload, "match"),
                .team = text_claim(payload, "team"),
                .data = as_text(data),
                .spectate = payload.value("spectate", Json()) == true};
  if (claims.subject.empty()) throw Error("the token has no \"sub\"");
  return claims;
}

}  // namespace tilewire::token
