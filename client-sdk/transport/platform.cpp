#include "transport/platform.hpp"

#ifdef _WIN32
#include <wincrypt.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>
#else
#include <unistd.h>

#include <array>
#include <cstdlib>
#endif

namespace tilewire::sdk {

#ifdef _WIN32
namespace {

/// Windows also keeps authorities that it trusts only for other purposes, such as signing programs.
bool vouches_for_servers(const CERT_CONTEXT& authority) {
  DWORD bytes = 0;
  if (!CertGetEnhancedKeyUsage(&authority, 0, nullptr, &bytes))
    return GetLastError() == DWORD(CRYPT_E_NOT_FOUND);
  std::vector<CERT_ENHKEY_USAGE> buffer(bytes / sizeof(CERT_ENHKEY_USAGE) + 1);
  SetLastError(0);
  if (!CertGetEnhancedKeyUsage(&authority, 0, buffer.data(), &bytes)) return false;
  const std::span purposes(buffer.front().rgpszUsageIdentifier, buffer.front().cUsageIdentifier);
  // An empty list means every purpose if this error is set, and none if it is not.
  if (purposes.empty()) return GetLastError() == DWORD(CRYPT_E_NOT_FOUND);
  return std::ranges::any_of(purposes,
                             [](std::string_view each) { return each == szOID_PKIX_KP_SERVER_AUTH; });
}

bool is_in(HCERTSTORE store, const CERT_CONTEXT& certificate) {
  const CERT_CONTEXT* found =
      CertFindCertificateInStore(store, X509_ASN_ENCODING, 0, CERT_FIND_EXISTING, &certificate, nullptr);
  CertFreeCertificateContext(found);
  return found != nullptr;
}

struct CloseStore {
  void operator()(HCERTSTORE store) const { CertCloseStore(store, 0); }
};
using Store = std::unique_ptr<void, CloseStore>;

}  // namespace

// OpenSSL's default paths are left out. On Windows they may be folders that any user can create.
void trust_system_authorities(asio::ssl::context& context) {
  const Store roots(CertOpenSystemStoreW(0, L"ROOT"));
  const Store distrusted(CertOpenSystemStoreW(0, L"Disallowed"));
  if (!roots) return;
  for (const CERT_CONTEXT* each = nullptr;
       (each = CertEnumCertificatesInStore(roots.get(), each)) != nullptr;) {
    if (!vouches_for_servers(*each) || (distrusted && is_in(distrusted.get(), *each))) continue;
    const unsigned char* encoded = each->pbCertEncoded;
    X509* authority = d2i_X509(nullptr, &encoded, static_cast<long>(each->cbCertEncoded));
    if (authority != nullptr) X509_STORE_add_cert(SSL_CTX_get_cert_store(context.native_handle()), authority);
    X509_free(authority);
  }
}

// The description is in the user's language, and in the system's code page.
std::string message_of(std::error_code failure) {
  const std::string local = failure.message();
  std::vector<wchar_t> wide(local.size() + 1);
  MultiByteToWideChar(CP_ACP, 0, local.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
  std::vector<char> utf8(wide.size() * 3);
  WideCharToMultiByte(CP_UTF8, 0, wide.data(), -1, utf8.data(), static_cast<int>(utf8.size()), nullptr,
                      nullptr);
  return utf8.data();
}

#else

// libtilewire has OpenSSL inside it, whose default paths are those of the system that built it.
void trust_system_authorities(asio::ssl::context& context) {
  context.set_default_verify_paths();
  if (std::getenv("SSL_CERT_FILE") != nullptr || std::getenv("SSL_CERT_DIR") != nullptr ||
      access(X509_get_default_cert_file(), R_OK) == 0)
    return;
  constexpr std::array bundles{"/etc/ssl/certs/ca-certificates.crt",                 // Arch, Gentoo
                               "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, RHEL
                               "/etc/ssl/ca-bundle.pem"};                            // openSUSE
  for (const char* bundle : bundles) {
    std::error_code failure;
    if (!context.load_verify_file(bundle, failure)) return;
  }
}

std::string message_of(std::error_code failure) { return failure.message(); }

#endif

}  // namespace tilewire::sdk
