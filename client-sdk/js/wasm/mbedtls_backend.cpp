// Implements net/crypto/backend.hpp with Mbed TLS. The browser's own cryptography would not do: it is
// asynchronous, and a page on plain HTTP does not have it.
#include <mbedtls/gcm.h>
#include <mbedtls/sha256.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "net/crypto/backend.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::net {
namespace {

class MbedGcm {
 public:
  explicit MbedGcm(const AesKey& key) {
    mbedtls_gcm_init(&context_);
    if (mbedtls_gcm_setkey(&context_, MBEDTLS_CIPHER_ID_AES, key.data(), 8 * sizeof key) != 0)
      throw std::runtime_error("Mbed TLS failed to set up AES-GCM");
  }
  ~MbedGcm() { mbedtls_gcm_free(&context_); }
  MbedGcm(const MbedGcm&) = delete;
  MbedGcm& operator=(const MbedGcm&) = delete;

  mbedtls_gcm_context* get() { return &context_; }

 private:
  mbedtls_gcm_context context_{};
};

}  // namespace

std::string random_bytes(std::size_t count) {
  constexpr std::size_t max_entropy_bytes = 256;
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < count; done += max_entropy_bytes) {
    if (getentropy(&bytes[done], std::min(max_entropy_bytes, count - done)) != 0)
      throw std::runtime_error("the system gave no random bytes");
  }
  return bytes;
}

std::string sha256(std::string_view data) {
  std::string hash(sha256_bytes, '\0');
  mbedtls_sha256(as_unsigned(data.data()), data.size(), as_unsigned(hash.data()), 0);
  return hash;
}

bool constant_time_equal(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  volatile int difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference = difference | (a[i] ^ b[i]);
  return difference == 0;
}

void aes_gcm_encrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view plaintext, std::span<char> sealed) {
  if (mbedtls_gcm_crypt_and_tag(MbedGcm(key).get(), MBEDTLS_GCM_ENCRYPT, plaintext.size(), nonce.data(),
                                nonce.size(), as_unsigned(associated_data.data()), associated_data.size(),
                                as_unsigned(plaintext.data()), as_unsigned(sealed.data()), tag_bytes,
                                as_unsigned(sealed.data()) + plaintext.size()) != 0) {
    throw std::runtime_error("Mbed TLS failed to run AES-GCM");
  }
}

bool aes_gcm_decrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view sealed, std::span<char> plaintext) {
  return mbedtls_gcm_auth_decrypt(MbedGcm(key).get(), plaintext.size(), nonce.data(), nonce.size(),
                                  as_unsigned(associated_data.data()), associated_data.size(),
                                  as_unsigned(sealed.data()) + plaintext.size(), tag_bytes,
                                  as_unsigned(sealed.data()), as_unsigned(plaintext.data())) == 0;
}

}  // namespace tilewire::net
