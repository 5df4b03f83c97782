// The names by which a store knows players. Those of different sorts are never equal.
#pragma once

#include <string>
#include <string_view>

namespace tilewire::store {

/// For the `sub` of a token.
std::string account_identity(std::string_view account);
/// For the key that a client keeps. That is a secret, so the name has only its hash.
std::string key_identity(std::string_view key);
/// A new one, for a player who has neither.
std::string session_identity();

}  // namespace tilewire::store
