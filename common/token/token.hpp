// Join tokens: HS256 JWTs, which any web backend can sign.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::token {

inline constexpr std::size_t max_token_bytes = 4096;

struct Claims {
  std::string subject{};
  std::string audience{};
  std::string name{};
  std::string match{};
  std::string team{};
  std::string data{};
  bool spectate = false;
  /// In seconds since 1970.
  std::int64_t expires = 0;
};

std::string sign_token(const Claims& claims, std::string_view secret);

/// Throws an `Error` that says what is wrong, and never quotes the token.
Claims verify_token(std::string_view token, std::string_view secret, std::string_view audience,
                    std::int64_t now);

/// A secret is its file's content, without a final newline.
std::string read_secret(const std::string& file);

}  // namespace tilewire::token
