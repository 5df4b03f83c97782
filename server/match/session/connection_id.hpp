// What a connection id says about its session: the worker that owns it, and its name in WebRTC's ICE.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "base/parse_integer.hpp"
#include "net/protocol.hpp"

namespace tilewire::match {

/// A connection id's first byte is this plus the index of its worker, so that the kernel can steer datagrams
/// by it. Datagrams with a lower first byte are STUN and DTLS.
inline constexpr std::uint32_t first_worker_byte = 64;
inline constexpr std::size_t max_workers = 256 - first_worker_byte;

/// The low 24 bits come from `random`.
inline net::ConnectionId make_connection_id(std::size_t worker, std::uint32_t random) {
  return net::ConnectionId{static_cast<std::uint32_t>(first_worker_byte + worker) << 24 |
                           (random & 0xFFFFFF)};
}

inline std::size_t worker_of(net::ConnectionId connection) {
  return (static_cast<std::uint32_t>(connection) >> 24) - first_worker_byte;
}

inline constexpr std::size_t ufrag_digits = 8;

/// The server's ICE username fragment for a session is its connection id in hex.
inline std::string ufrag_of(net::ConnectionId connection) {
  std::string ufrag(ufrag_digits, '0');
  std::to_chars(ufrag.data(), ufrag.data() + ufrag.size(), static_cast<std::uint32_t>(connection), 16);
  return ufrag;
}

/// Returns `none` for text that is no such username fragment.
inline net::ConnectionId connection_of_ufrag(std::string_view ufrag) {
  const auto id = parse_integer<std::uint32_t>(ufrag, 16);
  return id && ufrag.size() == ufrag_digits ? net::ConnectionId{*id} : net::ConnectionId::none;
}

}  // namespace tilewire::match
