#include "match/session/route.hpp"

#include "net/crypto/crypto.hpp"

namespace tilewire::match {
namespace {

using namespace std::chrono_literals;

/// An address that is not validated gets at most one small packet in this time.
constexpr net::Time challenge_period = 50ms;

}  // namespace

std::optional<std::uint64_t> Route::on_datagram(const Endpoint& from, bool is_probe, std::uint64_t response,
                                                net::Time now) {
  if (from == candidate_ && response == challenge_) validated_ = from;
  if (from == validated_ && !is_probe) {
    last_datagram_ = now;
    return std::nullopt;
  }
  if (last_challenge_ && now - *last_challenge_ < challenge_period) return std::nullopt;
  last_challenge_ = now;
  if (from != candidate_) {
    candidate_ = from;
    challenge_ = net::random_integer<std::uint64_t>() | 1;
  }
  return challenge_;
}

const Endpoint* Route::datagram_path(net::Time now) const {
  const bool alive = last_datagram_ && now - *last_datagram_ < net::udp_timeout;
  return validated_ && (alive || stream == StreamId::none) ? &*validated_ : nullptr;
}

}  // namespace tilewire::match
