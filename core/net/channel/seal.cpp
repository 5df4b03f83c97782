#include "net/channel/seal.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "net/big_endian.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::net {
namespace {

constexpr PacketNumber number_span = 1 << 16;

void check(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL failed to run AES-GCM");
}

using Context = std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)>;

/// A thread has one for all its keys. Setting the key costs less than missing the cache on a context of its
/// own.
Context make_context() {
  Context context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  check(EVP_CipherInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, nullptr, nullptr, 1));
  return context;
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

Cipher::Cipher(std::string_view secret) {
  if (secret.size() != secret_bytes) throw std::invalid_argument("a packet key has the wrong length");
  std::copy_n(as_unsigned(secret.data()), key_.size(), key_.begin());
  std::copy_n(as_unsigned(secret.data()) + key_.size(), salt_.size(), salt_.begin());
}

EVP_CIPHER_CTX* Cipher::start(PacketNumber number, bool sealing, std::string_view header) const {
  thread_local const Context context = make_context();
  std::array nonce = salt_;
  for (std::size_t i = 0; i < sizeof number; ++i)
    nonce[nonce.size() - 1 - i] ^= static_cast<unsigned char>(number >> (8 * i));
  int written = 0;
  check(EVP_CipherInit_ex(context.get(), nullptr, nullptr, key_.data(), nonce.data(), sealing ? 1 : 0));
  check(EVP_CipherUpdate(context.get(), nullptr, &written, as_unsigned(header.data()),
                         static_cast<int>(header.size())));
  return context.get();
}

void Cipher::seal(ConnectionId connection, PacketNumber number, std::string_view payload,
                  std::string& packet) const {
  packet.clear();
  append_big_endian(packet, static_cast<std::uint32_t>(connection), 4);
  append_big_endian(packet, static_cast<std::uint32_t>(number % number_span), 2);
  EVP_CIPHER_CTX* context = start(number, true, packet);
  packet.resize(header_bytes + payload.size() + tag_bytes);
  unsigned char* body = as_unsigned(packet.data()) + header_bytes;
  int written = 0;
  check(EVP_CipherUpdate(context, body, &written, as_unsigned(payload.data()),
                         static_cast<int>(payload.size())));
  check(EVP_CipherFinal_ex(context, body + written, &written));
  check(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, tag_bytes, body + payload.size()));
}

bool Cipher::open(PacketNumber number, std::string_view packet, std::string& payload) const {
  EVP_CIPHER_CTX* context = start(number, false, packet.substr(0, header_bytes));
  payload.resize(packet.size() - header_bytes - tag_bytes);
  std::array<char, tag_bytes> tag{};
  packet.copy(tag.data(), tag.size(), packet.size() - tag_bytes);
  int written = 0;
  check(EVP_CipherUpdate(context, as_unsigned(payload.data()), &written,
                         as_unsigned(packet.data()) + header_bytes, static_cast<int>(payload.size())));
  check(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, tag_bytes, tag.data()));
  return EVP_CipherFinal_ex(context, as_unsigned(payload.data()) + written, &written) == 1;
}

}  // namespace tilewire::net
