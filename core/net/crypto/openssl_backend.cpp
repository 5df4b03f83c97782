// Implements backend.hpp with OpenSSL.
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <cassert>
#include <memory>
#include <stdexcept>

#include "net/crypto/backend.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::net {
namespace {

enum class Direction { decrypt = 0, encrypt = 1 };
using CipherContext = std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)>;

void check_gcm(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL failed to run AES-GCM");
}

CipherContext make_gcm_context() {
  CipherContext context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  check_gcm(EVP_CipherInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, nullptr, nullptr, 1));
  return context;
}

/// A thread uses one context for all keys. Setting the key for each packet costs less than the cache misses
/// on a separate context for each connection.
EVP_CIPHER_CTX* start_gcm(const AesKey& key, const Nonce& nonce, Direction direction,
                          std::string_view associated_data) {
  thread_local const CipherContext context = make_gcm_context();
  int written = 0;
  check_gcm(EVP_CipherInit_ex(context.get(), nullptr, nullptr, key.data(), nonce.data(),
                              static_cast<int>(direction)));
  check_gcm(EVP_CipherUpdate(context.get(), nullptr, &written, as_unsigned(associated_data.data()),
                             static_cast<int>(associated_data.size())));
  return context.get();
}

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (RAND_bytes(as_unsigned(bytes.data()), static_cast<int>(count)) != 1) {
    throw std::runtime_error("the system gave no random bytes");
  }
  return bytes;
}

std::string sha256(std::string_view data) {
  std::string hash(sha256_bytes, '\0');
  SHA256(as_unsigned(data.data()), data.size(), as_unsigned(hash.data()));
  return hash;
}

bool constant_time_equal(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

void aes_gcm_encrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view plaintext, std::span<char> sealed) {
  assert(sealed.size() == plaintext.size() + tag_bytes);
  EVP_CIPHER_CTX* context = start_gcm(key, nonce, Direction::encrypt, associated_data);
  unsigned char* out = as_unsigned(sealed.data());
  int written = 0;
  check_gcm(EVP_CipherUpdate(context, out, &written, as_unsigned(plaintext.data()),
                             static_cast<int>(plaintext.size())));
  check_gcm(EVP_CipherFinal_ex(context, out + written, &written));
  check_gcm(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, tag_bytes, out + plaintext.size()));
}

bool aes_gcm_decrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view sealed, std::span<char> plaintext) {
  assert(sealed.size() == plaintext.size() + tag_bytes);
  EVP_CIPHER_CTX* context = start_gcm(key, nonce, Direction::decrypt, associated_data);
  std::array<char, tag_bytes> tag{};
  sealed.copy(tag.data(), tag.size(), plaintext.size());
  unsigned char* out = as_unsigned(plaintext.data());
  int written = 0;
  check_gcm(EVP_CipherUpdate(context, out, &written, as_unsigned(sealed.data()),
                             static_cast<int>(plaintext.size())));
  check_gcm(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, tag_bytes, tag.data()));
  return EVP_CipherFinal_ex(context, out + written, &written) == 1;
}

}  // namespace tilewire::net
