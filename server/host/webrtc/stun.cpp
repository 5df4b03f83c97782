#include "host/webrtc/stun.hpp"

#include <netinet/in.h>
#include <openssl/hmac.h>
#include <zlib.h>

#include <array>
#include <stdexcept>

#include "host/io/ip_address.hpp"
#include "host/webrtc/bytes.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::host::webrtc {
namespace {

constexpr std::size_t stun_header_bytes = 20;
constexpr std::size_t cookie_offset = 4;
constexpr std::size_t transaction_offset = 8;
constexpr std::uint32_t magic_cookie = 0x2112A442;
constexpr std::uint16_t binding_request_type = 0x0001;
constexpr std::uint16_t binding_success_type = 0x0101;

constexpr std::size_t attribute_header_bytes = 4;
constexpr std::uint16_t username_attribute = 0x0006;
constexpr std::uint16_t integrity_attribute = 0x0008;
constexpr std::uint16_t xor_mapped_address_attribute = 0x0020;
constexpr std::uint16_t priority_attribute = 0x0024;
constexpr std::uint16_t use_candidate_attribute = 0x0025;
/// An attribute with this type or a higher one may be ignored by an agent that does not know it.
constexpr std::uint16_t first_optional_attribute = 0x8000;
constexpr std::uint16_t fingerprint_attribute = 0x8028;

constexpr std::size_t integrity_bytes = 20;
constexpr std::size_t fingerprint_bytes = 4;
constexpr std::uint32_t fingerprint_mask = 0x5354554E;
constexpr std::size_t max_ufrag_bytes = 256;

/// Sets the length in the header as if the message ended with one more attribute of this size.
void count_next_attribute(std::string& message, std::size_t value_bytes) {
  const std::size_t length = message.size() - stun_header_bytes + attribute_header_bytes + value_bytes;
  write_number(&message[2], length, 2);
}

void begin_attribute(std::string& message, std::uint16_t type, std::size_t value_bytes) {
  net::append_big_endian(message, type, 2);
  net::append_big_endian(message, static_cast<std::uint32_t>(value_bytes), 2);
}

std::array<char, integrity_bytes> integrity_of(std::string_view signed_part, std::string_view password) {
  thread_local std::string message;
  message = signed_part;
  count_next_attribute(message, integrity_bytes);
  std::array<char, integrity_bytes> hmac{};
  if (HMAC(EVP_sha1(), password.data(), static_cast<int>(password.size()), net::as_unsigned(message.data()),
           message.size(), net::as_unsigned(hmac.data()), nullptr) == nullptr)
    throw std::runtime_error("OpenSSL failed to run HMAC-SHA1");
  return hmac;
}

std::uint32_t stun_fingerprint_of(std::string_view message) {
  return static_cast<std::uint32_t>(crc32_z(0, net::as_unsigned(message.data()), message.size())) ^
         fingerprint_mask;
}

bool read_username(std::string_view username, BindingRequest& request) {
  const std::size_t colon = username.find(':');
  if (colon == std::string_view::npos) return false;
  request.server_ufrag = username.substr(0, colon);
  request.client_ufrag = username.substr(colon + 1);
  return !request.client_ufrag.empty() && request.client_ufrag.size() <= max_ufrag_bytes;
}

}  // namespace

std::optional<BindingRequest> read_binding_request(std::string_view datagram) {
  if (datagram.size() < stun_header_bytes || datagram.size() % 4 != 0 ||
      read_u16(datagram, 0) != binding_request_type ||
      read_u16(datagram, 2) != datagram.size() - stun_header_bytes ||
      read_u32(datagram, cookie_offset) != magic_cookie)
    return std::nullopt;

  BindingRequest request{datagram.substr(transaction_offset, stun_header_bytes - transaction_offset)};
  for (std::size_t offset = stun_header_bytes; offset < datagram.size();) {
    const std::string_view before = datagram.substr(0, offset);
    const std::uint16_t type = read_u16(datagram, offset);
    const std::size_t length = read_u16(datagram, offset + 2);
    const std::string_view value = datagram.substr(offset + attribute_header_bytes, length);
    if (value.size() != length) return std::nullopt;
    offset += attribute_header_bytes + padded(length);

    if (type == fingerprint_attribute) {
      const bool complete = !request.client_ufrag.empty() && !request.integrity.empty();
      const bool correct = length == fingerprint_bytes && read_u32(value, 0) == stun_fingerprint_of(before);
      return complete && correct && offset == datagram.size() ? std::optional(request) : std::nullopt;
    }
    // What follows MESSAGE-INTEGRITY is not authenticated.
    if (!request.integrity.empty()) continue;
    if (type == integrity_attribute) {
      if (length != integrity_bytes) return std::nullopt;
      request.integrity = value;
      request.signed_part = before;
    } else if (type == username_attribute) {
      if (request.client_ufrag.empty() && !read_username(value, request)) return std::nullopt;
    } else if (type < first_optional_attribute && type != priority_attribute &&
               type != use_candidate_attribute) {
      return std::nullopt;
    }
  }
  return std::nullopt;
}

bool is_authentic(const BindingRequest& request, std::string_view password) {
  const auto expected = integrity_of(request.signed_part, password);
  return net::constant_time_equal({expected.data(), expected.size()}, request.integrity);
}

void write_binding_response(std::string_view transaction, const match::Endpoint& from,
                            std::string_view password, std::string& out) {
  out.clear();
  net::append_big_endian(out, std::uint32_t{binding_success_type} << 16, 4);
  net::append_big_endian(out, magic_cookie, 4);
  out += transaction;

  const bool is_v4 = IpAddress{from.remote}.is_v4();
  const std::size_t skipped = is_v4 ? IpAddress::v4_offset : 0;
  const std::size_t address_bytes = from.remote.size() - skipped;
  begin_attribute(out, xor_mapped_address_attribute, 4 + address_bytes);
  net::append_big_endian(out, is_v4 ? 1 : 2, 2);
  net::append_big_endian(out, ntohs(from.port) ^ magic_cookie >> 16, 2);
  // The address is masked with the cookie and the transaction id, which follow each other in the header.
  for (std::size_t i = 0; i < address_bytes; ++i)
    out.push_back(static_cast<char>(from.remote[skipped + i] ^ out[cookie_offset + i]));
  sign_stun_message(out, password);
}

void sign_stun_message(std::string& message, std::string_view password) {
  const auto integrity = integrity_of(message, password);
  begin_attribute(message, integrity_attribute, integrity.size());
  message.append(integrity.data(), integrity.size());

  count_next_attribute(message, fingerprint_bytes);
  const std::uint32_t fingerprint = stun_fingerprint_of(message);
  begin_attribute(message, fingerprint_attribute, fingerprint_bytes);
  net::append_big_endian(message, fingerprint, 4);
}

}  // namespace tilewire::host::webrtc
