#include "store/identity.hpp"

#include "net/codec/utf8.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::store {
namespace {

/// PostgreSQL cannot index a long text, or hold a zero byte.
constexpr std::size_t max_plain_account_bytes = 256;
constexpr std::size_t session_identity_bytes = 16;

}  // namespace

std::string account_identity(std::string_view account) {
  const bool is_plain = account.size() <= max_plain_account_bytes && net::is_utf8(account) &&
                        account.find('\0') == std::string_view::npos;
  return is_plain ? "account:" + std::string(account) : "account-hash:" + net::to_hex(net::sha256(account));
}

std::string key_identity(std::string_view key) { return "key:" + net::to_hex(net::sha256(key)); }

std::string session_identity() { return "session:" + net::to_hex(net::random_bytes(session_identity_bytes)); }

}  // namespace tilewire::store
