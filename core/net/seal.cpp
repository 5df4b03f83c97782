#include "net/seal.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <stdexcept>

#include "net/big_endian.hpp"
#include "net/crypto.hpp"

namespace tilewire::net {
namespace {

constexpr std::size_t key_bytes = 16;
constexpr PacketNumber number_span = 1 << 16;

void check(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL failed to run AES-GCM");
}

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

Cipher::Cipher(std::string_view secret) : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
  if (secret.size() != secret_bytes) throw std::invalid_argument("a packet key has the wrong length");
  check(
      EVP_CipherInit_ex(context_.get(), EVP_aes_128_gcm(), nullptr, as_unsigned(secret.data()), nullptr, 1));
  std::copy_n(as_unsigned(secret.data()) + key_bytes, salt_.size(), salt_.begin());
}

void Cipher::start(PacketNumber number, bool sealing, std::string_view header) {
  std::array nonce = salt_;
  for (std::size_t i = 0; i < sizeof number; ++i)
    nonce[nonce.size() - 1 - i] ^= static_cast<unsigned char>(number >> (8 * i));
  int written = 0;
  check(EVP_CipherInit_ex(context_.get(), nullptr, nullptr, nullptr, nonce.data(), sealing ? 1 : 0));
  check(EVP_CipherUpdate(context_.get(), nullptr, &written, as_unsigned(header.data()),
                         static_cast<int>(header.size())));
}

void Cipher::seal(ConnectionId connection, PacketNumber number, std::string_view payload,
                  std::string& packet) {
  packet.clear();
  append_big_endian(packet, static_cast<std::uint32_t>(connection), 4);
  append_big_endian(packet, static_cast<std::uint32_t>(number % number_span), 2);
  start(number, true, packet);
  packet.resize(header_bytes + payload.size() + tag_bytes);
  unsigned char* body = as_unsigned(packet.data()) + header_bytes;
  int written = 0;
  check(EVP_CipherUpdate(context_.get(), body, &written, as_unsigned(payload.data()),
                         static_cast<int>(payload.size())));
  check(EVP_CipherFinal_ex(context_.get(), body + written, &written));
  check(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_GCM_GET_TAG, tag_bytes, body + payload.size()));
}

bool Cipher::open(PacketNumber number, std::string_view packet, std::string& payload) {
  start(number, false, packet.substr(0, header_bytes));
  payload.resize(packet.size() - header_bytes - tag_bytes);
  std::array<char, tag_bytes> tag{};
  packet.copy(tag.data(), tag.size(), packet.size() - tag_bytes);
  int written = 0;
  check(EVP_CipherUpdate(context_.get(), as_unsigned(payload.data()), &written,
                         as_unsigned(packet.data()) + header_bytes, static_cast<int>(payload.size())));
  check(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_GCM_SET_TAG, tag_bytes, tag.data()));
  return EVP_CipherFinal_ex(context_.get(), as_unsigned(payload.data()) + written, &written) == 1;
}

}  // namespace tilewire::net
