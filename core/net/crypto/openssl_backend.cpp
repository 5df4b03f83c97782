// Implements backend.hpp with OpenSSL.
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <cassert>
#include <memory>
#include <stdexcept>

#include "net/crypto/backend.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::net {
namespace {

void check_gcm(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL failed to run AES-GCM");
}

/// The functions with which a cipher's provider implements it. They come from the provider's public dispatch
/// table.
const OSSL_DISPATCH* dispatch_table_of(const EVP_CIPHER& cipher) {
  int no_cache = 0;
  const OSSL_ALGORITHM* each =
      OSSL_PROVIDER_query_operation(EVP_CIPHER_get0_provider(&cipher), OSSL_OP_CIPHER, &no_cache);
  for (; each != nullptr && each->algorithm_names != nullptr; ++each) {
    const std::string_view names = each->algorithm_names;
    if (EVP_CIPHER_is_a(&cipher, std::string(names.substr(0, names.find(':'))).c_str()) == 1)
      return each->implementation;
  }
  throw std::runtime_error("OpenSSL's provider does not list AES-GCM");
}

/// AES-128-GCM, called directly in OpenSSL's provider. The EVP functions look up several parameters by name
/// in each call, which for small packets costs as much as the encryption.
class Gcm {
 public:
  /// A thread uses one context for all keys. Setting the key for each packet costs less than the cache misses
  /// on a separate context for each connection.
  static const Gcm& of_this_thread() {
    thread_local const Gcm gcm;
    return gcm;
  }

  void encrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
               std::string_view plaintext, char* ciphertext, char* tag) const {
    check_gcm(encrypt_init_(context_.get(), key.data(), key.size(), nonce.data(), nonce.size(), nullptr) ==
              1);
    check_gcm(run(associated_data, plaintext, ciphertext));
    check_gcm(get_parameters_(context_.get(), tag_parameter(tag).data()) == 1);
  }

  bool decrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
               std::string_view ciphertext, char* plaintext, char* tag) const {
    check_gcm(decrypt_init_(context_.get(), key.data(), key.size(), nonce.data(), nonce.size(),
                            tag_parameter(tag).data()) == 1);
    return run(associated_data, ciphertext, plaintext);
  }

 private:
  Gcm() {
    check_gcm(cipher_ != nullptr);
    const OSSL_DISPATCH* table = dispatch_table_of(*cipher_);
    const auto entry = [&](int id) {
      const OSSL_DISPATCH* each = table;
      for (; each->function_id != id; ++each) check_gcm(each->function_id != 0);
      return each;
    };
    encrypt_init_ = OSSL_FUNC_cipher_encrypt_init(entry(OSSL_FUNC_CIPHER_ENCRYPT_INIT));
    decrypt_init_ = OSSL_FUNC_cipher_decrypt_init(entry(OSSL_FUNC_CIPHER_DECRYPT_INIT));
    update_ = OSSL_FUNC_cipher_update(entry(OSSL_FUNC_CIPHER_UPDATE));
    final_ = OSSL_FUNC_cipher_final(entry(OSSL_FUNC_CIPHER_FINAL));
    get_parameters_ = OSSL_FUNC_cipher_get_ctx_params(entry(OSSL_FUNC_CIPHER_GET_CTX_PARAMS));
    void* provider = OSSL_PROVIDER_get0_provider_ctx(EVP_CIPHER_get0_provider(cipher_.get()));
    context_ = {OSSL_FUNC_cipher_newctx(entry(OSSL_FUNC_CIPHER_NEWCTX))(provider),
                OSSL_FUNC_cipher_freectx(entry(OSSL_FUNC_CIPHER_FREECTX))};
    check_gcm(context_ != nullptr);
  }

  static std::array<OSSL_PARAM, 2> tag_parameter(char* tag) {
    return {OSSL_PARAM_construct_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, tag, tag_bytes),
            OSSL_PARAM_construct_end()};
  }

  /// Returns false if a tag was given and is wrong.
  bool run(std::string_view associated_data, std::string_view in, char* out) const {
    std::size_t written = 0;
    const auto feed = [&](std::string_view bytes, char* to) {
      check_gcm(update_(context_.get(), as_unsigned(to), &written, bytes.size(), as_unsigned(bytes.data()),
                        bytes.size()) == 1);
    };
    feed(associated_data, nullptr);
    feed(in, out);
    return final_(context_.get(), nullptr, &written, 0) == 1;
  }

  /// This keeps the provider loaded.
  std::unique_ptr<EVP_CIPHER, void (*)(EVP_CIPHER*)> cipher_{
      EVP_CIPHER_fetch(nullptr, "AES-128-GCM", nullptr), EVP_CIPHER_free};
  std::unique_ptr<void, OSSL_FUNC_cipher_freectx_fn*> context_{nullptr, nullptr};
  OSSL_FUNC_cipher_encrypt_init_fn* encrypt_init_ = nullptr;
  OSSL_FUNC_cipher_decrypt_init_fn* decrypt_init_ = nullptr;
  OSSL_FUNC_cipher_update_fn* update_ = nullptr;
  OSSL_FUNC_cipher_final_fn* final_ = nullptr;
  OSSL_FUNC_cipher_get_ctx_params_fn* get_parameters_ = nullptr;
};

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
  Gcm::of_this_thread().encrypt(key, nonce, associated_data, plaintext, sealed.data(),
                                sealed.data() + plaintext.size());
}

bool aes_gcm_decrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view sealed, std::span<char> plaintext) {
  assert(sealed.size() == plaintext.size() + tag_bytes);
  std::array<char, tag_bytes> tag{};
  sealed.copy(tag.data(), tag.size(), plaintext.size());
  return Gcm::of_this_thread().decrypt(key, nonce, associated_data, sealed.substr(0, plaintext.size()),
                                       plaintext.data(), tag.data());
}

}  // namespace tilewire::net
