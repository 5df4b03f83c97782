// Reads a secret from a file, and finds the mistakes that editors and shells make in such files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilewire::token {

/// Returns the content of the file without its final newline. Throws an `Error` if the file cannot be read,
/// or the secret is empty or too long.
std::string read_secret(const std::string& file);

/// Returns a sentence for each reason why the secret may be weak, or may differ from what its owner sees in
/// the file. The secret is still used as it is, since tokens may already depend on those bytes. No sentence
/// contains any of the secret.
std::vector<std::string> secret_warnings(std::string_view secret);

}  // namespace tilewire::token
