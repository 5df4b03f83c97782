// Signs and verifies join tokens. A join token is an HS256 JWT, which any web backend can create.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::token {

inline constexpr std::size_t max_token_bytes = 4096;

struct Claims {
  std::string subject{};
  /// A list of audiences is read as its JSON text.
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

/// Returns the claims of a valid token. Otherwise throws an `Error` that says what is wrong. The error never
/// contains the token.
Claims verify_token(std::string_view token, std::string_view secret, std::string_view audience,
                    std::int64_t now);

}  // namespace tilewire::token
