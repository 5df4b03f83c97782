#include "secret.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include "net/codec/utf8.hpp"
#include "text.hpp"
#include "tilewire/types.hpp"

namespace tilewire::token {
namespace {

constexpr std::size_t max_secret_bytes = 4096;
/// RFC 7518 requires that an HS256 key is at least as long as the hash.
constexpr std::size_t min_safe_secret_bytes = 32;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view white_space = " \t\r\n";

/// Without a byte order mark, UTF-16 is recognised by the zero byte in each ASCII character.
bool is_utf16(std::string_view secret) {
  return secret.starts_with("\xFF\xFE") || secret.starts_with("\xFE\xFF") ||
         (secret.size() > 1 && std::cmp_greater_equal(std::ranges::count(secret, '\0'), secret.size() / 2));
}

bool has_any(std::string_view bytes, std::string_view wanted) {
  return bytes.find_first_of(wanted) != std::string_view::npos;
}

/// Describes the bytes of the secret that a person does not see in the file, or does not think of as part of
/// it.
std::vector<std::string_view> unseen_parts(std::string_view secret) {
  if (is_utf16(secret)) return {"the extra bytes of UTF-16"};
  // A key of random bytes is not edited as text, so none of its bytes is a mistake.
  if (!net::is_utf8(secret)) return {};
  std::vector<std::string_view> parts;
  if (secret.starts_with(byte_order_mark)) {
    parts.emplace_back("a byte order mark");
    secret.remove_prefix(byte_order_mark.size());
  }
  const std::string_view before = secret.substr(0, secret.find_first_not_of(white_space));
  secret.remove_prefix(before.size());
  const std::string_view after = secret.substr(secret.find_last_not_of(white_space) + 1);
  secret.remove_suffix(after.size());

  if (has_any(before, "\r\n")) parts.emplace_back("a blank first line");
  if (has_any(before, " \t")) parts.emplace_back("a leading space or tab");
  if (has_any(after, " \t")) parts.emplace_back("a trailing space or tab");
  if (has_any(after, "\n")) {
    parts.emplace_back("a blank last line");
  } else if (has_any(after, "\r")) {
    parts.emplace_back("a trailing carriage return");
  }
  if (has_any(secret, "\r\n")) {
    parts.emplace_back("a line break in the middle");
  } else if (text::printable(secret) != secret) {
    parts.emplace_back("an invisible character");
  }
  return parts;
}

}  // namespace

std::string read_secret(const std::string& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in)
    throw Error(fmt::format("{}: it cannot be read: {}", file, std::generic_category().message(errno)));
  std::string secret(max_secret_bytes + 1, '\0');
  in.read(secret.data(), static_cast<std::streamsize>(secret.size()));
  secret.resize(static_cast<std::size_t>(in.gcount()));
  if (secret.ends_with('\n')) secret.resize(secret.size() - (secret.ends_with("\r\n") ? 2 : 1));
  if (secret.empty() || secret.size() > max_secret_bytes)
    throw Error(fmt::format("{}: a secret has from 1 to {} bytes", file, max_secret_bytes));
  return secret;
}

std::vector<std::string> secret_warnings(std::string_view secret) {
  std::vector<std::string> warnings;
  for (const std::string_view part : unseen_parts(secret)) {
    warnings.push_back(fmt::format(
        "the secret includes {}, so it may differ from your backend's. Save it as one line of plain ASCII",
        part));
  }
  if (secret.size() < min_safe_secret_bytes) {
    warnings.push_back(fmt::format(
        "the secret is shorter than {} bytes, so it may be guessed. `openssl rand -hex 32` makes a safe one",
        min_safe_secret_bytes));
  }
  return warnings;
}

}  // namespace tilewire::token
