#include "net/goodbye.hpp"

#include <array>

#include "tilewire/v1/session.pb.h"

namespace tilewire::net {

static_assert(reason_count == v1::Goodbye::Reason_ARRAYSIZE);

std::string_view name_of(Reason reason) {
  constexpr std::array<std::string_view, reason_count> names{
      "unspecified", "left",          "wrong_version", "bad_token",    "bad_request", "match_full",
      "server_full", "shutting_down", "kicked",        "match_ended",  "timed_out",   "too_slow",
      "too_fast",    "replaced",      "session_gone",  "match_failed", "refused"};
  return names.at(static_cast<std::size_t>(reason));
}

std::string goodbye_frame(const Goodbye& goodbye) {
  v1::Frame frame;
  frame.mutable_goodbye()->set_reason(static_cast<v1::Goodbye::Reason>(goodbye.reason));
  frame.mutable_goodbye()->set_text(goodbye.text);
  return frame.SerializeAsString();
}

}  // namespace tilewire::net
