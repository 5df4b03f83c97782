// The last frame of a session, which says why it ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::net {

/// The numbers are those of `Goodbye.Reason`.
enum class Reason : std::uint8_t {
  unspecified,
  left,
  wrong_version,
  bad_token,
  bad_request,
  match_full,
  server_full,
  shutting_down,
  kicked,
  match_ended,
  timed_out,
  too_slow,
  too_fast,
  replaced,
  session_gone,
  match_failed,
};
inline constexpr std::size_t reason_count = static_cast<std::size_t>(Reason::match_failed) + 1;

struct Goodbye {
  Reason reason{};
  std::string text{};
};

/// As in "match_full".
std::string_view name_of(Reason reason);
std::string goodbye_frame(const Goodbye& goodbye);

}  // namespace tilewire::net
