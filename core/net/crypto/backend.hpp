// The cryptographic primitives that the protocol needs. `tilewire_net` only declares them, and a program gets
// the definitions from the backend that it links. Native programs use openssl_backend.cpp.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace tilewire::net {

inline constexpr std::size_t sha256_bytes = 32;
inline constexpr std::size_t tag_bytes = 16;
using AesKey = std::array<unsigned char, 16>;
using Nonce = std::array<unsigned char, 12>;

/// Returns bytes that are unpredictable enough for keys. Throws if the system cannot provide them.
std::string random_bytes(std::size_t count);
std::string sha256(std::string_view data);
/// Compares two strings of the same length, in a time that does not depend on their content.
bool constant_time_equal(std::string_view a, std::string_view b);

// The two functions below run for every packet, on any thread, so they should not allocate memory.

/// Encrypts with AES-128-GCM. `sealed` receives the ciphertext and then the tag, so it must be `tag_bytes`
/// longer than `plaintext`.
void aes_gcm_encrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view plaintext, std::span<char> sealed);
/// Reverses `aes_gcm_encrypt`. `plaintext` must be `tag_bytes` shorter than `sealed`. Returns false if the
/// tag is wrong, and `plaintext` must then be ignored.
bool aes_gcm_decrypt(const AesKey& key, const Nonce& nonce, std::string_view associated_data,
                     std::string_view sealed, std::span<char> plaintext);

}  // namespace tilewire::net
