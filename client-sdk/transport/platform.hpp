// What a TLS connection needs from the operating system, where Asio's own way is not enough.
#pragma once

#include <asio/ssl/context.hpp>
#include <string>
#include <system_error>

namespace tilewire::sdk {

/// Makes the context trust the certificate authorities that this system trusts.
void trust_system_authorities(asio::ssl::context& context);

/// The system's description of a failure, as UTF-8.
std::string message_of(std::error_code failure);

}  // namespace tilewire::sdk
