// A goodbye is the last frame of a session. It says why the session ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilewire::net {

/// The numbers are the same as those of `Goodbye.Reason` in session.proto.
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
  refused,
};
inline constexpr std::size_t reason_count = static_cast<std::size_t>(Reason::refused) + 1;

struct Goodbye {
  Reason reason{};
  std::string text{};
};

/// Returns the name that programs and logs see, such as "match_full".
std::string_view name_of(Reason reason);
/// Returns a serialized `Frame` that contains the goodbye.
std::string goodbye_frame(const Goodbye& goodbye);

}  // namespace tilewire::net
