#include "transport/session_description.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "net/codec/value_codec.hpp"
#include "net/crypto/backend.hpp"
#include "net/protocol.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::sdk {
namespace {

constexpr std::size_t max_sdp_word_bytes = 256;
/// The priority of the best host candidate, by the formula of RFC 8445. Each later one is a step lower.
constexpr std::uint32_t best_priority = 2130706431;
constexpr std::uint32_t priority_step = 256;

/// Whether text can go into a line of SDP as one word: it has only letters, digits and these other
/// characters.
bool is_sdp_word(std::string_view text, std::string_view others) {
  return !text.empty() && text.size() <= max_sdp_word_bytes && std::ranges::all_of(text, [&](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || others.find(letter) != std::string_view::npos;
  });
}

/// The dialled port is right behind a container's published ports, and the server's own behind a proxy.
/// Firefox ignores names and loopback addresses, and then uses the addresses that the server has listed.
std::vector<net::HostPort> candidates_of(const v1::DataChannelOffer& offer, const net::HostPort& dialled) {
  const auto port = static_cast<std::uint16_t>(offer.port());
  std::vector<net::HostPort> candidates;
  const auto add = [&](const net::HostPort& address) {
    const bool known =
        std::ranges::find(candidates, address.text(), &net::HostPort::text) != candidates.end();
    if (!known && is_sdp_word(address.host, ".:-")) candidates.push_back(address);
  };
  add(dialled);
  add({dialled.host, port});
  for (const std::string& address : offer.addresses()) add(net::HostPort::parse(address, port));
  return candidates;
}

}  // namespace

std::string describe_server(const v1::DataChannelOffer& offer, const net::HostPort& dialled) {
  net::require(is_sdp_word(offer.ufrag(), "+/") && is_sdp_word(offer.password(), "+/") &&
                   offer.fingerprint().size() == net::sha256_bytes && offer.port() <= UINT16_MAX &&
                   offer.addresses_size() <= max_offered_addresses,
               "data channel offer");
  std::string fingerprint;
  for (const char byte : offer.fingerprint())
    fingerprint += fmt::format("{}{:02X}", fingerprint.empty() ? "" : ":", static_cast<unsigned char>(byte));

  std::string text = fmt::format(
      "v=0\r\n"
      "o=- 0 0 IN IP4 0.0.0.0\r\n"
      "s=-\r\n"
      "t=0 0\r\n"
      "a=ice-lite\r\n"
      "a=group:BUNDLE 0\r\n"
      "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n"
      "c=IN IP4 0.0.0.0\r\n"
      "a=mid:0\r\n"
      "a=ice-ufrag:{}\r\n"
      "a=ice-pwd:{}\r\n"
      "a=fingerprint:sha-256 {}\r\n"
      "a=setup:passive\r\n"
      "a=sctp-port:5000\r\n"
      "a=max-message-size:{}\r\n",
      offer.ufrag(), offer.password(), fingerprint, net::max_packet_bytes);
  std::uint32_t index = 0;
  for (const net::HostPort& candidate : candidates_of(offer, dialled)) {
    text += fmt::format("a=candidate:{} 1 udp {} {} {} typ host\r\n", index + 1,
                        best_priority - index * priority_step, candidate.host, candidate.port);
    ++index;
  }
  return text + "a=end-of-candidates\r\n";
}

}  // namespace tilewire::sdk
