// The packets' cipher gives what OpenSSL's usual interface gives, and refuses every changed byte.
#include <gtest/gtest.h>
#include <openssl/evp.h>

#include <memory>

#include "net/crypto/backend.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::test {
namespace {

std::string sealed_by_evp(const net::AesKey& key, const net::Nonce& nonce, std::string_view header,
                          std::string_view text) {
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context(EVP_CIPHER_CTX_new(),
                                                                           EVP_CIPHER_CTX_free);
  std::string sealed(text.size() + net::tag_bytes, '\0');
  unsigned char* out = net::as_unsigned(sealed.data());
  int written = 0;
  EVP_EncryptInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, key.data(), nonce.data());
  EVP_EncryptUpdate(context.get(), nullptr, &written, net::as_unsigned(header.data()),
                    static_cast<int>(header.size()));
  EVP_EncryptUpdate(context.get(), out, &written, net::as_unsigned(text.data()),
                    static_cast<int>(text.size()));
  EVP_EncryptFinal_ex(context.get(), out, &written);
  EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_GET_TAG, net::tag_bytes, out + text.size());
  return sealed;
}

TEST(AesGcm, ItAgreesWithOpenSslsUsualInterfaceAndRefusesAnyChange) {
  for (const std::size_t size : {0U, 1U, 15U, 16U, 17U, 300U, 1178U}) {
    const net::AesKey key{1, 2, static_cast<unsigned char>(size)};
    const net::Nonce nonce{9, static_cast<unsigned char>(size)};
    const std::string text(size, 'x');
    std::string sealed(size + net::tag_bytes, '\0');
    net::aes_gcm_encrypt(key, nonce, "header", text, sealed);
    EXPECT_EQ(sealed, sealed_by_evp(key, nonce, "header", text)) << size;

    std::string opened(size, '\0');
    EXPECT_FALSE(net::aes_gcm_decrypt(key, nonce, "Header", sealed, opened));
    for (char& byte : sealed) {
      byte ^= 1;
      ASSERT_FALSE(net::aes_gcm_decrypt(key, nonce, "header", sealed, opened));
      byte ^= 1;
    }
    EXPECT_TRUE(net::aes_gcm_decrypt(key, nonce, "header", sealed, opened));
    EXPECT_EQ(opened, text);
  }
}

}  // namespace
}  // namespace tilewire::test
