#include "net/channel/seal.hpp"

#include <algorithm>
#include <stdexcept>

#include "net/big_endian.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::net {
namespace {

constexpr PacketNumber number_span = 1 << 16;

}  // namespace

ConnectionId connection_of(std::string_view packet) {
  if (packet.size() < header_bytes + tag_bytes || packet.size() > max_packet_bytes) return ConnectionId::none;
  return ConnectionId{read_big_endian(packet.substr(0, 4))};
}

PacketNumber number_of(std::string_view packet, PacketNumber expected) {
  const PacketNumber ahead = (read_big_endian(packet.substr(4, 2)) - expected) % number_span;
  const bool behind = ahead >= number_span / 2 && expected + ahead >= number_span;
  return expected + ahead - (behind ? number_span : 0);
}

Cipher::Cipher(std::string_view secret) {
  if (secret.size() != secret_bytes) throw std::invalid_argument("a packet key has the wrong length");
  std::copy_n(as_unsigned(secret.data()), key_.size(), key_.begin());
  std::copy_n(as_unsigned(secret.data()) + key_.size(), salt_.size(), salt_.begin());
}

Nonce Cipher::nonce_for(PacketNumber number) const {
  Nonce nonce = salt_;
  for (std::size_t i = 0; i < sizeof number; ++i)
    nonce[nonce.size() - 1 - i] ^= static_cast<unsigned char>(number >> (8 * i));
  return nonce;
}

void Cipher::seal(ConnectionId connection, PacketNumber number, std::string_view payload,
                  std::string& packet) const {
  packet.clear();
  append_big_endian(packet, static_cast<std::uint32_t>(connection), 4);
  append_big_endian(packet, static_cast<std::uint32_t>(number % number_span), 2);
  packet.resize(header_bytes + payload.size() + tag_bytes);
  aes_gcm_encrypt(key_, nonce_for(number), std::string_view(packet).substr(0, header_bytes), payload,
                  std::span(packet).subspan(header_bytes));
}

bool Cipher::open(PacketNumber number, std::string_view packet, std::string& payload) const {
  payload.resize(packet.size() - header_bytes - tag_bytes);
  return aes_gcm_decrypt(key_, nonce_for(number), packet.substr(0, header_bytes), packet.substr(header_bytes),
                         payload);
}

}  // namespace tilewire::net
