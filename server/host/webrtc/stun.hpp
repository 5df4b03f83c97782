// Reads STUN binding requests and writes their responses (RFC 8489). That is all the STUN that an ICE-lite
// agent needs (RFC 8445), because it only answers the other end's connectivity and consent checks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "match/session/messages.hpp"

namespace tilewire::host::webrtc {

/// Its views point into the datagram.
struct BindingRequest {
  std::string_view transaction{};
  /// The two halves of USERNAME.
  std::string_view server_ufrag{};
  std::string_view client_ufrag{};
  /// The value of MESSAGE-INTEGRITY, and the part of the message that comes before that attribute.
  std::string_view integrity{};
  std::string_view signed_part{};
};

/// Returns nothing unless the datagram is a well-formed binding request with USERNAME, MESSAGE-INTEGRITY and
/// a correct FINGERPRINT. The request is not authenticated yet.
std::optional<BindingRequest> read_binding_request(std::string_view datagram);
bool is_authentic(const BindingRequest& request, std::string_view password);
/// Writes a success response into `out`, which tells the client the address that its request came from.
void write_binding_response(std::string_view transaction, const match::Endpoint& from,
                            std::string_view password, std::string& out);
/// Appends MESSAGE-INTEGRITY and FINGERPRINT to a message, and sets the length in its header.
void sign_stun_message(std::string& message, std::string_view password);

}  // namespace tilewire::host::webrtc
