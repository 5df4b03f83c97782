#include "host/io/certificate.hpp"

#include <fmt/core.h>
#include <openssl/ec.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

#include <memory>

#include "net/crypto/crypto.hpp"
#include "net/crypto/fingerprint.hpp"
#include "tilewire/types.hpp"

namespace tilewire::host {
namespace {

constexpr long one_day = 24L * 60 * 60;

void make_certificate(SSL_CTX& context) {
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::unique_ptr<X509, void (*)(X509*)> certificate(X509_new(), X509_free);
  if (!key || !certificate) throw std::runtime_error("OpenSSL could not make a key");
  X509* made = certificate.get();
  X509_NAME* name = X509_get_subject_name(made);
  const bool done =
      X509_set_version(made, X509_VERSION_3) == 1 &&
      ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), net::random_integer<std::uint64_t>()) == 1 &&
      X509_gmtime_adj(X509_getm_notBefore(made), -one_day) != nullptr &&
      X509_gmtime_adj(X509_getm_notAfter(made), 3650 * one_day) != nullptr &&
      X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, net::as_unsigned("tilewire"), -1, -1, 0) == 1 &&
      X509_set_issuer_name(made, name) == 1 && X509_set_pubkey(made, key.get()) == 1 &&
      X509_sign(made, key.get(), EVP_sha256()) > 0 && SSL_CTX_use_certificate(&context, made) == 1 &&
      SSL_CTX_use_PrivateKey(&context, key.get()) == 1;
  if (!done) throw std::runtime_error("OpenSSL could not make a certificate");
}

void load_certificate(SSL_CTX& context, const std::string& certificate_file, const std::string& key_file) {
  // Otherwise OpenSSL would ask for the password of a protected key on the terminal.
  SSL_CTX_set_default_passwd_cb(&context, [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(&context, certificate_file.c_str()) != 1) {
    throw Error(fmt::format("{}: it is missing, or is not a PEM certificate", certificate_file));
  }
  if (SSL_CTX_use_PrivateKey_file(&context, key_file.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(&context) != 1) {
    throw Error(fmt::format("{}: it is missing, or is not the unprotected PEM key of {}", key_file,
                            certificate_file));
  }
}

}  // namespace

std::string install_certificate(ssl_ctx_st& context, const std::string& certificate_file,
                                const std::string& key_file) {
  if (certificate_file.empty()) {
    make_certificate(context);
  } else {
    load_certificate(context, certificate_file, key_file);
  }
  return net::fingerprint_of(*SSL_CTX_get0_certificate(&context));
}

}  // namespace tilewire::host
